"""`jevd mcp` over stdio on real apps. What it saves is then replayed by `jevd run`, as in CI."""

import subprocess
import sys

from tests.fixtures.agent import agent_of, jevd_mcp
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.tasks import EMAIL, PASSWORD
from tests.fixtures.static import serve_html

SUITE = "e2e/app.jevd.yaml"
UPLOAD = """<title>Claim</title><label>Receipt <input type=file id=receipt></label>
<button onclick="receipt.files[0].text().then(text => said.textContent = `Got ${text}`)">Send</button><p id=said>"""


def assert_replays(daemon, folder, **variables):
    done = daemon.cli("run", "--replay", "frozen", cwd=folder, environment=variables)
    assert done.returncode == 0 and "replayed" in done.stdout, done.stdout + done.stderr


async def test_a_test_saved_on_django_replays_frozen(daemon, django_admin, tmp_path):
    server = jevd_mcp(tmp_path, daemon.environment | {"PW": django_admin.password}, "--secret", "password=PW")
    async with agent_of(server, target=django_admin.url, suite=SUITE) as agent:
        await agent.call("do", goal="log in as admin")
        await agent.act("tap_add_groups")
        await agent.act("fill_name", "Editors {unique}")
        await agent.act("tap_save")
        await agent.call("save_test", name="adds", expect=[{"text": "Editors {unique}", "after_reload": True}])
    assert_replays(daemon, tmp_path, PW=django_admin.password)
    assert django_admin.query("select count(*) from auth_group where name like 'Editors %'") == [(3,)]


async def test_a_test_saved_on_flutter_replays_frozen(daemon, tmp_path):
    server = jevd_mcp(tmp_path, daemon.environment | {"PW": PASSWORD}, "--secret", "password=PW")
    with open_flutter_app() as app:
        async with agent_of(server, target=f"flutter:{app.address_file}", suite=SUITE) as agent:
            await agent.act("fill_email", "someone@else.example")
            assert "someone" not in await agent.call("restart")
            await agent.act("fill_email", EMAIL)
            await agent.act("fill_password", "{password}")
            await agent.act("tap_sign_in")
            await agent.act("tap_catalogue")
            await agent.act("tap_add_to_cart_oak_shelf")
            in_cart = {"state": "ext.flutter.shop.state", "path": "cart", "equals": ["Oak shelf"]}
            await agent.call("save_test", name="adds", expect=[in_cart])
        assert_replays(daemon, tmp_path, PW=PASSWORD)
        assert [write["to"] for write in app.writes()] == ["cart"] * 3
        assert "someone" not in (tmp_path / SUITE).read_text()


async def test_a_saved_test_finds_the_file_that_was_uploaded(daemon, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "r.txt").write_text("twelve euros")
    with serve_html({"claim": UPLOAD}) as url:
        async with agent_of(jevd_mcp(tmp_path, daemon.environment), target=f"{url}claim", suite=SUITE) as agent:
            seen = await agent.client.call_tool("look", {"target": f"{url}claim", "screenshot": True})
            assert [each.type for each in seen.content] == ["text", "image"]
            await agent.act("upload_receipt", "data/r.txt")
            await agent.call("restart")
            assert "nothing to save" in await agent.refused("save_test", name="sends", expect=[{"text": "Got"}])
            await agent.act("upload_receipt", "data/r.txt")
            await agent.act("tap_send")
            await agent.call("save_test", name="sends", expect=[{"text": "Got twelve euros"}])
            assert "Got" not in await agent.call("reload")
        assert_replays(daemon, tmp_path)


def test_no_other_command_imports_the_sdk():
    script = "import sys; from jevd.clients.cli import _jevd; _jevd(['--help'], standalone_mode=False); "
    subprocess.run([sys.executable, "-c", script + "sys.exit('mcp' in sys.modules)"], check=True, capture_output=True)


async def test_a_page_with_a_token_in_its_address_is_saved_by_its_name(daemon, tmp_path):
    with serve_html({"in": "<button onclick='this.after(location.hash.slice(7))'>Open</button>"}) as url:
        assert daemon.cli("target", "add", "linked", f"{url}in#token=plum").returncode == 0
        async with agent_of(jevd_mcp(tmp_path, daemon.environment), target="linked", suite=SUITE) as agent:
            await agent.act("tap_open")
            assert "goes by name" in await agent.call("save_test", name="opens", expect=[{"text": "plum"}])
        assert_replays(daemon, tmp_path)
        assert "token" not in (tmp_path / SUITE).read_text()
        daemon.cli("target", "remove", "linked")
