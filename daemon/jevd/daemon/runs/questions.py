"""From a screen to a question, with the writer's text for a form that is new."""

from collections.abc import Sequence

import anyio

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.options import Offer, Rules
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.values import open_fields as unplaced_fields
from jevd.daemon.core.view import View
from jevd.daemon.deciders.decider import Decider
from jevd.daemon.runs.run import Run
from jevd.protocol.events import StepWritten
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
    def __init__(self, run: Run, goal: Goal, rules: Rules, decider: Decider) -> None:
        self._run = run
        self._goal = goal
        self._rules = rules
        self._decider = decider
        self._written: dict[Field, str | None] = {}

    async def view(self, screen: Screen, history: Sequence[Taken]) -> View:
        controls = screen.controls if self._written else ()
        written = {each.id: text for each in controls if (text := self._written.get(_field(each)))}
        return await view_of(
            Offer(self._goal, screen, self._rules, tuple(history), self._run.redact, written, self._run.state.since)
        )

    def open_fields(self, question: Question) -> list[Control]:
        """The empty fields that nobody has text for and the writer has not seen. It is never asked for a password."""
        if self._run.plan.deciders.writer is None or not self._decider.asks_model(question):
            return []
        offered = {each.control.id for each in question.options if each.operation == "fill" and each.control}
        return [
            control
            for control in unplaced_fields(question.goal, question.screen)
            if control.id in offered and not (control.value or control.secret or _field(control) in self._written)
        ]

    async def with_written_text(self, view: View) -> View:
        question = view.question
        run, writer, fields = self._run, self._run.plan.deciders.writer, self.open_fields(question)
        if writer is None or not fields:
            return view
        run.spent.require(run.plan.budget, "cost")
        with run.timing("model") as clock:
            written = await writer.write(question, fields)
        run.spent.add(written.usage)
        self._written |= {_field(each): written.texts.get(each.id) for each in fields}
        texts = {name_of(each): written.texts[each.id] for each in fields if written.texts.get(each.id)}
        usage = written.usage
        run.emit(
            StepWritten(
                step=run.step,
                texts=run.redact.data(texts),
                ms=clock.ms,
                model=usage.model,
                tokens=usage.tokens,
                cost=usage.cost,
            )
        )
        return await self.view(question.screen, question.history)
