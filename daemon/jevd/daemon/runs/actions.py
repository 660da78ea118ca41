"""Carrying out an approved option: at most once, and only while it means what it meant."""

import math
from dataclasses import replace
from itertools import takewhile

import anyio
import msgspec

from jevd.daemon.core.checks import Typed
from jevd.daemon.core.decision import Taken
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.operations import LOOKS, TYPING
from jevd.daemon.core.option import Option, submitted_by
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.search import directions_to, shows
from jevd.daemon.runs.approval import Pick
from jevd.daemon.runs.connections import TargetHandle
from jevd.daemon.runs.run import Run, Stopwatch
from jevd.daemon.targets.target import Action, Done, Outcome, Restarted, Stale, Unknown
from jevd.protocol.errors import Unavailable
from jevd.protocol.events import StepActed
from jevd.protocol.origins import origin_of
from jevd.protocol.placeholders import names_in
from jevd.protocol.screen import Control

_WAIT_SECONDS = 1
_MOST_SCROLLS = 500


class Actions:
    def __init__(self, run: Run, connection: TargetHandle, history: list[Taken]) -> None:
        self._run = run
        self._connection = connection
        self._target = run.targets[connection]
        self._history = history

    async def act(self, pick: Pick, screen: Screen) -> Stale | None:
        """Whatever may have reached the app is in the history and the journal afterwards, however this ends."""
        run, option, clock = self._run, pick.option, Stopwatch()
        run.spent.require(run.plan.budget, "steps")
        if run.state.withheld and pick.gated.tier == "submit" and not self._repeats_the_last(option):
            advice = f"An earlier step did not arrive in full: {run.state.withheld}. So nothing was submitted after it."
            raise RunEnded("stopped", "stale", f"{advice} Run it again.")
        if pick.gated.tier == "submit" and (field := _reverted(self._history, screen, run.inputs)):
            raise self._refusal(f'the field "{name_of(field)}" went back to its old text')
        action, warning = self._action(pick, screen), self._hide_what_is_typed(option)
        if pick.gated.tier == "submit":
            await self._store_intent()
        if run.lease is not None and (option.operation not in LOOKS or pick.gated.tier == "submit"):
            with run.clock_stopped():
                await run.lease.before_action()
        outcome: Outcome | None = Unknown("the run ended while it was under way")
        try:
            outcome = await self._send(action)
        except Restarted as restarted:
            outcome = Unknown("the app restarted while it was under way") if restarted.sent else None
            raise
        except RunEnded as ended:
            if ended.reason == "unsupported" and option.operation in LOOKS:
                outcome = None  # it was refused, and so not sent
            raise
        finally:
            if isinstance(outcome, Done | Unknown):
                self._record(pick, screen, outcome, warning, clock.ms)
        if isinstance(outcome, Stale) and outcome.lost_its_text:
            raise self._refusal(outcome.cause)
        return outcome if isinstance(outcome, Stale) else None

    def _refusal(self, cause: str) -> RunEnded:
        advice = f"Nothing was submitted, as {self._run.redact(cause)}. Check the format that it takes."
        return RunEnded("stopped", "value_refused", advice)

    def _repeats_the_last(self, option: Option) -> bool:
        return bool(self._history) and self._history[-1].option.meaning == option.meaning

    def _action(self, pick: Pick, screen: Screen) -> Action:
        option, inputs = pick.option, self._run.inputs
        control = option.control
        file = inputs.file(option.text or "") if option.operation in ("upload", "drop_file") else None
        unknown = [name for name in names_in(option.text or "") if name not in inputs.names]
        name = self._run.redact(name_of(control)) if control else "the list"
        if option.operation == "upload" and file is None:
            raise RunEnded("stopped", "value_missing", f'There is no file for "{name}". Pass one with --file.')
        if option.operation in (*TYPING, "search") and (option.text is None or unknown):
            how = "--secret NAME=ENV_NAME" if control and control.secret else "--value NAME=TEXT"
            advice = f'There is no text for "{name}". Put it in the goal, or pass {how} with the field\'s name as NAME.'
            raise RunEnded("stopped", "value_missing", advice)
        return Action(
            option.operation,
            screen,
            control,
            text=None if option.text is None else inputs.raw(option.text),
            file=file,
            direction=option.direction,
            scrollable=option.scrollable,
            to=option.to and screen.part_for(option.to),
            fields=screen.fields_beside(control) if control and pick.gated.tier == "submit" else (),
        )

    def _hide_what_is_typed(self, option: Option) -> str | None:
        """Returns a warning for a password that was not given as a secret."""
        if option.operation not in (*TYPING, "select") or option.text is None or option.control is None:
            return None
        run, inputs = self._run, self._run.inputs
        text = inputs.raw(option.text)
        run.state.typed.add(Typed(option.control, text))
        secrets = {name: inputs.secrets[name] for name in names_in(option.text) if name in inputs.secrets}
        is_exposed = bool(text and not secrets and option.control.secret)
        if is_exposed:
            secrets = {"hidden": text}
        for secret in secrets.values():
            run.redact.typing(secret)
            self._connection.remember(run.redact)
        return "This password was not given as a secret, so it is hidden only from here on." if is_exposed else None

    async def _store_intent(self) -> None:
        """After a crash the journal must show every submit that may have been sent."""
        try:
            await self._run.journal.flush()
        except Unavailable as error:
            raise RunEnded("error", "journal_unavailable", f"{error.message} The submit was not sent.") from None

    async def _send(self, action: Action) -> Outcome:
        if action.operation == "wait":
            return await self._wait(action.screen)
        if action.operation == "search" and "search" not in self._target.operations:
            return await self._search(action)
        with self._run.timing("transport"):
            return await self._target.act(action)

    def _record(self, pick: Pick, screen: Screen, outcome: Done | Unknown, warning: str | None, ms: float) -> None:
        run, option, certain = self._run, pick.option, isinstance(outcome, Done)
        if certain and self._repeats_the_last(option) and not self._history[-1].certain:
            run.state.withheld = None
        self._history.append(Taken(option, pick.decision, pick.gated.tier, screen, certain=certain))
        run.spent.steps += 1
        if option.operation == "reload" and certain and origin_of(screen.url or ""):
            run.state.typed = {replace(each, is_reloaded=True) for each in run.state.typed}
        if option.operation not in LOOKS:
            run.state.glimpses[self._connection] = [screen]
        run.state.has_submitted |= pick.gated.tier == "submit"
        if run.state.watch is not None:
            run.state.watch.acted = True
        if isinstance(outcome, Unknown) and outcome.is_withheld:
            run.state.withheld = outcome.cause
        note = outcome.note if isinstance(outcome, Done) else outcome.cause
        run.emit(
            StepActed(
                step=run.step,
                option=option.key,
                operation=option.operation,
                tier=pick.gated.tier,
                sentence=option.sentence,
                fate="done" if certain else "unknown",
                note=run.redact(note) if note else warning,
                ms=ms,
                control=option.control.id if option.control else None,
                exposed_password=warning is not None,
            )
        )
        if certain:
            run.step, run.pending_option = run.step + 1, None

    async def _wait(self, before: Screen) -> Done:
        deadline = self._run.deadline_in(_WAIT_SECONDS)
        while anyio.current_time() < deadline:
            with self._run.timing("app"):
                await anyio.sleep(0.05)
            if _layout(await self._run.observe(self._connection)) != _layout(before):
                break
        return Done()

    async def _search(self, action: Action) -> Done:
        """Scrolls a lazy list to each of its ends, until the text is among what it has built."""
        assert action.text is not None and action.scrollable is not None
        screen, scrolls, deadline = action.screen, 0, self._run.deadline_in(math.inf)
        for direction in directions_to(screen, action.text):
            if direction not in action.scrollable.more and _is_built_alike(screen, action.screen):
                continue  # it began at that end, and scrolling has built nothing
            while scrolls < _MOST_SCROLLS and anyio.current_time() < deadline:
                if shows(screen, action.text):
                    return Done()
                scrollable = next((each for each in screen.scrollables if each.id == action.scrollable.id), None)
                if scrollable is None or direction not in scrollable.more:
                    break
                outcome = await self._send(
                    replace(
                        action, operation="scroll", screen=screen, text=None, direction=direction, scrollable=scrollable
                    )
                )
                await self._run.settle(self._connection)
                before, screen, scrolls = screen, await self._run.observe(self._connection), scrolls + 1
                is_stuck = scrollable in screen.scrollables and _layout(screen) == _layout(before)
                if is_stuck and not isinstance(outcome, Stale):
                    break
        return Done(f"not found in {scrolls} scrolls")


def rebind(pick: Pick, before: Screen, options: tuple[Option, ...], now: Screen) -> Pick | None:
    """The same pick on a later screen, if exactly one option there means the same."""

    def bare(option: Option) -> object:
        # A decider's own text is not among the options, which offer the bare field.
        return msgspec.structs.replace(option, text=None).meaning if pick.decision.text is not None else option.meaning

    same = {(each.control and each.control.id, each.to): each for each in options if bare(each) == bare(pick.option)}
    if len(same) != 1:
        return None
    (option,) = same.values()
    if pick.gated.tier == "submit" and submitted_by(pick.option, before) != submitted_by(option, now):
        return None
    return replace(
        pick,
        option=msgspec.structs.replace(pick.option, control=option.control, scrollable=option.scrollable, to=option.to),
    )


def _reverted(history: list[Taken], screen: Screen, inputs: Inputs) -> Control | None:
    """A picker that cannot read its text puts the old one back, but only when it loses the focus."""

    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold())).strip("0")

    edits = takewhile(lambda each: each.option.operation == "fill", reversed(history))
    last = {each.option.control.id: each.option for each in reversed(list(edits)) if each.option.control}
    for field in (each for each in screen.controls if each.id in last and not each.secret):
        before, typed = last[field.id].control, inputs.raw(last[field.id].text or "")
        if before is None or before.value != field.value or bare(typed) in bare(field.value or ""):
            continue
        # An empty picker may have made a tag of the text.
        shown = (*(each.text for each in screen.texts), *(each.label for each in screen.controls))
        if field.value or (field.expanded is not None and not any(bare(typed)[:3] in bare(each) for each in shown)):
            return field
    return None


def _is_built_alike(one: Screen, other: Screen) -> bool:
    return [each.text for each in one.texts] == [each.text for each in other.texts]


def _layout(screen: Screen) -> object:
    """What a wait is for. A ticker changes texts and labels, but not this."""
    controls = [(each.id, each.enabled, each.covered) for each in screen.controls]
    return (screen.url, screen.busy, len(screen.texts), controls)
