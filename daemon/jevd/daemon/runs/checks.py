"""Watches the checks that end a stretch of goals, so as to know at the end whether they hold and what they prove."""

import json
import math
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

import anyio
import msgspec
from jmespath.exceptions import JMESPathError
from msgspec.structs import replace

from jevd.daemon.core.checks import Typed
from jevd.daemon.core.data_checks import compile_path, decoded, is_number, map_strings, same_json, strings_in
from jevd.daemon.core.decision import Taken
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.proof import Evidence, is_input
from jevd.daemon.core.readings import Reading
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.commands import Verify
from jevd.daemon.language.meanings import means
from jevd.daemon.language.text import shorten
from jevd.daemon.runs.backend import Backend, BackendFault, SignedOut
from jevd.daemon.runs.data import cookies_for, data_of
from jevd.daemon.runs.run import Run, Stopwatch
from jevd.daemon.runs.sight import Sight
from jevd.daemon.targets.target import Unreadable
from jevd.protocol.checks import COUNTS, STATES, Check
from jevd.protocol.events import AppError, CheckEvaluated
from jevd.protocol.placeholders import names_in

_UNDO_SECONDS = 15
_SENDING_SECONDS = 0.6  # a notice slides away first
_MOST_ACTUAL_CHARACTERS = 2000
_CREDENTIAL = re.compile("auth|cookie|token|key|secret|session", re.IGNORECASE)
_UNREAD = Reading(False, None)


@dataclass(frozen=True)
class Start:
    """What a check of data found before the actions, or why it found nothing."""

    cookies: str | None = field(repr=False)  # with which it asked; None once it may not start anew
    found: Any


@dataclass
class Watched:
    verify: Verify
    said: str | None = None  # the sentence, for a check that is one
    closes: bool = False  # no step of its goal comes after it
    is_condition: bool = False  # it asks how the screen is now, and gives no verdict
    was_false: bool = False
    evidence: Evidence = field(default_factory=Evidence)
    start: Start | None = None
    reading: Reading = _UNREAD

    @property
    def check(self) -> Check:
        return self.verify.check

    @property
    def could_have_failed(self) -> bool:
        return self.evidence.is_about_the_steps or (self.was_false and self.evidence.stands(self.check))


@dataclass
class Watch:
    """The checks of the goal at `index`, from the end of the previous checks on."""

    index: int
    watched: list[Watched]
    closing: dict[Verify, Watched] = field(default_factory=dict)  # the sentences that end that goal
    acted: bool = False

    @property
    def all(self) -> list[Watched]:
        return [*self.closing.values(), *self.watched]


class Checker:
    def __init__(self, run: Run, watch: Watch, backend: Backend) -> None:
        self._run = run
        self._watch = watch
        self._backend = backend
        self.connection = run.plan.goals[watch.index].connection
        self.sight = Sight(run, self.connection)

    @property
    def _inputs(self) -> Inputs:
        return self._run.inputs

    def _awaits_a_value(self, check: Check) -> bool:
        """One that is yet to be remembered. A script is no template."""
        texts = strings_in(msgspec.to_builtins(check) | {"script": ""})
        return not self._inputs.names.issuperset(name for each in texts for name in names_in(each))

    async def begin(self) -> None:
        """Reads the checks that are not on the screen: once, with no retry or reload."""
        for watched in self._watch.watched:
            if not (watched.check.on_screen or self._awaits_a_value(watched.check)):
                await self._begin(watched, await cookies_for(self._run, self.connection, watched.check))

    async def _begin(self, watched: Watched, cookies: str) -> None:
        found = await self._found(watched.check, cookies)
        watched.start = Start(cookies, found)
        if watched.check.changes_by is not None and not isinstance(found, SignedOut):
            _baseline(watched)
        is_unread = isinstance(found, Unreadable)
        watched.was_false = not (isinstance(found, BackendFault) if is_unread else self._judge(watched, found).holds)

    async def before_action(self) -> None:
        """What a sign-in lets a check see was there before. So it starts anew, unless its old view has changed too."""
        for watched in self._watch.watched:
            if (start := watched.start) is None or start.cookies is None:
                continue
            cookies = await cookies_for(self._run, self.connection, watched.check)
            if cookies == start.cookies:
                continue
            again = await self._found(watched.check, start.cookies)
            if type(again) is type(start.found) and (isinstance(again, Unreadable) or again == start.found):
                await self._begin(watched, cookies)
            else:
                watched.start = Start(None, start.found)

    async def _found(self, check: Check, cookies: str) -> Any:
        try:
            return await self._data(check, cookies)
        except Unreadable as error:
            return error

    def see(self, screen: Screen, after: Taken | None = None) -> None:
        for watched in self._watch.all:
            if watched.check.on_screen and not self._awaits_a_value(watched.check):
                holds = self.sight.read(watched.verify, screen, self._run.state.typed).holds
                watched.was_false |= not holds
                watched.evidence.note(screen, holds=holds, after=after)

    async def before_submit(self, history: Sequence[Taken]) -> None:
        """A script or an app's state that holds after input alone says nothing about the submit."""
        if not history or not is_input(history[-1]) or any(each.tier == "submit" for each in history):
            return
        for watched in self._watch.watched:
            check = watched.check
            if check.kind in ("script", "state") and watched.was_false and not self._awaits_a_value(check):
                with suppress(Unreadable):
                    watched.evidence.is_own_doing = self._judge(watched, await self._data(check)).holds

    async def screens(self, seconds: float) -> AsyncIterator[Screen]:
        """One look after another, until the time is up."""
        deadline = anyio.current_time() + seconds
        while True:
            yield await self._run.observe(self.connection)
            if anyio.current_time() >= deadline:
                return
            with self._run.timing("app"):
                await anyio.sleep(0.1)

    async def verify_now(self, group: list[Watched], seconds: float | None) -> list[CheckEvaluated]:
        clock = Stopwatch()
        await self._retry(group, reloading=False, seconds=seconds)
        return [self._evaluated(each, clock.ms) for each in group]

    async def verify(self) -> list[CheckEvaluated]:
        """Retries until all hold together or the deadline passes. Those after a reload come last."""
        clock = Stopwatch()
        before = [each for each in self._watch.watched if not each.check.after_reload]
        after = [each for each in self._watch.watched if each.check.after_reload]
        await self._retry(before, reloading=False)
        if after and all(each.reading.holds for each in before):
            await self._retry(after, reloading=True)
            before = self._watch.watched
        return [self._evaluated(each, clock.ms) for each in before]

    async def require_a_screen(self) -> None:
        """Checks of data can hold while the user is left with nothing."""
        run = self._run
        seen = run.state.glimpses.get(self.connection, ())
        if len(seen) < 2 or seen[0].is_blank or not seen[-1].is_blank:
            return
        async for screen in self.screens(run.deadline_in(run.plan.check_seconds) - anyio.current_time()):
            if not screen.is_blank:
                return
        run.notice(self.connection, AppError(target=self.connection.name, message="a blank screen", breaks=True))

    async def await_a_held_write(self) -> None:
        """An app that offers Undo may send its write only when that offer ends, and only then can it be refused."""
        run = self._run
        seen = run.state.glimpses.get(self.connection, ())
        if len(seen) < 2 or seen[-1].wrote or not (offers := _offers_to_undo(seen[-1]) - _offers_to_undo(seen[0])):
            return
        async for screen in self.screens(run.deadline_in(_UNDO_SECONDS) - anyio.current_time()):
            if screen.wrote or offers.isdisjoint(_offers_to_undo(screen)):
                break
        async for screen in self.screens(_SENDING_SECONDS):
            if screen.wrote:
                break
        async for screen in self.screens(run.deadline_in(run.plan.check_seconds) - anyio.current_time()):
            if not screen.busy:
                break
        if screen.was_refused:
            refusal = "the write that it had held back for Undo was refused"
            run.notice(self.connection, AppError(target=self.connection.name, message=refusal, breaks=True))

    async def _retry(self, group: list[Watched], *, reloading: bool, seconds: float | None = None) -> None:
        run, delay = self._run, 0.25 if reloading else 0.02
        deadline = run.deadline_in(run.plan.check_seconds if seconds is None else seconds)
        while group:
            if reloading:
                with run.timing("app"):
                    await run.targets[self.connection].refresh()
                run.state.generations.pop(self.connection, None)  # a restart that was asked for
                await run.settle(self.connection)
            await self._read(group, typed=set() if reloading else run.state.typed)
            left = deadline - anyio.current_time()
            if all(each.reading.holds for each in group) or left <= 0:
                return
            with run.timing("app"):
                await anyio.sleep(min(delay, left))
            delay = min(delay * 2, 1 if reloading else 0.25)

    async def _read(self, group: list[Watched], typed: set[Typed]) -> None:
        on_screen = [each for each in group if each.check.on_screen]
        screen = await self._run.observe(self.connection) if on_screen else Screen()
        for watched in on_screen:
            self._read_screen(watched, await self.sight.in_full(watched.verify, screen), typed)
        for watched in (each for each in group if not each.check.on_screen):
            try:
                watched.reading = self._judge(watched, await self._data(watched.check))
            except Unreadable as error:
                watched.reading = Reading(False, self._run.redact(str(error)))
                continue
            if not watched.reading.holds and not watched.check.after_reload:
                watched.was_false, watched.evidence.is_own_doing = True, False
        for watched in on_screen:
            if all(each.reading.holds for each in group) and not watched.is_condition:
                watched.reading = await self.sight.search(watched.verify, screen, watched.reading) or watched.reading
        self._run.require_same_app(self.connection)
        self._run.require_unbroken()

    def _read_screen(self, watched: Watched, screen: Screen, typed: set[Typed]) -> None:
        verify = watched.verify
        reading = watched.reading = self.sight.read(verify, screen, typed, explains=True)
        # What a reload has not drawn yet is no evidence of how things stood before the run.
        if reading.holds or not verify.check.after_reload:
            watched.was_false |= not reading.holds
            watched.evidence.note(screen, holds=reading.holds)
        if watched.is_condition:
            return
        if reading.holds:
            watched.reading = self.sight.doubt(verify, screen, reading) or reading
            watched.evidence.is_about_the_steps = self.sight.is_about(watched.evidence.steps, verify, screen)
        elif not verify.check.after_reload:
            watched.reading = (
                self.sight.in_passing(verify, screen) or self.sight.below_the_fold(verify, screen) or reading
            )

    async def _data(self, check: Check, cookies: str | None = None) -> Any:
        with self._run.timing("transport"):
            data = await data_of(self._run, self.connection, self._backend, check, cookies)
        try:
            if check.path is None:
                return data
            path = compile_path(check.path, self._inputs)
            found = path.search(data)
            # An extension may give a field as JSON in a string.
            return path.search(map_strings(data, decoded)) if found is None and check.kind == "state" else found
        except (JMESPathError, TypeError) as error:
            raise Unreadable(
                f"the path does not fit the answer: {shorten(self._run.redact(str(error)), 300)}"
            ) from None

    def _judge(self, watched: Watched, found: Any) -> Reading:
        check, actual = watched.check, self._run.redact.data(found)
        if len(text := json.dumps(actual, ensure_ascii=False)) > _MOST_ACTUAL_CHARACTERS:
            actual = shorten(text, _MOST_ACTUAL_CHARACTERS)
        if check.changes_by is None:
            return Reading(same_json(found, map_strings(check.equals, self._inputs.raw)), actual)
        wanted = _baseline(watched) + check.changes_by
        return Reading(is_number(found) and math.isclose(found, wanted, rel_tol=0, abs_tol=1e-9), actual)

    def _evaluated(self, watched: Watched, ms: float) -> CheckEvaluated:
        check = shown_check(watched.check, self._run)
        if check.changes_by is not None:
            expected: Any = _baseline(watched) + check.changes_by
        else:
            expected = _expected(check)
        return CheckEvaluated(
            goal=self._watch.index + 1,
            check=check,
            holds=watched.reading.holds,
            proves=watched.reading.holds and watched.could_have_failed,
            expected=expected,
            actual=watched.reading.actual,
            ms=ms,
            said=watched.said,
        )


def _offers_to_undo(screen: Screen) -> set[str]:
    """Those of a notice. An editor's own Undo stays."""
    notices = [each.text for each in screen.texts if each.kind in ("status", "error") or each.zone == "snackbar"]
    offers = (each for each in screen.controls if means(each.label, "undoing"))
    return {each.id for each in offers if each.zone == "snackbar" or any(each.label in it for it in notices)}


def _baseline(watched: Watched) -> float:
    found = watched.start and watched.start.found
    if not is_number(found):
        fix = "" if isinstance(found, SignedOut) else " Make its path a count, such as length(items)."
        said = f"the `{watched.check.kind}` check gave {shorten(str(found), 200)}.{fix}"
        raise RunEnded("error", "check_unreadable", f"`changes_by` needs a number to start from, and {said}")
    return cast(float, found)


def _expected(check: Check) -> Any:
    if not check.on_screen:
        return check.equals
    names = ("value", *STATES, *COUNTS, "sorted", "contains")
    asked = {name: value for name in names if (value := getattr(check, name)) is not None}
    plain = {"control": {"label": check.control}, "no_text": "not shown", "order": check.order and list(check.order)}
    expected = check.value if check.kind == "label" else asked or plain.get(check.kind, check.subject)
    return {"not": expected} if check.negated else expected


def failure(run: Run, broken: CheckEvaluated, remark: str = "") -> RunEnded:
    def quoted(value: object) -> str:
        return shorten(json.dumps(value, ensure_ascii=False), 200)

    check = broken.check
    about = f"{check.kind} {quoted(check.path or check.subject)}{' after a reload' if check.after_reload else ''}"
    found = f"expected {quoted(broken.expected)}, found {quoted(broken.actual)}"
    found = broken.actual if check.kind in ("text", "download") and isinstance(broken.actual, str) else found
    if check.kind == "state" and check.path and broken.actual is None:
        found += " (to see what the reply holds, leave `path` out)"
    what = (
        f"In goal {broken.goal}, `{broken.said}`"
        if broken.said
        else f"Goal {broken.goal} finished, but the check {about}"
    )
    if run.state.withheld:
        advice = f"{what} does not hold, which says nothing about the app: {run.state.withheld}. Run it again."
        return RunEnded("stopped", "stale", advice)
    advice = f"{what} does not hold: {found}. Fix the app, or the check if it asks for the wrong thing. {remark}"
    return RunEnded("failed", "check_failed", advice.strip())


def shown_check(check: Check, run: Run) -> Check:
    """With its values in place, and no secret."""
    shown = map_strings(msgspec.to_builtins(check), run.inputs.shown)
    return written_check(replace(msgspec.convert(shown, Check), script=check.script, headers=check.headers), run)


def written_check(check: Check, run: Run) -> Check:
    """With no secret. It is the user's own text, so one that is also an ordinary word stays."""
    redact = Redactor(run.plan.inputs.secrets)
    written = msgspec.convert(map_strings(msgspec.to_builtins(check), redact), Check)
    # A token may have been written out.
    given = (check.headers or {}).items()
    headers = {name: value if names_in(value) or not _CREDENTIAL.search(name) else "…" for name, value in given}
    return replace(
        written, http=written.http and redact.url(written.http), headers=map_strings(headers, redact) or None
    )
