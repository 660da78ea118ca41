import pytest

from jevd.clients.attach.draft import draft_of
from jevd.clients.attach.saving import save
from jevd.clients.errors import BadSetup
from jevd.clients.suites import load_suite
from jevd.protocol import methods
from jevd.protocol.requests import AddTarget, OfTarget
from tests.fixtures.attach_pilot import attached

SECRET = "tr0ub4dor&three"


async def test_a_new_goal_is_saved_as_a_test_that_passes(daemon, site, tmp_path):
    suite = tmp_path / "greeting.jevd.yaml"
    async with attached(daemon.environment) as terminal:
        await terminal.shows("● connected")
        await terminal.press("n")
        goal = "type {who}{unique} into Name, type {password} into Password and click Greet"
        await terminal.fill(goal=goal, target=f"{site}form", secret=SECRET)
        await terminal.complains("{who} has no value")
        assert SECRET not in terminal.shown
        await terminal.fill(values="who=Ada L")
        await terminal.shows("unverified (no_checks) after 3 actions", "w save as test")
        await terminal.press("w")
        await terminal.fill(name="greets", suite=str(suite))
        await terminal.complains("last goal has a check")
        assert not suite.exists()
        await terminal.fill(check=f"Hello {{who}}{{unique}} ({len(SECRET)})")
        await terminal.shows("Saved in", "PASSWORD")

    assert not any(SECRET in each.read_text() for each in tmp_path.iterdir())
    (test,) = load_suite(suite).tests
    assert (test.goals[0].goal.do, test.settings.values) == (goal, {"who": "Ada L"})
    done = daemon.cli("run", suite, environment={"PASSWORD": SECRET})
    assert done.returncode == 0, done.stdout + done.stderr


async def test_a_reworded_run_is_saved_with_what_its_parent_did(daemon, client, site, tmp_path):
    suite = tmp_path / "deep.jevd.yaml"
    goals = ({"do": "click Greet", "expect": [{"text": "Hello"}]}, "click More and click Xyzzy")
    stopped = await client.run(f"{site}form", *goals, expect=[{"text": "Deep inside"}])
    async with attached(daemon.environment, stopped.run) as terminal:
        await terminal.shows("c continue")
        await terminal.press("c")
        await terminal.fill(goal="click Inner")
        await terminal.shows("✓ passed after 1 action", "w save as test")
        await terminal.press("w")
        await terminal.fill(suite=str(suite))
        await terminal.shows("Saved in")
        before = suite.read_bytes()
        await terminal.press("w")
        await terminal.fill(name="click Inner")
        await terminal.complains("Choose another name")
        assert suite.read_bytes() == before

    (test,) = load_suite(suite).tests
    assert [(each.goal.do, [check.text for check in each.goal.expect]) for each in test.goals] == [
        ("click Greet", ["Hello"]),
        ('Tap the "More" button', []),
        ("click Inner", ["Deep inside"]),
    ]
    done = daemon.cli("run", suite)
    assert done.returncode == 0, done.stdout + done.stderr


async def test_runs_on_a_named_target_become_one_recorded_test(daemon, client, site, tmp_path):
    suite = tmp_path / "both.jevd.yaml"
    await client.call(methods.ADD_TARGET, AddTarget(name="attach-kept", address=f"{site}form"))
    await client.run("attach-kept", "click More", expect=[{"control": "Inner"}])
    last = await client.run("attach-kept", "click Inner", expect=[{"text": "Deep inside"}])
    async with attached(daemon.environment, last.run) as terminal:
        await terminal.shows("w save as test")
        await terminal.press("w")
        await terminal.fill(suite=str(suite), earlier="2")
        await terminal.complains("a number from 0 to 1")
        await terminal.fill(earlier="1")
        await terminal.shows("Saved in")
    await client.call(methods.REMOVE_TARGET, OfTarget(target="attach-kept"))
    done = daemon.cli("run", suite, "--replay", "frozen")
    assert done.returncode == 0, done.stdout + done.stderr


async def test_a_password_in_the_goal_is_not_saved_and_before_each_is_not_repeated(client, site, tmp_path):
    suite = tmp_path / "old.jevd.yaml"
    suite.write_text(f"target: {site}form\nbefore_each:\n  - do: click More\ntests:\n  - name: a\n    goals: [do: b]\n")
    goals = ("click More", f"type {SECRET} into Password and click Greet")
    passed = await client.run(f"{site}form", *goals, expect=[{"text": "Hello"}])
    save(await draft_of(client, passed.run), str(suite), "greets", f"{site}form")
    assert not any(SECRET in each.read_text() for each in tmp_path.iterdir())
    assert [each.goal.do for each in load_suite(suite).tests[1].goals] == [
        "click More",
        "type {password_2_1} into Password and click Greet",
    ]


async def test_a_run_that_typed_a_plain_value_as_a_password_is_refused(client, site):
    goal = "type {word} into Password and click Greet"
    passed = await client.run(f"{site}form", goal, expect=[{"text": "Hello"}], values={"word": SECRET})
    assert passed.verdict == "passed"
    with pytest.raises(BadSetup, match="Step 1 typed a password"):
        await draft_of(client, passed.run)
