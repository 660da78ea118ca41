"""A test that JetStream has handed to this worker: whether to run it, and keeping its lease meanwhile."""

from collections.abc import Callable
from contextlib import suppress

import anyio
import msgspec
import structlog
from msgspec.structs import replace
from nats.aio.msg import Msg

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.runs.runner import Runner, cancellation
from jevd.daemon.tasks import background
from jevd.daemon.worker.asking import Clients
from jevd.daemon.worker.fitness import OF_THE_MACHINE, Fitness
from jevd.daemon.worker.reporter import HandedBack, Reporter
from jevd.pool import PoolLost
from jevd.pool.bus import NATS_ERRORS, Bus, Overtaken
from jevd.pool.messages import ANSWER_SECONDS, RUNS, Entry, Job, Needs, Offer, holder_subject, interruption, new_id
from jevd.pool.seal import Unreadable
from jevd.protocol import methods
from jevd.protocol.errors import LimitExceeded, RpcError, Unavailable
from jevd.protocol.framing import read_params
from jevd.protocol.requests import Submit

log = structlog.get_logger()

_MOST_TRIES = 3  # a test that kills its workers must not kill them all
_MOST_TRIES_ON_UNFIT = 20  # each takes a worker out of the queue, so only one that comes and goes gets this far
_ASK_AGAIN_SECONDS = 0.2


class ClientGone(Exception):
    """Nobody waits for the test any more."""


class Delivery:
    def __init__(
        self,
        bus: Bus,
        runner: Runner,
        clients: Clients,
        fitness: Fitness,
        offer: Callable[[], Offer],
        needs: Needs,
        message: Msg,
    ) -> None:
        self.needs = needs
        self.run: str | None = None
        self._bus = bus
        self._runner = runner
        self._clients = clients
        self._fitness = fitness
        self._offer = offer
        self._message = message
        self._claim = new_id()
        self._must_ask = anyio.Event()

    async def see_through(self) -> None:
        """Where it neither acknowledges nor returns the test, another holds it, or its lease runs out."""
        message = self._message
        with suppress(*NATS_ERRORS):
            try:
                async with background() as tasks:
                    tasks.start_soon(self._keep_lease)
                    self._job = await self._bus.unpacked(message.subject, message.data, Job)
                    await self._take()
            except (Unreadable, ClientGone) as error:
                log.warning("pool.dropped", cause=str(error))
                await message.ack()
            except Overtaken:
                log.warning("pool.overtaken", run=self.run)
            except PoolLost as error:
                log.warning("pool.abandoned", run=self.run, cause=str(error))

    async def _keep_lease(self) -> None:
        while True:
            await anyio.sleep(self._bus.beat)
            await self._bus.tell(self._message.reply, Msg.Ack.Progress)

    async def _take(self) -> None:
        job, bus = self._job, self._bus
        is_wanted = None if self._clients.was_just_silent(job) else await self._clients.is_wanted(job, self._claim)
        if is_wanted is None:
            self._require_client()
            return await self._message.nak(delay=bus.beat)
        stored = await bus.last(RUNS, job.log) if is_wanted else None
        last = await bus.unpacked(job.log, stored[1], Entry) if stored else None
        if not is_wanted or (last and last.is_last):
            return await self._message.ack()
        if last and not last.handed_back and await self._is_held():
            return None
        reporter = Reporter(bus, self._runner, job, self._offer(), self._claim, last, stored[0] if stored else 0)
        if last and (last.may_have_submitted or (last.tries >= _MOST_TRIES and not last.handed_back)):
            await reporter.write(given_up=interruption(last), is_last=True)
            return await self._message.ack()
        holding, is_back = await bus.link.subscribe(holder_subject(job.ticket), cb=self._answer_as_holder), False
        try:
            await reporter.write()
            await self._run(reporter)
        except (HandedBack, Unavailable) as error:
            log.warning("pool.handed_back", run=self.run, cause=str(error))
            is_back = await reporter.hand_back(str(error))
        finally:
            await holding.unsubscribe()
        if not is_back:
            return await self._message.ack()
        await self._message.nak()
        return await anyio.sleep(_ASK_AGAIN_SECONDS)  # its room stays taken, so that another worker comes first

    async def _blame(self, reason: str | None, advice: str | None) -> str | None:
        await self._fitness.check_after(reason, self.needs)
        offer, tries = self._offer(), self._reporter.tries
        if not offer.meets(self.needs) and tries < _MOST_TRIES_ON_UNFIT:
            return offer.fault_for(self.needs) or advice
        return advice if reason in OF_THE_MACHINE and tries < _MOST_TRIES else None

    async def _is_held(self) -> bool:
        """A lease also runs out while NATS is down, and its worker may be well."""
        await anyio.sleep(max(0, ANSWER_SECONDS - self._bus.steady_seconds))
        return await self._bus.ask(holder_subject(self._job.ticket), b"", ANSWER_SECONDS) is not None

    async def _answer_as_holder(self, message: Msg) -> None:
        self._must_ask.set()
        if message.reply:
            await self._bus.tell(message.reply)

    async def _run(self, reporter: Reporter) -> None:
        self._reporter = reporter
        try:
            request = self._request()
            self.run = await self._runner.submit(request, lease=self)
        except Unavailable:
            raise
        except RpcError as error:
            if cause := await self._blame(None, error.message):
                raise HandedBack(cause) from None
            refusal = f"{error.message} (On the worker {self._offer().name}.)"
            return await reporter.write(refusal=(error.code, refusal), is_last=True)
        try:
            async with background() as tasks:
                tasks.start_soon(self._keep_asking)
                await reporter.report(self.run, request, self._blame)
        finally:
            self._end(RunEnded("error", "interrupted", "The worker lost this test, its client or the pool."))

    def _request(self) -> Submit:
        """Nobody in a pool can steer a run or continue it."""
        if len(self._job.request) > (most := self._runner.policy.limits.frame_bytes):
            raise LimitExceeded(f"The request is larger than {most:,} bytes, which is the limit.")
        request = read_params(methods.SUBMIT, msgspec.json.decode(self._job.request))
        return replace(request, keep=False, paused=False, key=None)

    async def _keep_asking(self) -> None:
        while True:
            with anyio.move_on_after(self._bus.beat):
                await self._must_ask.wait()
            self._must_ask = anyio.Event()
            if await self._clients.is_wanted(self._job, self._claim) is False:
                self._end(cancellation())
            self._require_client()

    def _require_client(self) -> None:
        if self._clients.is_gone(self._job):
            raise ClientGone("The client of a test does not answer.")

    def _end(self, ended: RunEnded) -> None:
        if run := self._runner.open.get(self.run or ""):
            run.end(ended)

    async def before_action(self) -> None:
        """The client must have the mark too, so that a server which loses it or hides it cannot repeat a submit."""
        index = await self._reporter.mark()
        while (is_wanted := await self._clients.is_wanted(self._job, self._claim, index)) is None:  # noqa: ASYNC110
            await anyio.sleep(_ASK_AGAIN_SECONDS)
        if not is_wanted:
            self._end(cancelled := cancellation())
            raise cancelled

    def sent_no_submit(self) -> None:
        self._reporter.clear_mark()

    def saw_write(self) -> None:
        self._reporter.mark_for_good()
