"""A screenshot with the numbers of the options drawn on it."""

import io
from collections import defaultdict

from PIL import Image, ImageDraw, ImageFont

from jevd.protocol.results import Looked

_BLUE, _RED, _GREY = "#1d4ed8", "#dc2626", "#9ca3af"


def numbered_screenshot(looked: Looked) -> Image.Image:
    """Options are blue, or red where they commit; controls that were left out are grey."""
    assert looked.screenshot is not None
    image = Image.open(io.BytesIO(looked.screenshot.data)).convert("RGB")
    if image.width < looked.viewport.width:
        image = image.resize((round(looked.viewport.width), round(looked.viewport.height)))
    scale = image.width / (looked.viewport.width or image.width)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(round(12 * scale))
    numbers, submits = defaultdict(list), set()
    for number, option in enumerate(looked.options, 1):
        numbers[option.control].append(number)
        if option.tier == "submit":
            submits.add(option.control)
    for control in looked.controls:
        if control.bounds is None or control.offscreen:
            continue
        bounds, own = control.bounds, numbers.get(control.id)
        left, top = bounds.x * scale, bounds.y * scale
        colour = _GREY if not own else _RED if control.id in submits else _BLUE
        draw.rectangle((left, top, left + bounds.width * scale, top + bounds.height * scale), outline=colour, width=2)
        if own:
            label = str(own[0]) if len(own) == 1 else f"{own[0]}-{own[-1]}"
            corner = (max(left, 0) + 2, max(top - 12 * scale, 0))
            box = draw.textbbox(corner, label, font=font)
            draw.rectangle((box[0] - 2, box[1] - 2, box[2] + 2, box[3] + 2), fill=colour)
            draw.text(corner, label, font=font, fill="white")
    return image
