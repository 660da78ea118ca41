"""How any part of a run ends it."""

from jevd.protocol.literals import Verdict
from jevd.protocol.reasons import Reason


class RunEnded(Exception):
    """Ends the run with a verdict other than `passed`. `advice` says what happened and what to do about it."""

    def __init__(self, verdict: Verdict, reason: Reason, advice: str) -> None:
        super().__init__(advice)
        self.verdict = verdict
        self.reason = reason
        self.advice = advice
