"""Screenshots that show no secret."""

import io
import math
from collections.abc import Sequence

import anyio

from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.targets.target import Target
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds

_TRIES = 2
_MARGIN = 2  # logical pixels, for rounding and for ink that leaves its box


async def picture_of(target: Target, screen: Screen, redact: Redactor) -> Screenshot | None:
    """With each secret blacked out. None where their places are not known, or do not hold still."""
    if redact.is_empty and not redact.is_visible_on(screen):
        return await target.screenshot()
    before = await _places(target, screen, redact)
    for _ in range(_TRIES):
        if before is None:
            return None
        picture = await target.screenshot(lossless=bool(before))
        # The app does not wait for the camera: a secret may have come or moved since the screen was read.
        screen = await target.observe()
        if (after := await _places(target, screen, redact)) == before:
            return await anyio.to_thread.run_sync(_blacked_out, picture, before, screen.viewport) if before else picture
        before = after
    return None


async def _places(target: Target, screen: Screen, redact: Redactor) -> Sequence[Bounds] | None:
    redact.note(screen)
    shown = redact.shown_on(screen)
    return await target.places_of(shown) if shown or redact.has_typed else ()


def _blacked_out(picture: Screenshot, places: Sequence[Bounds], viewport: Bounds) -> Screenshot | None:
    from PIL import Image, ImageDraw  # slow to import, and seldom needed

    try:
        image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    except OSError:
        return None
    scale = image.width / viewport.width if viewport.width else 0
    if not scale or not math.isclose(viewport.height * scale, image.height, abs_tol=_MARGIN * scale):
        return None  # it is not a picture of the viewport, so the places mean nothing on it
    draw, data = ImageDraw.Draw(image), io.BytesIO()
    for at in places:
        box = (at.x - _MARGIN, at.y - _MARGIN, at.x + at.width + _MARGIN, at.y + at.height + _MARGIN)
        draw.rectangle([round(each * scale) for each in box], fill="black")
    image.save(data, "JPEG", quality=80)
    return Screenshot(media_type="image/jpeg", data=data.getvalue())
