import pytest

from jevd.clients.attach.controls import Controls
from jevd.clients.client import submission
from jevd.clients.shop import PASSWORD
from jevd.clients.shop.tasks import SIGN_IN
from jevd.protocol import methods
from jevd.protocol.errors import OptionGone, WrongState
from jevd.protocol.requests import OfRun
from tests.fixtures.attach_pilot import attached
from tests.fixtures.daemon import clean_environment, open_inner_daemon
from tests.fixtures.deciders import scripted
from tests.fixtures.notes_app import open_notes

GREET = "type Ada into Name and click Greet"


async def paused_run(client, site, goal=GREET, text="Hello"):
    return await client.submit(submission(f"{site}form", [goal], [{"text": text}], {"paused": True}))


async def test_a_run_stopped_under_the_submit_floor_is_finished_by_choosing(daemon, client, shop):
    lanterns = "sum(cart[?product=='Camp Lantern'].quantity)"
    stopped = await client.run(
        shop.url,
        SIGN_IN,
        "open Products and click Add to cart",
        expect=[{"http": f"{shop.url}api/store", "path": lanterns, "changes_by": 1}],
        secrets={"password": PASSWORD},
    )
    assert (stopped.verdict, stopped.reason, shop.store()["cart"]) == ("stopped", "below_floor", [])
    number = next(at for at, each in enumerate(stopped.top, 1) if "Camp Lantern" in each.sentence)

    async with attached(daemon.environment, stopped.run) as terminal:
        await terminal.shows("< 0.70 submit", "1-9 choose", "Its screen is kept for")
        await terminal.press("enter", str(number))
        await terminal.shows("Enter decides it", "q quit")
        assert shop.store()["cart"] == []
        await terminal.press("enter")
        await terminal.shows("✓ passed after 1 action", "You: Tap")
        continued = await client.wait(terminal.run)
        terminal.app.watcher.select(stopped.run)
        await terminal.shows(f"It was continued as {continued.run}")
        await terminal.drops("1-9 choose")

    assert (continued.verdict, continued.parent) == ("passed", stopped.run)
    assert [(each["product"], each["quantity"]) for each in shop.store()["cart"]] == [("Camp Lantern", 1)]


async def test_step_choose_with_own_text_and_resume(daemon, client, site):
    run = await paused_run(client, site, text="Hello Grace")
    async with attached(daemon.environment, run, size=(160, 48)) as terminal:
        await terminal.shows("Paused before fill_name", "title: Form", "≥ 0.30 fill")
        await terminal.press("1")
        await terminal.shows("t types your own text")
        await terminal.press("t")
        await terminal.fill(text="Grace")
        await terminal.shows("Paused before tap_greet", '✓ Type "Grace"', '– Type "Ada"')
        await terminal.press("s")
        await terminal.shows("Paused before finish", "Hello Grace")
        await terminal.press("r")
        await terminal.shows("✓ passed after 2 actions", "transport", "$0.0000")

        terminal.app.query_one("#steps").focus()
        await terminal.press("home")
        await terminal.shows("Screen  step 1", "esc goes back")
        await terminal.press("escape")
        await terminal.shows("Screen  step 3")
    deciders = [each.by async for each in client.events(run=run) if each.type == "step.decided"]
    assert deciders == ["local", "user", "local", "local"]


async def test_a_late_answer_never_takes_the_next_step(daemon, client, site):
    run = await paused_run(client, site)
    async with attached(daemon.environment, run) as terminal:
        await terminal.shows("Paused before fill_name")
        seen, controls = terminal.app.watcher.story.offer, Controls(terminal.app.watcher, print)
        with pytest.raises(OptionGone):
            await controls.choose(seen, "tap_nothing")
        await terminal.press("s")
        await terminal.shows("Paused before tap_greet")
        for late_answer in (controls.step(seen), controls.choose(seen, "tap_greet")):
            with pytest.raises(WrongState):
                await late_answer

        terminal.app.query_one("#options").offer = seen  # as if the key came just before the redraw
        terminal.app.action_step()
        await terminal.shows("The run has moved on")

        await terminal.press("x")
        await terminal.shows(f"Cancel {run}?")
        await terminal.press("escape")
        assert (await client.call(methods.GET, OfRun(run=run))).pause.option == "tap_greet"
        await terminal.press("x", "enter")
        await terminal.shows("cancelled after 1 action")


async def test_an_option_that_is_gone_gets_a_message_and_the_rest_stay_on_offer(daemon, client, site):
    stopped = await client.run(f"{site}form", GREET, expect=[{"text": "Hello Ada"}], budget={"steps": 1})
    async with attached(daemon.environment, stopped.run) as terminal:
        await terminal.shows("1-9 choose")
        await Controls(terminal.app.watcher, print).choose(terminal.app.watcher.story.offer, "tap_moon")
        await terminal.shows("option_gone", "tap_moon is not on offer now", "1-9 choose")
        await terminal.press("1", "enter")
        await terminal.shows("✓ passed")


async def test_a_queued_run_can_be_paused(daemon, client, site):
    await client.call(methods.ADD_TARGET, methods.ADD_TARGET.params(name="attach-form", address=f"{site}form"))
    first = await client.submit(submission("attach-form", ["click More"], [], {"paused": True}))
    second = await client.submit(submission("attach-form", [GREET], [], {}))
    async with attached(daemon.environment, second) as terminal:
        await terminal.shows("Waiting for its target", "queued  attach-form", "p pause")
        await terminal.press("p")
        await terminal.shows("will pause")
        await client.call(methods.CANCEL, OfRun(run=first))
        await terminal.shows("Paused before fill_name")
        await terminal.press("q")
    assert (await client.call(methods.GET, OfRun(run=second))).status == "paused"
    await client.call(methods.CANCEL, OfRun(run=second))
    await client.call(methods.REMOVE_TARGET, methods.REMOVE_TARGET.params(target="attach-form"))


async def test_continue_takes_more_budget(daemon, client, site):
    stopped = await client.run(f"{site}form", GREET, expect=[{"text": "Hello Ada"}], budget={"steps": 1})
    async with attached(daemon.environment, stopped.run) as terminal:
        await terminal.shows("over_budget", "c continue")
        await terminal.press("c")
        await terminal.fill(budget="step=5")
        await terminal.complains("step")
        await terminal.shows("step=5", "Continue r_")
        await terminal.fill(budget="steps=5, seconds=60")
        await terminal.shows("✓ passed after 1 action")


@pytest.mark.slow
async def test_continue_takes_a_missing_secret():
    async with open_inner_daemon(scripted("fill_password", "tap_save")) as inner:
        with open_notes() as notes:
            stopped = await inner.client.run(notes.url, "save a note", expect=[notes.one_more])
            environment = clean_environment(JEVD_URL=inner.endpoint.url, JEVD_TOKEN=inner.endpoint.token)
            async with attached(environment, stopped.run) as terminal:
                await terminal.shows("value_missing", "c continue")
                await terminal.press("c")
                await terminal.fill(secret=PASSWORD)
                await terminal.shows("✓ passed", 'Type "{password}"')
                assert PASSWORD not in terminal.shown
    assert [note["password"] for note in notes.notes] == [PASSWORD]


async def test_a_stopped_run_lists_all_its_options_on_request(daemon, client, site):
    stopped = await client.run(f"{site}form", "click Xyzzy", expect=[{"text": "Hello"}])
    async with attached(daemon.environment, stopped.run) as terminal:
        await terminal.shows("a all")
        await terminal.press("a")
        await terminal.shows("Paused", 'Tap the "Greet" button', "↳ click Xyzzy")
        assert (await client.call(methods.CANCEL, OfRun(run=terminal.run))).parent == stopped.run


async def test_text_from_the_app_stays_text(daemon, client, site):
    run = await client.submit(
        submission(
            f"{site}hostile", ["click the button"], [], {"paused": True, "allow_errors": ["*"], "name": "[/n] \x1b[1m"}
        )
    )
    async with attached(daemon.environment, run, size=(200, 48)) as terminal:
        await terminal.shows("[bold red]x[/] [/oops] [@click=app.quit]", "title: [blink]T[/]", r"[/n] \x1b[1m")
        await terminal.press("1")
        await terminal.shows('Enter decides it: Tap the "Go [bold red]x[/]')
        await terminal.press("enter")
        await terminal.shows("app error", r"[/bad] \x1b]0;title\x07", "Paused before finish")
        assert not set(terminal.shown) & set("\x1b\x9b\x07\u202e")
        await terminal.press("r")
        await terminal.shows("w save as test")
        await terminal.press("w")
        await terminal.shows("as a test", "Check")
        assert "\x1b" not in terminal.shown
