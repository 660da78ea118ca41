"""Follows a goal clause by clause."""

import re

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems


class LocalDecider:
    name = "local"

    def asks_model(self, question: Question) -> bool:
        return False

    async def decide(self, question: Question) -> Decision:
        clauses = re.split(r",? (?:and|then) |, ", question.goal.template.rstrip("."))
        place = question.history[-1].decision.progress if question.history else 0
        if place >= len(clauses):
            return Decision("finish", self.name, 1, done=1, progress=place)
        found = re.fullmatch(r"(?i)(?:type (.+) into|click|tap|press|open) (.+)", clauses[place])
        if found:
            text = found[1] and found[1].strip('"')
            for option in question.options:
                fits = option.operation in (("fill",) if text else ("tap", "toggle"))
                if (
                    fits
                    and option.control
                    and stems(question.goal.inputs.raw(found[2])) == stems(name_of(option.control))
                ):
                    return Decision(option.key, self.name, 1, text=text, progress=place + 1)
        advice = f"Cannot follow: {question.goal.inputs.shown(clauses[place])}"
        return Decision("give_up", self.name, 1, progress=place, reason="needs_model", advice=advice)
