"""A reply that a test gives in its server's place."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, field

_REQUEST = re.compile(r"(?:(?P<method>[A-Za-z]+)\s+)?(?P<address>(?:/|\*|https?://).*)")


class Stub(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A reply to each request that fits `request`, such as "POST /api/orders/*". With only a `delay`, the real one."""

    request: Annotated[str, Meta(max_length=2000, description="A method, and a /path or URL with * for any text.")]
    status: Annotated[Annotated[int, Meta(ge=200, le=599)] | None, Meta(description="200 by default.")] = None
    body: Annotated[Any, Meta(description="Text, or else data that is sent as JSON.")] = None
    headers: dict[str, str] = field(default_factory=dict)
    fail: Annotated[bool, Meta(description="The connection fails, so there is no reply.")] = False
    delay: Annotated[float, Meta(ge=0, le=600, description="Seconds before the reply.")] = 0
    after: Annotated[int, Meta(ge=0, le=2**31, description="How many such requests are let through first.")] = 0
    times: Annotated[Annotated[int, Meta(ge=1, le=2**31)] | None, Meta(description="How many it answers.")] = None

    def __post_init__(self) -> None:
        if not _REQUEST.fullmatch(self.request.strip()):
            raise ValueError('write `request` like "POST /api/orders": a method if any, then a /path or a URL')
        if not (self.answers or self.delay):
            raise ValueError("a stub needs a `status`, a `body`, `fail` or a `delay`")
        if self.fail and (self.status or self.body is not None or self.headers):
            raise ValueError("a stub with `fail` gives no reply, so it takes no `status`, `body` or `headers`")
        refuse_bad_headers(self.headers)

    @property
    def method(self) -> str | None:
        method = self._part("method")
        return method.upper() if method else None

    @property
    def address(self) -> str:
        return self._part("address")

    @property
    def answers(self) -> bool:
        return self.fail or self.status is not None or self.body is not None or bool(self.headers)

    @property
    def words(self) -> str:
        reply = "no answer" if self.fail else str(self.status or 200) if self.answers else "sent on"
        return f"{reply} after {self.delay:g} s" if self.delay else reply

    def is_due(self, met: int) -> bool:
        return met >= self.after and (self.times is None or met < self.after + self.times)

    def _part(self, name: str) -> str:
        found = _REQUEST.fullmatch(self.request.strip())
        return (found and found[name]) or ""


def refuse_bad_headers(headers: Mapping[str, str]) -> None:
    """A value may be a secret, so it is never repeated."""
    for name, value in headers.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise ValueError(f"{name[:40]!r} is not the name of a header")
        if not re.fullmatch(r"[\t -~]*", value):
            raise ValueError(f"the header {name} has a line break or a character beyond ASCII")
