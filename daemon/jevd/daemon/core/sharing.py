"""Options that are right together share a model's probability, so they are gated together."""

from dataclasses import replace

from jevd.daemon.core.decision import Decision, Question, choice_confidence
from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.option import Option
from jevd.daemon.language.lexicon import phrases, terms
from jevd.protocol.screen import Control


def with_shared_confidence(decision: Decision, question: Question) -> Decision:
    weighed = sorted(decision.probabilities, key=decision.probabilities.__getitem__, reverse=True)
    together = [question.by_key[decision.option]]
    for option in (question.by_key[key] for key in weighed if key in question.by_key and key != decision.option):
        if all(_go_together(each, option) for each in together if each is together[0] or each.operation in EDITS):
            together.append(option)
    if len(together) == 1:
        return decision
    shared = choice_confidence(
        min(1, sum(decision.probabilities.get(each.key, 0) for each in together)), decision.among
    )
    return replace(decision, confidence=max(decision.confidence, shared))


def _go_together(pick: Option, other: Option) -> bool:
    one, two = pick.control, other.control
    if one is None or two is None or one.id == two.id or (one.item, one.zone) != (two.item, two.zone):
        return False
    if pick.operation in EDITS:
        # One text for two fields is a doubt about where it goes.
        are_apart = pick.text is None or pick.text != other.text
        return one.form == two.form and are_apart and _is_unset(pick, one) and _is_unset(other, two)
    if pick.operation != "tap" or other.operation != "tap":
        return False
    if one.href:
        return one.href == two.href and "#" not in one.href and not one.href.startswith("javascript:")
    return one.submits and two.submits and one.form == two.form and _goes_on_from(terms(one.label), terms(two.label))


def _is_unset(option: Option, field: Control) -> bool:
    return option.operation == "select" or (option.operation == "fill" and not field.value)


def _goes_on_from(pick: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """ "Save and add another" does all that "Save" does, and "Save as draft" does not."""
    rest = other[len(pick) :]
    return bool(pick) and other[: len(pick)] == pick and (not rest or phrases("screen_joints").starts(rest))
