"""A screenshot keeps its picture, and shows no secret."""

import io

import pytest
from PIL import Image

from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.runs.pictures import picture_of
from jevd.daemon.targets.flutter.captions import Placed
from jevd.daemon.targets.flutter.drawn import places_in
from jevd.daemon.targets.flutter.observation import Observation
from jevd.protocol import methods
from jevd.protocol.requests import GetScreenshot
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds, Text
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_pilot import open_pilot
from tests.fixtures.screens import button, screen
from tests.fixtures.static import serve_html

PAGE = """<!doctype html><h1 style="background:#0a0">Account</h1>
<label>Code <input id=code style="caret-color:transparent" {field}></label>
<button onclick="{script}; note.textContent='Done'">Go</button><p id=note></p><div id=out style="{style}"></div>"""
ECHOES = {
    "a password that is shown": {"field": "type=password", "script": "code.type='text'"},
    "an echo in capitals": {"script": "out.textContent='Got '+code.value", "style": "text-transform:uppercase"},
    "an echo that overflows its box": {
        "script": "out.innerHTML='Got <b>'+code.value+'</b> for you'",
        "style": "width:9px;height:9px;font:20px monospace",
    },
    "an echo in boxes": {
        "script": "out.innerHTML=code.value.split('-').map(it=>'<p>'+it).join('')",
    },
    "an echo on a canvas": {
        "script": "out.innerHTML='<canvas></canvas>';out.firstChild.getContext('2d').fillText(code.value,9,20)"
    },
    "an echo in a frame": {
        "script": "out.innerHTML='<iframe></iframe>';out.firstChild.contentDocument.body.textContent=code.value"
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("echo", ECHOES)
async def test_the_picture_of_a_page_does_not_depend_on_the_secret(daemon, echo):
    page, pictures = PAGE.format(**{"field": "", "style": ""} | ECHOES[echo]), []
    with serve_html({"index.html": page}) as url:
        async with daemon.connect() as client:
            for secret in ("Kx7i-show-9qil", "WWW0-MMMM-00WM"):
                fields = {"secrets": {"code": secret}, "screenshots": "all", "expect": [{"text": "Done"}]}
                run = await client.run(url, "type {code} into Code and click Go", **fields)
                assert run.verdict == "passed", run.advice
                names = [each.screenshot async for each in client.events(run=run.run) if hasattr(each, "viewport")]
                assert all(names)
                pictures.append((await client.call(methods.SCREENSHOT, GetScreenshot(screenshot=names[-1]))).data)
    assert pictures[0] == pictures[1]
    red, green, _ = Image.open(io.BytesIO(pictures[0])).getpixel((600, 35))
    assert green > 150 > red


class Camera:
    """The Flutter test app draws nothing, so this gives a white picture of the size that a device would."""

    def __init__(self, target, size, meanwhile=None):
        self.observe, self.places_of = target.observe, target.places_of
        self._size, self._meanwhile = size, meanwhile

    async def screenshot(self, lossless=False):
        if self._meanwhile:
            await self._meanwhile.pop()()
        data = io.BytesIO()
        Image.new("RGB", self._size, "white").save(data, "PNG")
        return Screenshot(media_type="image/png", data=data.getvalue())


@pytest.mark.slow
async def test_a_flutter_field_is_blacked_out_though_it_is_filled_as_the_picture_is_taken():
    with open_flutter_app() as app:
        async with open_pilot(app.address) as pilot:
            before, redact = await pilot.target.observe(), Redactor({"it": "maple-kite-42"})
            size = (round(before.viewport.width * 2), round(before.viewport.height * 2))
            camera = Camera(pilot.target, size, [lambda: pilot.do("fill", "Email", text="MAPLE-KITE-42")])
            image = Image.open(io.BytesIO((await picture_of(camera, before, redact)).data)).convert("L")

            at = next(each.bounds for each in before.controls if each.label == "Email")
            field = image.crop((2 * at.x, 2 * at.y, 2 * (at.x + at.width), 2 * (at.y + at.height)))
            assert field.getextrema()[1] < 30 and image.getpixel((5, 5)) > 240
            assert await picture_of(Camera(pilot.target, (500, 100)), await pilot.target.observe(), redact) is None


def test_a_flutter_page_behind_a_dialog_is_blacked_out_and_an_unplaced_text_is_not_guessed():
    view, echo = Bounds(0, 0, 400, 800), Text("maple-kite-42")
    dialog = screen(button("OK", zone="dialog", bounds=Bounds(100, 300, 200, 50)), viewport=view)
    assert sum(each.width * each.height for each in places_in(Observation(dialog, True), [])) >= 400 * 800 - 200 * 50
    page = Screen(texts=(echo,), viewport=view)
    assert places_in(Observation(page, True, texts=[Placed(echo, None)]), [echo]) is None
    assert places_in(Observation(page, True, texts=[Placed(echo, view)]), [echo]) == [view]
