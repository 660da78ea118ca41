"""A goal's steps in a stored recording, in the terms of the run in hand."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from jevd.daemon.core.goal import Goal, hash_of, renumbered
from jevd.daemon.language.text import squeeze
from jevd.protocol.placeholders import PLACEHOLDER, literal
from jevd.protocol.recording import RecordedGoal, RecordedStep, Recording, Span


@dataclass(frozen=True)
class Stored:
    as_written: RecordedGoal
    steps: tuple[RecordedStep, ...]


def stored_for(goal: Goal, recording: Recording) -> Stored | None:
    """A goal keeps its steps when others are added before it."""
    hashes = (goal.hash, goal.in_version_1 and hash_of(goal.in_version_1.template))
    same = [(place, each) for place, each in enumerate(recording.goals, 1) if each.goal in hashes]
    if not same:
        return None
    found = min(same, key=lambda each: abs(each[0] - goal.number))[1]
    if found.goal != goal.hash:
        return Stored(found, tuple(_from_version_1(each, goal) for each in found.steps))
    return Stored(found, tuple(with_passwords_of(each, goal, 1, goal.number) for each in found.steps))


def with_passwords_of(step: RecordedStep, goal: Goal, old: int, new: int) -> RecordedStep:
    """A recording names a goal's passwords as if that goal were the first."""
    has_its_own = renumbered(goal.template, goal.number, 0) != goal.template
    return _with_texts(step, lambda text: renumbered(text, old, new)) if has_its_own and old != new else step


def _from_version_1(step: RecordedStep, goal: Goal) -> RecordedStep:
    """That version found other passwords, and named them by the goal's place."""
    former = goal.in_version_1
    assert former is not None
    names = {secret: f"{{{name}}}" for name, secret in goal.inputs.secrets.items()}

    def renamed(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: _name_now(former.secrets.get(found["name"]), found[0], names), text)

    if step.text_in_goal is not None:
        step = replace(
            step, text=squeeze(former.template)[step.text_in_goal.start : step.text_in_goal.end], text_in_goal=None
        )
        typed = names.get(goal.inputs.raw(step.text or ""), step.text or "")
    elif step.text is not None and PLACEHOLDER.fullmatch(step.text) and step.text[1:-1] in former.secrets:
        typed = renamed(step.text)
    else:
        return _with_texts(step, renamed)
    step = _with_texts(replace(step, text=None), renamed)
    start = squeeze(goal.template).find(typed)
    is_a_secret = typed in names.values()
    return (
        replace(step, text=typed)
        if is_a_secret or start < 0
        else replace(step, text_in_goal=Span(start, start + len(typed)))
    )


def _name_now(secret: str | None, placeholder: str, names: dict[str, str]) -> str:
    return placeholder if secret is None else names.get(secret, literal(secret))


def _with_texts(step: RecordedStep, change: Callable[[str], str]) -> RecordedStep:
    texts = {
        name: text and change(text) for name in ("label", "key", "section", "text") for text in [getattr(step, name)]
    }
    if step.to:
        step = replace(step, to=_with_texts(step.to, change))
    if given := step.given:
        fields = {change(name): change(state) for name, state in given.fields.items()}
        about, despite = (tuple(map(change, each)) for each in (given.about, given.despite))
        step = replace(step, given=replace(given, about=about, fields=fields, despite=despite))
    return replace(step, row=tuple(map(change, step.row)), **texts)
