"""Recording and replay on screens made by hand. tests/e2e/test_suites.py does the same on real apps."""

from dataclasses import replace as changed

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from jevd.daemon.core.decision import Decision, Taken
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.gate import gate
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.options import Offer, with_text
from jevd.daemon.core.recording.templates import Templater, reads_as
from jevd.daemon.core.risk import is_unknown, tier_of
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.daemon.deciders.replay import ReplayDecider
from jevd.daemon.deciders.replay import record as record_goal
from jevd.protocol.recording import RecordedGoal, RecordedStep, Recording
from jevd.protocol.requests import Floors, Risk
from jevd.protocol.screen import Control, Scrollable


def button(label, **fields):
    return Control(fields.pop("id", label + str(fields.get("row", ""))), fields.pop("role", "button"), label, **fields)


def field(label, value="", **fields):
    return Control(label, "textfield", label, value=value, **fields)


def screen(*controls, **fields):
    return Screen(controls, **fields)


def users(*names):
    return screen(*(button("Delete", row=(name, "Active")) for name in names))


def goal(text, secrets=None, **values):
    return Goal(text, Inputs(values, secrets or {}))


def option_on(question, control, operation=None):
    own = [each for each in question.options if each.control == control]
    return next(each for each in own if operation in (None, each.operation))


def taken_by(decision, option, at):
    gated = gate(decision, tier_of(option, at, Risk()), Floors(), is_unknown=is_unknown(option, at, Risk()))
    return Taken(option, decision, gated.tier, at)


def record(goals, redact):
    return Recording(goals=tuple(record_goal(aim, history, (), redact) for aim, history in goals))


def recorded(aim, *moves):
    """Each move is a screen, the place of a control on it, and perhaps what to type."""
    history, redact = [], Redactor(aim.inputs.secrets)
    for at, place, *text in moves:
        question = Offer(aim, at, redact=redact).question()
        option = with_text(option_on(question, at.controls[place]), text[0] if text else None, question)
        history.append(taken_by(Decision(option.key, "jev", 1, commits=0), option, at))
    return record([(aim, history)], redact)


def steps_of(recording):
    """Without their premises, which test_same_run.py is about."""
    steps = msgspec.json.decode(msgspec.json.encode(recording))["goals"][0]["steps"]
    return [{name: each for name, each in step.items() if name != "given"} for step in steps]


class Picks:
    """A decider that picks the controls with these ids, in turn, and then finishes."""

    name = "jev"

    def __init__(self, *ids, confidence=1, text=None, commits=0):
        self.commits = commits
        self.ids, self.confidence, self.text, self.asked = list(ids), confidence, text, 0

    def asks_model(self, question):
        return True

    async def decide(self, question):
        self.asked += 1
        if not self.ids:
            return Decision("finish", "jev", 1, done=1)
        wanted = self.ids.pop(0)
        control = next(each for each in question.screen.controls if each.id == wanted)
        return Decision(option_on(question, control).key, "jev", self.confidence, commits=self.commits, text=self.text)


class Replay:
    def __init__(self, aim, recording, fallback=None):
        self.aim, self.history = aim, []
        self.decider = ReplayDecider(recording, fallback)

    async def step(self, at):
        question = Offer(self.aim, at, history=self.history).question()
        decision = await self.decider.decide(question)
        option = with_text(question.by_key[decision.option], decision.text, question)
        taken = taken_by(decision, option, at)
        if option.operation != "finish":
            self.history.append(changed(taken, changed=option.operation != "wait"))
        return taken

    async def act(self, at):
        while (taken := await self.step(at)).option.operation == "wait":
            assert len(self.history) < 30
        return taken


def test_values_go_back_into_labels_rows_keys_and_texts():
    aim = goal("rename {user}", user="bob", unique="qwertyui")
    rows = screen(*(button("Edit", key=f"edit-{name}", row=(name, "10:31")) for name in ("bobby", "bob")))
    form = screen(field("Name"), button("Open team-qwertyui"))
    tap, fill, last = steps_of(recorded(aim, (rows, 1), (form, 0, "team-qwertyui"), (form, 1)))
    assert (tap["row"], tap["key"]) == (["{user}"], "edit-{user}")
    assert (fill["text"], last["label"]) == ("team-{unique}", "Open team-{unique}")


def test_two_runs_with_other_ports_times_and_ids_give_one_recording():
    def run(port, time, key):
        row = (time, "Ada", f"127.0.0.1:{port}")
        at = screen(
            button(f"Cart {port}", key=key), button("Open", row=row, key=key), button("Open", row=(time, "Eve"))
        )
        return recorded(goal("look around"), (at, 0), (at, 1))

    first = run(4312, "2031-03-04 10:31", ":r5:")
    assert first == run(50777, "2031-03-05 9:02", "mui-1207") == run(1, "09:00", "ui-3fa2c1")
    assert [(step["label"], step.get("row")) for step in steps_of(first)] == [("Cart {#}", None), ("Open", ["Ada"])]


async def test_no_password_is_recorded_and_each_is_typed_again():
    aim = goal("type hunter2 into Key and {token} into Token", secrets={"token": "s3cr3t-t0ken"})
    form = screen(field("Key", secret=True), field("Token"), button("Use s3cr3t-t0ken"))
    recording = recorded(aim, (form, 0, "hunter2"), (form, 1, "{token}"), (form, 2))
    assert b"hunter2" not in msgspec.json.encode(recording)
    assert b"s3cr3t" not in msgspec.json.encode(recording)
    replay = Replay(aim, recording)
    assert [(await replay.step(form)).option.text for _ in range(2)] == ["hunter2", "{token}"]
    assert (await replay.step(form)).option.control == form.controls[2]


@given(st.text("ab {}#.1-é(\\删，ß", max_size=12), st.text("ab{}1", min_size=1, max_size=3))
def test_any_text_fits_its_own_template(text, value):
    aim = goal("open {name}", name=value)
    templates = Templater(aim, Redactor())
    assert reads_as(templates.exact(text), text, aim.inputs)
    assert reads_as(templates.loose(text), text, aim.inputs)


async def test_a_row_is_found_wherever_it_moved_and_with_another_value():
    recording = recorded(goal("delete {user}", user="bob"), (users("bob", "bobby", "eve"), 0))
    for name in ("bob", "eve"):
        taken = await Replay(goal("delete {user}", user=name), recording).step(users("bobby", "eve", "bob"))
        assert (taken.option.control.row[0], taken.decision.healed) == (name, None)


@pytest.mark.parametrize("is_alone", [True, False])
@pytest.mark.parametrize(
    ("text", "name", "other"),
    [
        ("delete bob", "bob", "bobby"),
        ("delete bob", "bob", "Bob Baker"),
        ("删除张伟", "张伟", "张伟明"),
        ("删除订单5198", "订单5198", "订单5199"),
    ],
)
async def test_bob_is_not_bobby_whatever_the_decider_says(text, name, other, is_alone):
    aim, now = goal(text), users(other)
    recording = recorded(aim, (users(name) if is_alone else users(name, other), 0))
    with pytest.raises(RunEnded) as frozen:
        await Replay(aim, recording).act(now)
    with pytest.raises(RunEnded) as healed:
        await Replay(aim, recording, Picks(now.controls[0].id)).act(now)
    assert (frozen.value.verdict, healed.value.reason) == ("drifted", "other_record")


@pytest.mark.parametrize(
    ("old", "new"), [("bob", "bobby"), ("Order 5198", "Order 5199"), ("张伟", "张伟明"), ("订单5198", "订单5199")]
)
async def test_a_record_that_is_its_own_label_is_not_swapped(old, new):
    aim, link = goal(f"open {old}"), lambda label: screen(button(label, role="link", row=(label, "x")))
    with pytest.raises(RunEnded, match="That record is not there"):
        await Replay(aim, recorded(aim, (link(old), 0)), Picks(link(new).controls[0].id)).act(link(new))


async def test_namesakes_that_only_a_key_or_a_place_tells_apart():
    aim = goal("press the second")
    keyed = screen(button("Add", id="a", key="milk"), button("Add", id="b", key="eggs"))
    with pytest.raises(RunEnded):
        await Replay(aim, recorded(aim, (keyed, 1))).act(screen(keyed.controls[0]))
    alike = [button("Add", id=each) for each in "abc"]
    recording = recorded(aim, (screen(*alike[:2]), 1))
    assert (await Replay(aim, recording).step(screen(*alike[:2]))).option.control.id == "b"
    with pytest.raises(RunEnded):
        await Replay(aim, recording).act(screen(*alike))


async def test_a_new_key_is_healed_by_code_and_gated():
    aim, fallback = goal("save"), Picks()
    replay = Replay(aim, recorded(aim, (screen(button("Save", key="save")), 0)), fallback)
    taken = await replay.step(screen(button("Save", key="store")))
    assert (fallback.asked, taken.tier) == (0, "submit")
    assert '"save"' in taken.decision.healed and '"store"' in taken.decision.healed
    assert gate(taken.decision, "submit", Floors(submit=0.95)).ruling == "below_floor"
    assert steps_of(record([(aim, replay.history)], Redactor()))[0]["key"] == "store"


async def test_a_submit_that_is_reworded_to_look_harmless_is_still_gated_as_one():
    aim = goal("save")
    replay = Replay(aim, recorded(aim, (screen(button("Save"), button("Help")), 0)), Picks("Onwards", confidence=0.5))
    taken = await replay.act(screen(button("Onwards"), button("Help")))
    assert gate(taken.decision, "tap", Floors()).ruling == "below_floor"
    assert taken.decision.healed == 'was: tap the "Save" button'


@pytest.mark.parametrize(
    ("label", "written", "gated"),
    [("Your orders", "tap", "tap"), ("Your orders", "submit", "submit"), ("Löschen", "tap", "submit")],
)
async def test_a_recorded_tap_stays_one_unless_its_words_write_and_the_recording_is_unchanged(label, written, gated):
    aim, step = goal("go on"), RecordedStep(operation="tap", role="button", label=label, tier=written)
    recording = Recording(goals=(RecordedGoal(goal=aim.hash, steps=(step,)),))
    replay = Replay(aim, recording)
    assert (await replay.step(screen(button(label)))).tier == gated
    assert (await replay.step(screen())).option.key == "finish"
    assert record([(aim, replay.history)], Redactor()) == recording


async def test_a_recorded_tap_does_not_vouch_for_the_button_that_heals_it():
    aim = goal("go on")
    replay = Replay(aim, recorded(aim, (screen(button("Your orders")), 0)), Picks("Onwards", commits=None))
    assert (await replay.act(screen(button("Onwards")))).tier == "submit"


async def test_what_already_holds_is_passed_over_and_stays_in_the_recording():
    aim = goal("sign up")
    form = screen(
        field("Name"), button("News", role="checkbox", checked=False), button("More", expanded=False), button("Save")
    )
    recording = recorded(aim, (form, 0, "Ada"), (form, 1), (form, 2), (form, 3))
    name, news, more, save = form.controls
    replay = Replay(aim, recording)
    filled = screen(replace(name, value="Ada"), replace(news, checked=True), replace(more, expanded=True), save)
    assert (await replay.step(filled)).option.control == save
    assert steps_of(record([(aim, replay.history)], Redactor())) == steps_of(recording)


@pytest.mark.parametrize(
    ("text", "old", "new", "opposite"),
    [("tick News", "News", "Our News", "Hide News"), ("勾选新闻", "新闻", "每周新闻", "不要新闻")],
)
async def test_a_decider_may_not_flip_a_renamed_box_back(text, old, new, opposite):
    aim, box = goal(text), lambda label, checked: screen(button(label, role="checkbox", checked=checked))
    recording = recorded(aim, (box(old, False), 0))
    with pytest.raises(RunEnded) as raised:
        await Replay(aim, recording, Picks(new)).act(box(new, True))
    assert raised.value.reason == "toggled_back"
    assert (await Replay(aim, recording, Picks(opposite)).act(box(opposite, True))).option.operation == "toggle"


@pytest.mark.parametrize(
    ("text", "old", "riskier", "harmless"),
    [
        ("click Cancel", "Cancel", "Cancel subscription", "Go back"),
        ("点击取消", "取消", "取消订阅", "返回"),
        ("look at it", "Details", "Delete", "View"),
    ],
)
async def test_a_harmless_step_does_not_heal_onto_a_destructive_one(text, old, riskier, harmless):
    aim, now = goal(text), screen(button(riskier), button(harmless))
    recording = recorded(aim, (screen(button(old)), 0))
    with pytest.raises(RunEnded) as raised:
        await Replay(aim, recording, Picks(riskier)).act(now)
    assert raised.value.reason == "riskier_step"
    assert (await Replay(aim, recording, Picks(harmless)).act(now)).option.control.label == harmless
    assert (await Replay(aim, recording, LocalDecider()).act(now)).option.operation == "give_up"


async def test_a_number_or_a_value_is_found_inside_a_chinese_label():
    recording = recorded(goal("联系{name}", name="张伟"), (screen(button("给张伟发3条消息")), 0))
    assert steps_of(recording)[0]["label"] == "给{name}发{#}条消息"
    now = screen(button("给张伟发3条消息"), button("给李娜发12条消息"))
    assert (await Replay(goal("联系{name}", name="李娜"), recording).step(now)).option.control == now.controls[1]


async def test_a_chinese_label_that_version_1_took_for_a_number_still_fits():
    aim, step = goal("看看"), RecordedStep(operation="tap", role="button", label="{#}", tier="tap")
    recording = Recording(goals=(RecordedGoal(goal=aim.hash, steps=(step,)),))
    assert (await Replay(aim, recording).step(screen(button("购物车3")))).option.operation == "tap"


async def test_a_late_control_is_waited_for_and_the_wait_is_not_recorded():
    aim, fallback = goal("save"), Picks()
    ready = screen(button("Save draft"), button("Save"))
    recording = recorded(aim, (ready, 1))
    replay = Replay(aim, recording, fallback)
    assert (await replay.step(screen(button("Save draft")))).option.operation == "wait"
    assert (await replay.step(ready)).option.control.label == "Save"
    assert (fallback.asked, record([(aim, replay.history)], Redactor())) == (0, recording)


async def test_a_lazy_list_is_searched_for_the_row():
    aim = goal("delete {user}", user="bob")
    replay = Replay(aim, recorded(aim, (users("bob", "eve"), 0)))
    search = await replay.step(changed(users("eve"), scrollables=(Scrollable("list", ("down",), lazy=True),)))
    assert (search.option.operation, search.option.text) == ("search", "{user}")
    assert (await replay.step(users("bob"))).option.control.row[0] == "bob"


async def test_the_recording_is_taken_up_again_after_a_reworded_step():
    aim, form, fallback = goal("order"), screen(field("Name"), button("Save")), Picks("Purchases")
    replay = Replay(aim, recorded(aim, (screen(button("Orders")), 0), (form, 0, "Ada"), (form, 1)), fallback)
    taken = [await replay.act(at) for at in (screen(button("Purchases")), form, form, screen())]
    assert [each.decision.by for each in taken] == ["jev", "replay", "replay", "replay"]
    assert (taken[-1].option.key, fallback.asked) == ("finish", 1)


async def test_a_step_that_comes_between_does_not_stand_for_the_broken_one():
    aim, old = goal("order"), screen(field("Name"), field("City"), button("Save"))
    new = screen(field("Who"), field("City"), button("Save"))
    fallback = Picks("Got it", "Who", text="Ada")
    replay = Replay(aim, recorded(aim, (old, 0, "Ada"), (old, 1, "Oslo"), (old, 2)), fallback)
    taken = [await replay.act(at) for at in (screen(button("Got it")), new, new, new)]
    assert [(each.decision.by, each.option.control.id) for each in taken] == [
        ("jev", "Got it"),
        ("jev", "Who"),
        ("replay", "City"),
        ("replay", "Save"),
    ]


async def test_a_submit_that_the_decider_sent_is_not_sent_again():
    aim, old = goal("order"), screen(field("Name"), button("Save"))
    new = screen(field("Who"), button("Save"), button("Send"))
    for sent in ("Save", "Send"):
        replay = Replay(aim, recorded(aim, (old, 0, "Ada"), (old, 1)), Picks("Who", sent, text="Eve"))
        assert [(await replay.act(new)).option.key for _ in range(3)][1:] == [f"tap_{sent.lower()}", "finish"]


async def test_a_goal_keeps_its_steps_when_it_moves_and_loses_them_when_it_changes():
    at = screen(button("Open"))
    recording = recorded(goal("open it"), (at, 0))
    assert (await ReplayDecider(recording, None).decide(Offer(goal("open  it"), at).question())).by == "replay"
    assert (await Replay(goal("open that"), recording, Picks("Open")).step(at)).decision.by == "jev"
    for stored, reason in ((recording, "goal_changed"), (Recording(goals=()), "recording_missing")):
        with pytest.raises(RunEnded) as raised:
            await Replay(goal("open that"), stored).step(at)
        assert (raised.value.verdict, raised.value.reason) == ("drifted", reason)


@pytest.mark.parametrize(
    ("mine", "other", "written"),
    [
        ({"section": "Billing"}, {"section": "Shipping"}, {"section": "Billing"}),
        ({"zone": "drawer"}, {}, {"zone": "drawer"}),
        ({"zone": "dialog"}, {}, {"zone": "dialog", "tier": "submit"}),
        ({"row": ("Room 12",)}, {"row": ("Room 14",)}, {"row": ["Room 12"]}),
    ],
)
async def test_a_namesake_does_not_stand_in_for_the_recorded_control(mine, other, written):
    aim, mine, other = goal("go on"), button("Open", id="mine", **mine), button("Open", id="other", **other)
    moved = (mine, other) if mine.row else (other, mine)  # A row that the goal does not name may be "the first".
    recording = recorded(aim, (screen(mine, other), 0))
    always = {"operation": "tap", "role": "button", "label": "Open", "tier": "tap", "at": {"start": 0, "end": 4}}
    assert steps_of(recording) == [always | written]
    assert (await Replay(aim, recording).step(screen(*moved))).option.control == mine
    with pytest.raises(RunEnded):
        await Replay(aim, recording).act(screen(other))


async def test_links_to_one_page_are_one_step_unless_a_script_may_work_them():
    def links(href, count):
        return screen(*(button("Help", id=str(each), role="link", href=href) for each in range(count)))

    aim = goal("get help")
    recording = recorded(aim, (links("http://a.test/help", 2), 1))
    assert (await Replay(aim, recording).step(links("http://a.test/help", 3))).option.operation == "tap"
    with pytest.raises(RunEnded):
        await Replay(aim, recording).act(links("http://a.test/#", 3))


@pytest.mark.parametrize(
    ("now", "why"),
    [
        (button("Save", enabled=False), "it is disabled"),
        (button("Save", covered="Cookies"), "it is covered by Cookies"),
        (button("Save", role="link"), "no single control on the screen fits it"),
    ],
)
async def test_a_drift_names_the_step_and_the_cause(now, why):
    aim = goal("save")
    with pytest.raises(RunEnded) as raised:
        await Replay(aim, recorded(aim, (screen(button("Save")), 0))).act(screen(now))
    assert raised.value.advice.startswith(f'Recorded step 1 (tap the "Save" button) no longer fits: {why}.')


async def test_a_choice_follows_its_value_and_is_passed_over_once_it_is_made():
    def form(chosen):
        return screen(button("Size", role="dropdown", choices=("Small", "Medium", "Large"), value=chosen))

    recording = recorded(goal("choose {size}", size="Small"), (form("Medium"), 0))
    aim = goal("choose {size}", size="Large")
    assert (await Replay(aim, recording).step(form("Medium"))).option.text == "Large"
    assert (await Replay(aim, recording).step(form("Large"))).option.operation == "finish"
    with pytest.raises(RunEnded):
        await Replay(goal("choose {size}", size="Huge"), recording).act(form("Medium"))


async def test_a_recorded_scroll_is_made_only_while_the_next_control_is_out_of_reach():
    aim, lists = goal("get help"), (Scrollable("list", ("down",), "Topics"),)
    scroll = RecordedStep(operation="scroll", direction="down", label="Topics", tier="scroll")
    (tap,) = recorded(aim, (screen(button("Help")), 0)).goals[0].steps
    recording = Recording(goals=(RecordedGoal(goal=aim.hash, steps=(scroll, tap)),))
    for controls, operation in (((), "scroll"), ((button("Help"),), "tap")):
        assert (await Replay(aim, recording).step(screen(*controls, scrollables=lists))).option.operation == operation


async def test_a_replay_does_not_finish_while_the_app_works_on_its_submit():
    aim, form = goal("save"), screen(button("Save"))
    replay = Replay(aim, recorded(aim, (form, 0)))
    taken = [await replay.step(at) for at in (form, changed(form, busy=True), changed(form, busy=True), form)]
    assert [each.option.operation for each in taken] == ["tap", "wait", "wait", "finish"]
