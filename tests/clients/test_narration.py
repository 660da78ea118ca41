import pytest
from click import unstyle

from jevd.clients.narration import Narrator
from jevd.protocol.events import RunResumed, StepDecided

SENTENCE = 'Tap the "Report a problem" link in "5198 | Merino Sweater (M) | $96 | Delivered"'


def step_line(columns):
    narrator = Narrator(columns)
    figures = {"confidence": 0.82, "tier": "tap", "floor": 0.35, "top": [], "options": 9, "ms": 12}
    narrator.lines(StepDecided(step=6, option="tap_report_a_problem_5198", by="user", sentence=SENTENCE, **figures))
    [line] = narrator.lines(RunResumed())
    return unstyle(line)


@pytest.mark.parametrize("columns", [80, 100, 120])
def test_a_step_keeps_to_one_line_of_a_terminal(columns):
    line = step_line(columns)
    assert len(line) <= columns
    assert line.split()[:9] == ["6", "tap_report_a_problem_5198", "0.82", "≥", "0.35", "tap", "12", "ms", "[user]"]


@pytest.mark.parametrize("columns", [None, 200])
def test_a_log_or_a_wide_terminal_gets_the_whole_sentence(columns):
    assert step_line(columns).endswith(SENTENCE)
