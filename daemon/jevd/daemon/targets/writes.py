"""A target whose writes pass through jevd, which can then keep their answers or lose them."""

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable


@dataclass(frozen=True)
class Write:
    method: str
    url: str = field(repr=False)


@dataclass(frozen=True)
class Answer:
    """It may hold a token or a secret, so it stays in memory."""

    status: int
    headers: tuple[tuple[str, str], ...] = field(repr=False)
    body: bytes = field(repr=False)

    @property
    def redirects(self) -> bool:
        return 300 <= self.status < 400

    def with_texts(self, new_for_old: Mapping[str, str]) -> "Answer":
        headers, body = self.headers, self.body
        for old, new in new_for_old.items():
            headers = tuple((name, value.replace(old, new)) for name, value in headers)
            body = body.replace(old.encode(), new.encode())
        return Answer(self.status, headers, body)


Keep = Callable[[Answer], None]
# With an answer, the write is never sent. With a function it is, and that gets its answer if an action caused it.
OnWrite = Callable[[Write], Answer | Keep | None]


@runtime_checkable
class ShowsWrites(Protocol):
    def intercepting(self, on_write: OnWrite) -> AbstractAsyncContextManager[None]: ...
