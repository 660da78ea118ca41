"""What goes over NATS, and on which subject. Only an `Offer` is ever read by another version of jevd."""

import secrets
from typing import Any

from msgspec import Struct, field

from jevd.protocol.results import Screenshot, TargetInfo

ANSWER_SECONDS = 2.0  # for a worker or a client to answer a question

# The streams.
TESTS = "JEVD_TESTS"
RUNS = "JEVD_RUNS"
WORKERS = "JEVD_WORKERS"
TIMES = "JEVD_TIMES"

NEW_QUEUE = "jevd.queues"  # tells workers to list the queues again

# The parts of a worker that can be at fault, besides its named targets.
BROWSER, FLUTTER, JOURNAL = "browser", "flutter", "journal"


def target_part(name: str) -> str:
    return f"target {name}"


def new_id() -> str:
    return secrets.token_hex(12)


class Needs(Struct, frozen=True):
    """Tests with the same needs share a queue. `has_app` is for an app or a browser that is given by its address."""

    version: str
    labels: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    pages: int = 0
    has_app: bool = False
    projects: frozenset[str] = frozenset()  # the folders to launch

    @property
    def parts(self) -> list[str]:
        named = map(target_part, sorted(self.targets))
        return [JOURNAL, *[BROWSER] * bool(self.pages), *[FLUTTER] * bool(self.projects), *named]


class Offer(Struct, frozen=True):
    """What a worker says of itself with each beat. Add to it, and change nothing."""

    id: str
    name: str
    version: str
    labels: list[str] = []
    targets: list[TargetInfo] = []
    contexts: int = 0
    running: int = 0
    projects: list[str] = []
    faults: dict[str, str] = field(default_factory=dict)  # the cause, for each part that does not work

    def is_set_up_for(self, needs: Needs) -> bool:
        has_targets = needs.targets <= {each.name for each in self.targets} and needs.projects <= set(self.projects)
        return needs.version == self.version and needs.labels <= set(self.labels) and has_targets

    def fault_for(self, needs: Needs) -> str | None:
        return next((self.faults[part] for part in needs.parts if part in self.faults), None)

    def meets(self, needs: Needs) -> bool:
        return self.is_set_up_for(needs) and self.fault_for(needs) is None


class Job(Struct, frozen=True):
    """A test in a queue. `request` is the JSON of a `run.submit`."""

    client: str
    ticket: str
    request: bytes

    @property
    def log(self) -> str:
        return log_subject(self.client, self.ticket)


class Entry(Struct, kw_only=True):
    """A line of a test's log. Each is stored only if the one before it is still the last, which shuts out a worker
    whose test another has taken.

    `claim` is one worker's try. `may_have_submitted` is stored before the action that it speaks of is sent.
    The last entry has a `run.finished` among its events, a `refusal`, or why the test was `given_up`.
    A worker's last one may instead say why the test was `handed_back` to the queue.
    """

    index: int
    claim: str
    tries: int
    worker_id: str
    worker: str
    may_have_submitted: bool = False
    events: list[bytes] = []
    screenshots: dict[str, Screenshot] = field(default_factory=dict)
    downloads: dict[str, bytes] = field(default_factory=dict)
    sign_in: dict[str, Any] | None = None
    refusal: tuple[int, str] | None = None
    given_up: str | None = None
    handed_back: str | None = None
    is_last: bool = False


class Ask(Struct, frozen=True):
    """A worker asks the client whether a test is still wanted. The answer is sealed for `nonce`, so that nothing
    that was captured can be played again.

    With `index`, it is a yes only once the client has that entry, and `claim` still holds the test.
    """

    ticket: str
    nonce: str
    claim: str
    index: int | None = None


def queue_subject(queue: str) -> str:
    return f"jevd.test.{queue}"


def client_subject(client: str) -> str:
    """All that is stored for a client is under it."""
    return f"jevd.run.{client}"


def log_subject(client: str, ticket: str) -> str:
    return f"{client_subject(client)}.log.{ticket}"


def ask_subject(client: str) -> str:
    return f"jevd.ask.{client}"


def holder_subject(ticket: str) -> str:
    """The worker that runs a test answers here, and then asks its client at once."""
    return f"jevd.holder.{ticket}"


def worker_subject(worker: str) -> str:
    return f"jevd.worker.{worker}"


def departure(last: Entry) -> str:
    """For a test that has sent no submit, and that the author of `last` no longer has."""
    if last.handed_back:
        return f"It began on {last.worker}, which handed it back before it sent a submit. {last.handed_back}"
    return f"It began on {last.worker}, which was lost before it sent a submit."


def interruption(last: Entry) -> str:
    if last.may_have_submitted:
        return (
            f"The worker {last.worker} was lost, and the app may have got a submit from it, so the test was not run "
            "again. Look at the app before you run it."
        )
    return f"The worker {last.worker} was lost during try {last.tries} of this test, which had sent no submit."
