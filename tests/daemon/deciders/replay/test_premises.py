"""What a model went by is recorded with its steps, and a replay holds only while that stands."""

from dataclasses import replace as changed

import pytest

from jevd.daemon.core.decision import Decision
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.options import Offer
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.deciders.replay import record as record_goal
from jevd.protocol.recording import Recording
from jevd.protocol.screen import Text
from tests.daemon.deciders.replay.test_replay import (
    Replay,
    button,
    field,
    goal,
    option_on,
    screen,
    taken_by,
)


def recorded_to_its_end(aim, last, *moves):
    history = []
    for at, place in moves:
        option = option_on(Offer(aim, at).question(), at.controls[place])
        history.append(taken_by(Decision(option.key, "jev", 1, commits=0), option, at))
    ending = Offer(aim, last, history=history).question()
    return Recording(goals=(record_goal(aim, history, [ending], Redactor()),))


@pytest.mark.parametrize(
    ("other", "why"),
    [
        (screen(texts=(Text("Card declined", "error"),)), 'the app now says "Card declined"'),
        (screen(texts=(Text("Really order?", zone="dialog"),)), 'the app now says "Really order?"'),
        (screen(button("Alerts", role="switch", checked=False)), '"Alerts" was left as "☑"'),
        (screen(), '"Alerts", which needed no change, is no longer there'),
    ],
)
async def test_a_model_finished_on_a_screen_and_its_replay_does_not_on_another(other, why):
    aim, first = goal("I need alerts"), screen(button("Onwards"))
    last = screen(button("Alerts", role="switch", checked=True))
    recording = recorded_to_its_end(aim, last, (first, 0))
    same, changed_app = Replay(aim, recording), Replay(aim, recording)
    assert [(await same.step(at)).option.operation for at in (first, last)] == ["tap", "finish"]
    await changed_app.step(first)
    with pytest.raises(RunEnded) as raised:
        await changed_app.step(other)
    assert raised.value.verdict == "drifted" and why in raised.value.advice


async def test_an_error_that_the_model_went_on_after_does_not_stop_its_replay():
    aim, form = goal("try it blank, then give up"), screen(button("Save"), button("Back"))
    refused = changed(form, texts=(Text("2 fields are required", "error"),))
    replay = Replay(aim, recorded_to_its_end(aim, screen(), (form, 0), (refused, 1)))
    now = changed(form, texts=(Text("3 fields are required", "error"),))
    assert [(await replay.step(at)).option.key for at in (form, now, screen())] == ["tap_save", "tap_back", "finish"]


def test_no_premise_holds_a_secret():
    aim, redact = (
        goal("I need the token {token}", secrets={"token": "s3cr3t-t0ken"}),
        Redactor({"token": "s3cr3t-t0ken"}),
    )
    at = screen(field("Token", "s3cr3t-t0ken"), button("Save"), title="Token s3cr3t-t0ken")
    option = option_on(Offer(aim, at).question(), at.controls[1])
    history = [taken_by(Decision(option.key, "jev", 1), option, at)]
    last = changed(at, texts=(Text("s3cr3t-t0ken is taken", "error"),))
    save, finish = record_goal(
        aim, history, [Offer(aim, last, history=history, redact=redact).question()], redact
    ).steps
    assert (save.given.about, save.given.fields) == (("Token {token}",), {"Token": "{token}"})
    assert finish.given.despite == ("{token} is taken",)
