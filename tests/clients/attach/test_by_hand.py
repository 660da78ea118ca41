from tests.fixtures.attach_pilot import attached

SECRET = "tr0ub4dor&three"


async def take(terminal, sentence):
    await terminal.shows(sentence)
    options = terminal.app.screen.query_one("OptionList")
    options.highlighted = next(at for at, each in enumerate(options.options) if sentence in str(each.prompt))
    await terminal.press("enter")


async def test_steps_by_hand_are_saved_as_a_test_that_replays(daemon, site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with attached(daemon.environment) as terminal:
        await terminal.shows("● connected")
        await terminal.press("h")
        await terminal.fill(target=f"{site}form")
        await take(terminal, '"Name" field')
        await terminal.fill(text="Ada")
        await terminal.shows('Did: type "Ada" into Name')
        await take(terminal, '"Password" field')
        await terminal.fill(text=SECRET)
        await terminal.shows("Did: type {password} into Password")
        await take(terminal, '"Greet" button')
        await terminal.shows("Hello Ada (15)")
        await terminal.press("w")
        await terminal.fill(name="greets", check="Greet")
        await terminal.complains("prove nothing")
        await terminal.fill(check="Hello Ada (15)")
        await terminal.shows("saved in tests.jevd.yaml")
        await terminal.press("escape")
        await terminal.shows("click Greet")

    assert not any(SECRET in each.read_text() for each in tmp_path.iterdir())
    done = daemon.cli("run", "--replay", "frozen", cwd=tmp_path, environment={"PASSWORD": SECRET})
    assert done.returncode == 0, done.stdout + done.stderr
