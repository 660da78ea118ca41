"""One request to a model service, tried again where that can help."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import anyio
import msgspec

from jevd.daemon.deciders.endpoint import Endpoint
from jevd.daemon.deciders.failures import ServiceFailed, json_of
from jevd.daemon.language.text import shorten, squeeze

if TYPE_CHECKING:
    from jevd.daemon.deciders.connection import ModelConnection

T = TypeVar("T")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 5.0
_MOST_WAITING_SECONDS = 120  # quotas are mostly by the minute


async def request(connection: "ModelConnection", path: str, body: object, read: Callable[[Any, str | None], T]) -> T:
    """`read` gets the reply's JSON and request id. What it raises as ServiceFailed is retried like any failure."""
    endpoint, content = connection.endpoint, msgspec.json.encode(body)
    tries, waited = 0, 0.0
    while True:
        tries += 1
        request_id = None
        try:
            reply = await connection.post(path, content)
            request_id = reply.request_id and plain(reply.request_id, endpoint)
            return read(json_of(reply, endpoint), request_id)
        except ServiceFailed as error:
            failure = error
        pause = failure.wait
        if pause is None:
            pause = min(_LONGEST_PAUSE, _FIRST_PAUSE * 2 ** (tries - 1)) * random.uniform(0.75, 1)
        waited += pause
        if not failure.retry or tries > endpoint.retries or waited > _MOST_WAITING_SECONDS:
            raise _in_full(failure, endpoint, tries, request_id)
        await anyio.sleep(pause)


def plain(text: str, endpoint: Endpoint, most: int = 100) -> str:
    """A service's words, fit for an event: one short line with no key."""
    printable = "".join(each if each.isprintable() else " " for each in endpoint.scrub(text)[: most * 4])
    return shorten(squeeze(printable), most)


def _in_full(failure: ServiceFailed, endpoint: Endpoint, tries: int, request_id: str | None) -> ServiceFailed:
    sentences = [f"{endpoint.title} at {endpoint.base_url} {plain(failure.cause, endpoint, 400)}."]
    if tries > 1:
        sentences.append(f"It was tried {tries} times.")
    if failure.wait and failure.wait >= 1:
        sentences.append(f"It asks for a wait of {failure.wait:.0f} s.")
    if request_id:
        sentences.append(f"The request id is {request_id}.")
    return ServiceFailed(failure.reason, " ".join(sentences), failure.fix)
