"""From a screen to a question, and the writer's text for a field that was picked."""

from collections.abc import Sequence
from dataclasses import replace

import anyio

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.options import Offer, Rules, with_text
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.values import open_fields
from jevd.daemon.core.view import View
from jevd.daemon.runs.approval import Pick
from jevd.daemon.runs.run import Run
from jevd.protocol.events import StepWritten
from jevd.protocol.placeholders import literal
from jevd.protocol.screen import Control

_MANY_CONTROLS = 500

Field = tuple[str, str | None]


def _field(control: Control) -> Field:
    return (name_of(control), control.key)


async def view_of(offer: Offer) -> View:
    """Ranking a huge page takes tenths of a second, for which other runs should not stand still."""

    def work() -> View:
        view = View(offer.question())
        _ = view.screen, view.left_out  # cached from here on
        return view

    return await anyio.to_thread.run_sync(work) if len(offer.screen.controls) > _MANY_CONTROLS else work()


class Questions:
    def __init__(self, run: Run, goal: Goal, rules: Rules) -> None:
        self._run = run
        self._goal = goal
        self._rules = rules
        self._written: dict[Field, str | None] = {}
        self._written_at: str | None = None

    async def view(self, screen: Screen, history: Sequence[Taken]) -> View:
        self._forget_what_is_spent(screen, history)
        run, controls = self._run, screen.controls if self._written else ()
        written = {each.id: text for each in controls if (text := self._written.get(_field(each)))}
        has_writer = run.plan.deciders.writer is not None
        return await view_of(
            Offer(self._goal, screen, self._rules, tuple(history), run.redact, written, run.state.since, has_writer)
        )

    async def with_written_text(self, pick: Pick, question: Question) -> Pick:
        """For a field that was picked with no text. The writer fills the form's other empty fields in the same call."""
        run, writer, field = self._run, self._run.plan.deciders.writer, pick.option.control
        if (
            writer is None
            or pick.option.operation != "fill"
            or pick.option.text is not None
            or not field
            or field.secret
        ):
            return pick
        fields = [field, *(each for each in self._open_fields(question) if each.form == field.form and each != field)]
        run.spent.require_for_a_model(run.plan.budget)
        with run.timing("model") as clock:
            written = await writer.write(question, fields)
        run.spent.add(usage := written.usage)
        self._written_at = question.screen.url
        self._written |= {_field(each): written.texts.get(each.id) for each in fields}
        texts = {name_of(each): written.texts[each.id] for each in fields if each.id in written.texts}
        run.emit(
            StepWritten(
                step=run.step,
                texts=run.redact.data(texts),
                invented=[run.redact(name_of(each)) for each in fields if each.id in written.invented],
                ms=clock.ms,
                model=usage.model,
                tokens=usage.tokens,
                unpriced_tokens=usage.unpriced_tokens,
                cost=usage.cost,
            )
        )
        if (text := written.texts.get(field.id)) is None:
            return pick
        # Where it copied a value, the placeholder is kept, so that a recording follows the value.
        template = next((f"{{{name}}}" for name, each in run.inputs.values.items() if each == text), literal(text))
        return replace(pick, option=with_text(pick.option, template, question))

    def _forget_what_is_spent(self, screen: Screen, history: Sequence[Taken]) -> None:
        """A text is for one use, on one page: the same field in the next record's form needs its own."""
        if screen.url != self._written_at:
            self._written.clear()
        last = history[-1].option if history else None
        if last is None or last.control is None or last.operation != "fill" or last.text is None:
            return
        if self._written.get(field := _field(last.control)) == self._goal.inputs.raw(last.text):
            del self._written[field]

    def _open_fields(self, question: Question) -> list[Control]:
        """The empty fields that nobody has text for and the writer has not seen."""
        offered = {each.control.id for each in question.options if each.operation == "fill" and each.control}
        return [
            control
            for control in open_fields(question.goal, question.screen)
            if control.id in offered and not (control.value or control.secret or _field(control) in self._written)
        ]
