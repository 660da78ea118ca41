"""The characters that a coding agent reads for one Django task, from `jevd mcp` and from Playwright MCP.

    python -m tests.bench.agent_replies PLAYWRIGHT_MCP [-v]

PLAYWRIGHT_MCP is the `playwright-mcp` command of npm's @playwright/mcp, installed outside this repository.
Both sign in, open the user bob, make him staff and save, and the database judges them. jevd takes each step singly.
Playwright is given its best: one call fills the form, and a snapshot is read only for a new page.
"""

import asyncio
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from mcp import StdioServerParameters

from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.settings import BrowserSettings
from tests.bench.browser import QUIET
from tests.fixtures.agent import agent_of, jevd_mcp
from tests.fixtures.daemon import open_daemon
from tests.fixtures.django_admin import open_django_admin

GOAL = 0.5
DONE = "was changed successfully"


async def with_jevd(site, folder):
    with open_daemon() as daemon:
        server = jevd_mcp(folder, daemon.environment | {"PW": site.password}, "--secret", "password=PW")
        async with agent_of(server, target=site.url) as agent:
            await agent.call("look")
            await agent.act("fill_username", site.username)
            await agent.act("fill_password", "{password}")
            for option in ("tap_log_in", "tap_users", "tap_bob", "toggle_staff_status", "tap_save"):
                assert any(re.search(rf" {option}\b", each) for each in agent.replies), f"{option} was not shown"
                await agent.act(option)
            return agent.replies


async def with_playwright(site, folder, command):
    config = folder / "playwright.json"
    config.write_text(json.dumps({"browser": {"launchOptions": {"args": QUIET}}}))
    flags = ["--headless", "--isolated", "--config", str(config), "--executable-path", find_chromium(BrowserSettings())]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    async with agent_of(StdioServerParameters(command=command, args=list(map(str, flags)), cwd=folder)) as agent:

        def read_page():
            """A reply links to its snapshot, without which the agent has nothing to click."""
            agent.replies.append((folder / re.search(r"\[Snapshot\]\((.+?)\)", agent.replies[-1])[1]).read_text())
            return agent.replies[-1]

        def ref(page, control):
            return re.search(rf"{re.escape(control)}[^\n]*?\[ref=(\w+)\]", page)[1]

        await agent.call("browser_navigate", url=site.url)
        page = read_page()
        typed = {"Username:": site.username, "Password:": site.password}
        fields = [
            {"name": name, "type": "textbox", "target": ref(page, f'textbox "{name}"'), "value": text}
            for name, text in typed.items()
        ]
        await agent.call("browser_fill_form", fields=fields)
        for control in ('button "Log in"', 'link "Users"', 'link "bob"', 'checkbox "Staff status"', 'button "Save"'):
            await agent.call("browser_click", target=ref(page, control))
            page = page if control.startswith("checkbox") else read_page()
        await agent.call("browser_close")
        return agent.replies[:-1]


async def main(command, *flags):
    totals = {}
    with open_django_admin() as site, tempfile.TemporaryDirectory() as folder:
        for name, work in (("jevd", with_jevd), ("Playwright MCP", lambda *given: with_playwright(*given, command))):
            site.reset()
            replies = await work(site, Path(folder))
            assert site.query("select is_staff from auth_user where username = 'bob'") == [(1,)], f"{name} failed"
            assert DONE in replies[-1], f"{name} did not show the result"
            totals[name] = sum(map(len, replies))
            print(*replies if "-v" in flags else (), f"{name}: {totals[name]:,} characters", sep="\n\n")
    ratio = totals["jevd"] / totals["Playwright MCP"]
    print(f"ratio: {ratio:.2f}; the goal is under {GOAL}")
    return int(ratio >= GOAL)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
