import re
from pathlib import Path
from typing import get_args

from jevd.protocol.literals import EXIT_CODES
from jevd.protocol.reasons import Reason

VERDICTS, _, REASONS = (Path(__file__).parents[2] / "docs/verdicts.md").read_text().partition("## Reasons")


def test_the_docs_list_each_reason_once():
    first_cells = re.findall(r"^\| (`.*?) \|", REASONS, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", " ".join(first_cells))) == sorted(get_args(Reason))


def test_the_docs_give_each_verdict_its_exit_code():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", VERDICTS, re.MULTILINE)
    assert {verdict: int(code) for verdict, code in rows} == EXIT_CODES
