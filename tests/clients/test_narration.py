import pytest
from click import unstyle
from rich.cells import cell_len

from jevd.clients.narration import Narrator
from jevd.protocol.events import StepActed, StepDecided

SENTENCE = 'Tap the "Report a problem" link in "5198 | Merino Sweater (M) | $96 | Delivered"'


def step_line(columns, option="tap_report_a_problem_5198", sentence=SENTENCE):
    narrator = Narrator(columns)
    step = {"step": 6, "option": option, "tier": "tap", "sentence": sentence}
    narrator.lines(StepDecided(**step, by="user", confidence=0.82, floor=0.35, top=[], options=9, ms=5))
    [line] = narrator.lines(StepActed(**step, operation="tap", ms=7))
    return unstyle(line)


@pytest.mark.parametrize("columns", [80, 100, 120])
def test_a_step_keeps_to_one_line_of_a_terminal(columns):
    line = step_line(columns)
    assert len(line) <= columns
    assert line.split()[:9] == ["6", "tap_report_a_problem_5198", "0.82", "≥", "0.35", "tap", "12", "ms", "[user]"]


@pytest.mark.parametrize("columns", [None, 200])
def test_a_log_or_a_wide_terminal_gets_the_whole_sentence(columns):
    assert step_line(columns).endswith(SENTENCE)


def test_chinese_keeps_the_columns_and_the_line():
    line = step_line(100, "tap_立即支付_5198", f'Tap the "{"立即支付" * 10}" button')
    assert 98 <= cell_len(line) <= 100 and line.endswith("…")
    assert cell_len(line.partition("0.82")[0]) == step_line(100).index("0.82")
