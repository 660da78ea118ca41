import pytest

from jevd.clients.attach import drawing, typed
from jevd.clients.attach.board import MOST_FINISHED_RUNS, Board
from jevd.clients.attach.story import MOST_ENTRIES, Story
from jevd.clients.errors import BadSetup
from jevd.clients.steps import Decision
from jevd.protocol import events


def decided(step=1, confidence=0.9, **more):
    fields = {"option": "tap_a", "by": "jev", "tier": "tap", "floor": 0.35, "top": [], "options": 3, "ms": 200} | more
    return events.StepDecided(step=step, confidence=confidence, **fields)


def told(*happenings):
    story = Story("r")
    for each in happenings:
        story.take(each)
    return story


def lines_of(story):
    return [line.plain.strip() for entry in story.entries for line in drawing.remark_lines(entry, 200)]


def test_a_restart_voids_the_pause_and_names_its_cause():
    pause = events.RunPaused(step=1, pause=4, option="tap_a", confidence=0.9, tier="tap", floor=0.35, options=[])
    story = told(decided(), pause)
    assert story.offer.pause == 4
    story.take(events.TargetRestarted(cause="hot restart"))
    story.take(events.StepStale(step=1, option="tap_a", cause="the app restarted"))
    assert (story.offer, story.decision.fate) == (None, "dropped")
    assert lines_of(story) == ["restarted: hot restart", "stale: the app restarted"]


def test_a_rebound_step_is_still_done_and_costs_add_up():
    story = told(
        decided(tokens=500, cost=0.001),
        events.StepWritten(step=1, texts={}, ms=300, tokens=100, cost=0.002),
        events.StepStale(step=1, option="tap_a", cause="it moved", rebound=True),
        events.StepActed(step=1, option="tap_a", operation="tap", tier="tap", sentence="", ms=40),
    )
    assert story.decision.fate == "done"
    line = drawing.spent_line(story, 120)
    assert line.plain.endswith("model 500 ms  transport 40 ms  600 tokens  $0.0030") and line.cell_len == 120


@pytest.mark.parametrize(("confidence", "is_past"), [(0, False), (0.69, False), (0.7, True), (1, True)])
@pytest.mark.parametrize("cells", [8, 20])
def test_the_bar_passes_the_post_only_at_the_floor(confidence, is_past, cells):
    bar = drawing.gauge(confidence, cells, "green", 0.7).plain
    assert (("┃━" in bar), len(bar)) == (is_past, cells + 1)


def test_wide_characters_keep_the_columns():
    assert drawing.step_line(Decision(decided(sentence="注文を確定する" * 20), None), 77).cell_len == 77


def test_options_that_would_be_cut_alike_show_their_keys():
    options = [
        events.Ranked(f"tap_add_{name}", 0.5, f'Tap the "Add" button in "{name} | $18"') for name in ("mug", "tent")
    ]
    for width in range(30, 60):
        as_key = drawing.are_cut_alike(options, width)
        mug, tent = (drawing.option_line(None, each, width, as_key=as_key).plain for each in options)
        assert mug != tent and ("tap_add_tent" in tent) == (width < 43)


def test_memory_is_bounded():
    story = told(*(decided(step) for step in range(3 * MOST_ENTRIES)))
    assert (len(story.entries), story.is_cut) == (MOST_ENTRIES, True)

    board = Board()
    for number in range(3 * MOST_FINISHED_RUNS):
        board.take(events.RunQueued(run=f"r{number}", target="app", goals=["go"], decider="local"), keep="r1")
        if number:
            board.take(events.RunFinished(run=f"r{number}", verdict="passed"), keep="r1")
    assert len(board.runs) == MOST_FINISHED_RUNS + 2
    assert (board.runs["r0"].state, board.runs["r1"].state) == ("queued", "passed")
    board.take(events.RunStarted(run="r1", target="app", decider="local"))
    assert board.runs["r1"].state == "passed"


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("  ", {}),
        ("a=1,b = O'Brien, Jr,", {"a": "1", "b": "O'Brien, Jr"}),
        ("Full name=Ada L, url=http://x/?a=1&b=2", {"Full name": "Ada L", "url": "http://x/?a=1&b=2"}),
        ('note=" x, y=2", empty=', {"note": " x, y=2", "empty": ""}),
    ],
)
def test_values_as_users_type_them(text, pairs):
    assert typed.pairs("Values", text) == pairs


@pytest.mark.parametrize("text", ["Ada", "=1", " =1", "a=1 b=2", "a=1, a=2"])
def test_unclear_values_are_refused(text):
    with pytest.raises(BadSetup, match="Values"):
        typed.pairs("Values", text)


def test_a_check_is_text_unless_it_is_json():
    assert typed.checks("{name} was saved") == [{"text": "{name} was saved"}]
    assert typed.checks(' [{"url": "/done"}]') == typed.checks('{"url": "/done"}') == [{"url": "/done"}]
    with pytest.raises(BadSetup, match="JSON"):
        typed.checks("{url: /done}")
