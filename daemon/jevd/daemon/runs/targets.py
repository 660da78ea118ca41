"""What can be done with a target outside a run."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

import anyio
import msgspec

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.goal import read_goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.option import Option
from jevd.daemon.core.option_text import shown_text
from jevd.daemon.core.options import Offer
from jevd.daemon.core.risk import tier_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.unnamed_controls import key_advice
from jevd.daemon.core.view import View
from jevd.daemon.core.wordings import Wordings
from jevd.daemon.runs.connections import TargetHandle, overlaid
from jevd.daemon.runs.pictures import picture_of
from jevd.daemon.runs.plan import rules_for
from jevd.daemon.runs.questions import view_of
from jevd.daemon.runs.runner import Runner
from jevd.daemon.targets.target import Restarted, Target
from jevd.protocol.errors import InvalidParams, LimitExceeded, TargetFailed, WrongState
from jevd.protocol.events import TargetLost
from jevd.protocol.requests import AddTarget, FlutterOptions, Look
from jevd.protocol.results import Looked, Offered, TargetInfo

_TURN_SECONDS = 60


@contextmanager
def _on_the_wire() -> Iterator[None]:
    try:
        yield
    except RunEnded as ended:
        raise TargetFailed(ended.advice, {"reason": ended.reason}) from None
    except Restarted:
        raise TargetFailed("The app restarted meanwhile. Try again.", {"reason": "restarted"}) from None


def _asked_for(view: View, request: Look) -> list[Option]:
    if request.control is not None:
        return [each for each in view.question.options if each.control and each.control.id == request.control]
    if not request.every_field:
        return view.options
    listed = {each.key for each in view.options}
    has_fill = {each.control.id for each in view.options if each.operation == "fill" and each.control}

    def is_added(option: Option) -> bool:
        is_bare = option.operation == "fill" and option.text is None
        return is_bare and option.control is not None and option.control.id not in has_fill

    return [each for each in view.question.options if each.key in listed or is_added(each)]


class Targets:
    def __init__(self, runner: Runner, *, has_writer: bool) -> None:
        self._has_writer = has_writer
        self._connections = runner.connections
        self._queue = runner.queue
        self._policy = runner.policy

    async def add(self, request: AddTarget) -> TargetInfo:
        with _on_the_wire():
            added = await self._connections.add(request.name, request.address, request.browser, request.flutter)
        return self._info(added, request.name)

    def all(self) -> list[TargetInfo]:
        return [
            self._info(connection, name)
            for connection in self._connections.lasting
            for name in connection.names or [connection.name]
            if connection.names or connection.target is not None
        ]

    def remove(self, target: str) -> None:
        listed = (each for each in self._connections.lasting if each.name == target)
        connection = next(listed, None) or self._connections.find(target)
        name = target if target in connection.names else connection.name  # an address may hold a token
        if len(connection.names) > 1 and target in connection.names:
            connection.names.remove(target)
        elif self._queue.is_wanted(connection):
            raise WrongState(f"{connection.name} has runs that are not finished. Wait for them, or cancel them.")
        else:
            self._connections.drop(connection)
        self._connections.journal.append(TargetLost(target=name, cause="it was removed"))

    @asynccontextmanager
    async def using(self, target: str) -> AsyncIterator[Target]:
        """A lasting target, at once: a restart does not wait for the run that it will interrupt."""
        connection = self._connections.find(target)
        with _on_the_wire():
            yield await connection.ready()

    async def look(self, request: Look) -> Looked:
        if len(request.goal or "") > self._policy.limits.goal_characters:
            raise LimitExceeded(f"The goal is longer than {self._policy.limits.goal_characters:,} characters.")
        connection = self._connections.resolve(request.which, request.browser)
        with _on_the_wire():
            if connection.is_lasting:
                return await self._look(connection, request)
            turn = self._queue.join(None, [connection])
            try:
                with anyio.move_on_after(_TURN_SECONDS):
                    await turn.granted.wait()
                if not turn.granted.is_set():
                    raise LimitExceeded(
                        "All of the browser's contexts are in use. Try again when some runs have ended."
                    )
                return await self._look(connection, request)
            finally:
                connection.close()
                self._queue.leave(turn)

    async def _look(self, connection: TargetHandle, request: Look) -> Looked:
        launch = connection.address.launch
        if launch is None or connection.listener is not None:
            target = await connection.ready()
        else:
            running = launch if connection.target else FlutterOptions()
            target = await connection.prepared(overlaid(running, request.flutter))
        screen, redact = await target.observe(), connection.teach(Redactor(request.secrets))
        redact.note(screen)
        try:
            goal = await anyio.to_thread.run_sync(read_goal, request.goal or "", Inputs(), 1, request.language)
        except ValueError as error:
            raise InvalidParams(f"The goal: {error}.") from None
        rules = replace(rules_for(request, [connection], self._policy), operations=target.operations)
        has_writer = self._has_writer or request.every_field
        view = await view_of(Offer(goal, screen, rules, redact=redact, has_writer=has_writer))
        options = _asked_for(view, request)
        controls = {each.control.id: each.control for each in options if each.control and request.wordings}
        naming = Wordings(screen, redact, request.language, request.goal or "")
        wordings = await anyio.to_thread.run_sync(lambda: {id_: naming.of(each) for id_, each in controls.items()})
        return Looked(
            controls=[redact.control(each) for each in screen.controls],
            texts=[redact.text(each) for each in screen.texts],
            scrollables=[msgspec.structs.replace(each, label=redact(each.label)) for each in screen.scrollables],
            options=[
                Offered(
                    option=each.key,
                    operation=each.operation,
                    sentence=each.sentence,
                    tier=tier_of(each, screen, rules.risk),
                    control=each.control.id if each.control else None,
                    wording=wordings.get(each.control.id) if each.control else None,
                    text=each.text and shown_text(each, goal.inputs, redact),
                )
                for each in options
            ],
            left_out=view.left_out,
            kind=connection.driver.kind,
            url=screen.url and redact.url(screen.url),
            title=redact(screen.title),
            view=view.screen,
            viewport=screen.viewport,
            sight=target.sight,
            notes=list(target.notes),
            advice=key_advice(screen, connection.driver.kind, redact),
            screenshot=await picture_of(target, screen, redact) if request.screenshot else None,
        )

    def _info(self, connection: TargetHandle, name: str) -> TargetInfo:
        target, holder = connection.target, self._queue.holder_of(connection)
        return TargetInfo(
            name=name,
            address=connection.address.shown,
            kind=connection.driver.kind,
            connected=target is not None and target.connected,
            sight=target.sight if target else None,
            notes=list(target.notes) if target else [],
            run=holder.run if holder else None,
            queued=self._queue.waiting_for(connection),
            fresh_at=connection.fresh_at,
        )
