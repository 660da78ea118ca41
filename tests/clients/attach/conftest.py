import pytest

from jevd.clients.shop import open_shop
from tests.fixtures.static import serve_html

FORM = """<title>Form</title>
<label>Name <input id=who></label> <label>Password <input type=password id=word></label>
<button onclick="said.textContent = `Hello ${who.value} (${word.value.length})`">Greet</button>
<button onclick="more.hidden = false">More</button>
<button id=more hidden onclick="said.textContent = 'Deep inside'">Inner</button>
<p id=said></p>"""
HOSTILE = """<title>[blink]T[/]</title><p id=said></p><button id=b data-testid=launch>x</button><script>
b.textContent = "Go [bold red]x[/] [/oops] [@click=app.quit]\\x1b[2J\\x9b\\u202e";
b.onclick = () => { said.textContent = "Gone"; throw new Error("[/bad] \\x1b]0;title\\x07"); };
</script>"""


@pytest.fixture(scope="session")
def site():
    with serve_html({"form": FORM, "hostile": HOSTILE}) as url:
        yield url


@pytest.fixture
def shop():
    with open_shop() as running:
        yield running


@pytest.fixture
async def client(daemon):
    async with daemon.connect() as connected:
        yield connected
