"""The daemon at a glance: its targets, and its open and recent runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from jevd.clients.client import Client
from jevd.protocol import events, methods
from jevd.protocol.literals import RunStatus, Verdict
from jevd.protocol.requests import ListRuns
from jevd.protocol.results import RunInfo, Status, TargetInfo

MOST_FINISHED_RUNS = 200
_MOST_LISTED = 1000
_MOST_TITLE_CHARACTERS = 200
_STATUS_AFTER: dict[type[events.Event], RunStatus] = {
    events.RunStarted: "running",
    events.RunResumed: "running",
    events.RunPaused: "paused",
}


async def list_runs(client: Client, status: Status) -> list[RunInfo]:
    """Newest first, and enough of them that a long queue does not hide the runs under way."""
    limit = MOST_FINISHED_RUNS + status.queue.queued + status.queue.running + status.queue.paused
    return (await client.call(methods.LIST_RUNS, ListRuns(limit=min(limit, _MOST_LISTED)))).runs


def _is_page(target: TargetInfo) -> bool:
    return target.address.startswith(("http://", "https://"))


@dataclass
class Listed:
    """A run, as much of it as a list shows."""

    run: str
    title: str
    target: str
    submitted: str
    parent: str | None
    state: RunStatus | Verdict = "queued"

    @classmethod
    def of(cls, source: RunInfo | events.RunQueued) -> Self:
        title = (source.name or source.goals[-1] or "only checks")[:_MOST_TITLE_CHARACTERS]
        if isinstance(source, RunInfo):
            return cls(
                source.run, title, source.target, source.submitted, source.parent, source.verdict or source.status
            )
        return cls(source.run or "", title, source.target, source.time, source.parent)

    @property
    def is_open(self) -> bool:
        return self.state in ("queued", "running", "paused")


class Board:
    """Events may come again after the list that already shows them, and leave it as it should be."""

    def __init__(self, newest_first: Iterable[RunInfo] = (), targets: Iterable[TargetInfo] = ()) -> None:
        self.runs = {info.run: Listed.of(info) for info in reversed(list(newest_first))}
        self.targets = list(targets)

    @property
    def newest_first(self) -> list[Listed]:
        return list(reversed(self.runs.values()))

    @property
    def most_urgent(self) -> str | None:
        """A run that waits for someone, else one under way, else the newest."""
        rank = {"paused": 0, "running": 1}
        return min(self.newest_first, key=lambda each: rank.get(each.state, 2)).run if self.runs else None

    def count(self, state: RunStatus) -> int:
        return sum(each.state == state for each in self.runs.values())

    def continuation_of(self, run: str | None) -> str | None:
        return next((each.run for each in self.runs.values() if run and each.parent == run), None)

    def leading_up_to(self, run: str) -> list[Listed]:
        """The runs that left its target as it found it, newest first, back to one that did not reach its goals."""
        listed, continued, found = self.newest_first, {each.parent for each in self.runs.values()}, []
        if run not in self.runs or not any(each.name == self.runs[run].target for each in self.targets):
            return []
        for each in listed[listed.index(self.runs[run]) + 1 :]:
            if each.target == self.runs[run].target and each.run not in continued:
                if each.state not in ("passed", "unverified"):
                    break
                found.append(each)
        return found

    def address_of(self, target: str) -> str:
        """A named page's URL, which holds on another machine too. An app's address would lack its token."""
        return next((each.address for each in self.targets if each.name == target and _is_page(each)), target)

    def add_older(self, info: RunInfo) -> None:
        self.runs = {info.run: Listed.of(info)} | self.runs

    def take(self, event: events.Event, keep: str | None = None) -> None:
        """The run `keep` stays listed however old it gets."""
        if isinstance(event, events.RunQueued):
            self.runs.setdefault(event.run or "", Listed.of(event))
        listed = self.runs.get(event.run or "")
        if listed is None or not listed.is_open:
            return
        listed.state = _STATUS_AFTER.get(type(event), listed.state)
        if isinstance(event, events.RunFinished):
            listed.state = event.verdict
            finished = [each.run for each in self.runs.values() if not each.is_open and each.run != keep]
            for run in finished[:-MOST_FINISHED_RUNS]:
                del self.runs[run]
