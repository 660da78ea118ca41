"""JSON-RPC 2.0 framing: text in, calls out; answers in, text out."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from jevd.protocol.errors import InvalidParams, InvalidRequest, LimitExceeded, MethodNotFound, ParseError, RpcError
from jevd.protocol.methods import METHODS, Method
from jevd.protocol.mistakes import explain, nearest

MAX_BATCH = 1000
MAX_NESTING = 64
MAX_VALUES = 250_000

Id = str | int | float | None
P = TypeVar("P")

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+(?:"|\\?\Z)', re.DOTALL)
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_ONE_KIND_OF_BRACKET = bytes.maketrans(b"{}", b"[]")


@dataclass(frozen=True)
class Call:
    """A well-formed request. With `id` unset it is a notification, which is never answered."""

    id: Id | UnsetType
    method: Method[Any, Any]
    params: Any


@dataclass(frozen=True)
class Refusal:
    """A request that cannot be carried out."""

    id: Id | UnsetType
    error: RpcError


@dataclass(frozen=True)
class Frame:
    entries: list[Call | Refusal]
    batch: bool = False

    @property
    def wants_answer(self) -> bool:
        return any(entry.id is not UNSET for entry in self.entries)


def read_frame(frame: str | bytes) -> Frame:
    """The calls in one frame from a client. It never raises: what is wrong comes back as a Refusal."""
    try:
        message = _parse(frame)
    except RpcError as error:
        return Frame([Refusal(None, error)])
    if isinstance(message, list):
        return Frame([_read_entry(entry) for entry in message], batch=True)
    return Frame([_read_entry(message)])


def _parse(frame: str | bytes) -> Any:
    if isinstance(frame, bytes):
        raise ParseError("The frame is binary. Send JSON-RPC in text frames.")
    data = frame.encode(errors="replace")
    brackets = _brackets_within_limit(data)
    try:
        message = msgspec.json.decode(data)
    except msgspec.DecodeError as error:
        raise ParseError(f"The frame is not JSON: {error}") from None
    except RecursionError:
        raise _too_deep() from None
    _refuse_deep_nesting(brackets)
    if message == []:
        raise InvalidRequest("The batch is empty.")
    if isinstance(message, list) and len(message) > MAX_BATCH:
        raise LimitExceeded(f"The batch has {len(message)} requests; the limit is {MAX_BATCH}. Split it.")
    return message


def _too_deep() -> LimitExceeded:
    return LimitExceeded(f"The frame is nested more than {MAX_NESTING} levels deep.")


def _brackets_within_limit(data: bytes) -> bytes:
    """The brackets outside strings. Values are counted before decoding, as millions of them would take seconds."""
    structure, strings = _STRING.subn(b"", data, count=2 * MAX_VALUES + 1)  # a value may come with a key
    if strings > 2 * MAX_VALUES or sum(map(structure.count, b",[{")) > MAX_VALUES:
        raise LimitExceeded(f"The frame holds more than {MAX_VALUES:,} values, which is the limit.")
    return structure.translate(_ONE_KIND_OF_BRACKET, _ALL_BUT_BRACKETS)


def _refuse_deep_nesting(brackets: bytes) -> None:
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")  # peels the innermost level
    if brackets:
        raise _too_deep()


def _read_entry(entry: Any) -> Call | Refusal:
    if not isinstance(entry, dict):
        return Refusal(None, InvalidRequest('A request is an object with "jsonrpc", "method" and "id".'))
    id_ = entry.get("id", UNSET)
    if isinstance(id_, bool | list | dict):
        return Refusal(None, InvalidRequest('"id" must be a string or a number.'))
    if problem := _malformed(entry):
        return Refusal(None if id_ is UNSET else id_, InvalidRequest(problem))
    try:
        method = _method_named(entry["method"])
        return Call(id_, method, read_params(method, entry.get("params") or {}))
    except RpcError as error:
        return Refusal(id_, error)


def _malformed(entry: dict[str, Any]) -> str | None:
    if entry.get("jsonrpc") != "2.0":
        return '"jsonrpc" must be "2.0".'
    if not isinstance(entry.get("method"), str):
        return '"method" must be a string.'
    if not isinstance(entry.get("params"), dict | list | None):
        return '"params" must be an object.'
    return None


def _method_named(name: str) -> Method[Any, Any]:
    if name in METHODS:
        return METHODS[name]
    near = nearest(name, METHODS)
    fix = f"Did you mean {near}?" if near else "rpc.discover lists them all."
    raise MethodNotFound(f"There is no method {name[:80]!r}. {fix}")


def read_params(method: Method[P, Any], params: Any) -> P:
    if isinstance(params, list):
        raise InvalidParams(f"{method.name} takes its parameters by name, in an object.")
    try:
        return msgspec.convert(params, method.params)
    except msgspec.ValidationError as error:
        raise InvalidParams(f"{method.name}: {explain(error, method.params)}") from None


def encode(message: Any) -> bytes:
    """As JSON. Half an emoji from an app becomes a question mark, where it would otherwise cost the whole message."""
    try:
        return msgspec.json.encode(message)
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(message), ensure_ascii=False).encode(errors="replace")


def answer(id_: Id, outcome: Any) -> bytes:
    """The response to one request. `outcome` is its result, or an RpcError."""
    if not isinstance(outcome, RpcError):
        return encode({"jsonrpc": "2.0", "id": id_, "result": outcome})
    data = {} if outcome.data is None else {"data": outcome.data}
    return encode({"jsonrpc": "2.0", "id": id_, "error": {"code": outcome.code, "message": outcome.message, **data}})


def answer_frame(frame: Frame, answers: list[bytes]) -> bytes | None:
    """What to send back for `frame`; nothing, if it held only notifications."""
    if not answers:
        return None
    return b"[%b]" % b",".join(answers) if frame.batch else answers[0]


def request_frame(id_: int, method: str, params: Any) -> bytes:
    return msgspec.json.encode({"jsonrpc": "2.0", "id": id_, "method": method, "params": params})


def event_frame(encoded_event: bytes) -> bytes:
    return b'{"jsonrpc":"2.0","method":"event","params":%b}' % encoded_event
