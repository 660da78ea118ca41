"""From a step that a run took to the recording of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from jevd.daemon.core.decision import Decision, Taken
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.recording.fit import find, label_of, namesakes
from jevd.daemon.core.recording.naming import Naming
from jevd.daemon.core.recording.templates import ANY_NUMBER, Templater
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import HIDDEN, Redactor
from jevd.daemon.language.text import squeeze
from jevd.protocol.placeholders import PLACEHOLDER
from jevd.protocol.recording import Place, RecordedStep, Span
from jevd.protocol.screen import Control

# Counters, hashes, and the ids of React, Radix, Angular and the like.
_GENERATED_KEY = re.compile(r"\d\d|[-_:.\[]\d|\d[a-z]+\d|^\d|[:«»#]|(?:^|-)_r_|[-_][a-f]{6,}$", re.IGNORECASE)
_LONGEST_CELL = 120


@dataclass(frozen=True)
class Replayed(Decision):
    """A decision read from a recording. It comes back in the history, which is how replay knows its place."""

    settled: frozenset[int] = frozenset()  # the recorded steps that are behind us once this is acted on
    steps: tuple[RecordedStep, ...] = ()  # what to record for it: the steps passed over, then its own


class Recorder:
    """Writes down the steps of one goal."""

    def __init__(self, goal: Goal, redact: Redactor) -> None:
        self._goal = goal
        self._templates = Templater(goal, redact)
        self._naming = Naming(goal)

    def step(self, taken: Taken) -> RecordedStep:
        option, control = taken.option, taken.option.control
        step = RecordedStep(
            operation=option.operation,
            direction=option.direction,
            tier=taken.tier,
            at=taken.decision.at or self._goal.span,
            completes=taken.decision.completes,
        )
        if option.text is not None:
            step = self._with_text(step, option.text, hidden=bool(control and control.secret))
        if option.scrollable:
            step = replace(step, label=self._templates.loose(option.scrollable.label) or None)
        if option.to:
            bare = RecordedStep(operation=step.operation, tier=step.tier, at=step.at)
            step = replace(step, to=self.aimed(bare, option.to, taken.screen.with_texts))
        if control is None:
            return step
        if option.operation == "toggle":
            step = replace(step, checked=not control.checked)
        if option.operation == "tap" and control.expanded is not None and control.role != "textfield":
            step = replace(step, expanded=not control.expanded)
        return self.aimed(step, control, taken.screen)

    def aimed(self, step: RecordedStep, control: Control, screen: Screen) -> RecordedStep:
        """The step with as little about the control as finds it again, and all that the goal names."""
        step = replace(
            step,
            role=control.role,
            label=self._templates.loose(label_of(control)) or None,
            key=self.key_of(control),
            row=self._named_cells(control, screen),
            zone=control.zone if control.zone == "dialog" else None,
        )
        if step.key and not step.row and not self._templates.has_named_part(label_of(control)):
            step = replace(step, needs_key=not step.label or self._templates.has_named_part(control.key or ""))
        inputs = self._goal.inputs
        rivals = namesakes(step, screen.controls, inputs)
        for change in self._distinctions(step, control):
            if len(rivals) < 2 or self._is_found_without_key(step, control, screen):
                return step
            narrower = replace(step, **(change if "row" not in change else {"row": (*step.row, change["row"])}))
            fewer = namesakes(narrower, rivals, inputs)
            if len(fewer) < len(rivals) and control in fewer:
                step, rivals = narrower, fewer
        if len(rivals) > 1 and control in rivals and not self._is_found_without_key(step, control, screen):
            step = replace(step, place=Place(rivals.index(control) + 1, len(rivals)))
        return step

    def key_of(self, control: Control) -> str | None:
        """The control's key, unless it looks generated."""
        if not control.key:
            return None
        key = self._templates.exact(control.key)
        named = self._naming.parts(control.key)
        rest = re.sub(r"\d+", lambda digits: "n" if digits[0] in named else digits[0], PLACEHOLDER.sub("n", key))
        return None if _GENERATED_KEY.search(rest) else key

    def _is_found_without_key(self, step: RecordedStep, control: Control, screen: Screen) -> bool:
        found = find(step if step.needs_key else replace(step, key=None), screen, self._goal.inputs)
        return found is not None and (found is control or (found.href is not None and found.href == control.href))

    def _distinctions(self, step: RecordedStep, control: Control) -> Iterator[Mapping[str, object]]:
        """What could tell the control from its namesakes, the most lasting first."""
        loose, exact = self._templates.loose, self._templates.exact
        cells = [cell for cell in control.row if cell != control.label]
        lasting = [cell for cell in cells if ANY_NUMBER not in loose(cell) and len(cell) <= _LONGEST_CELL]
        yield from ({"row": loose(cell)} for cell in lasting)
        if control.zone:
            yield {"zone": control.zone}
        if control.section:
            yield {"section": loose(control.section)}
        yield from ({"row": loose(cell)} for cell in cells if cell not in lasting)
        if step.key:
            yield {"needs_key": True}
        yield {"label": exact(label_of(control)) or None}
        yield from ({"row": exact(cell)} for cell in cells)
        if control.section:
            yield {"section": exact(control.section)}

    def _named_cells(self, control: Control, screen: Screen) -> tuple[str, ...]:
        """The cell by which the goal means this record. It is kept even where the record is the only one."""
        templates = self._templates
        if templates.has_named_part(label_of(control)):
            return ()
        others = [each for each in screen.controls if each is not control]
        fields = [each for each in others if each.value is not None]
        captions = {each.label for each in others if each.role == "button" or each.row != control.row}
        captions |= {each.label for each in fields}
        cells = [cell for cell in control.row if cell != control.label and len(cell) <= _LONGEST_CELL]
        named = [cell for cell in cells if templates.has_named_part(cell)]
        # The words of a dialog or a form are wording, which a goal shares without meaning a record.
        is_form = any(each.label in control.row for each in fields)
        if not named and control.zone != "dialog":
            own = set(self._naming.parts(label_of(control)))
            cells = [cell for cell in cells if cell not in captions and set(self._naming.parts(cell)) - own]
            named = [cell for cell in cells if templates.names(cell)] or ([] if is_form else cells)
        return (templates.loose(min(named, key=len)),) if named else ()

    def _with_text(self, step: RecordedStep, template: str, *, hidden: bool) -> RecordedStep:
        text = self._templates.typed(template)
        if HIDDEN not in text and not (hidden and PLACEHOLDER.sub(lambda found: found["escaped"] or "", text)):
            return replace(step, text=text)
        # Text for a password field that is no secret of the run's. If a writer made it up, it is not kept at all.
        start = squeeze(self._goal.template).find(template)
        return replace(step, text_in_goal=Span(start, start + len(template)) if start >= 0 else None)
