"""Errors that a method can answer with. Each has a stable code, from which a client rebuilds it."""

from typing import Any, ClassVar


class RpcError(Exception):
    """The root of all errors on the wire."""

    code: int = -32000
    by_code: ClassVar[dict[int, type["RpcError"]]] = {}

    def __init__(self, message: str, data: Any = None) -> None:
        super().__init__(message)
        self.message = message
        self.data = data

    def __init_subclass__(cls, code: int) -> None:
        cls.code = code
        RpcError.by_code[code] = cls

    @staticmethod
    def rebuild(code: int, message: str, data: Any = None) -> "RpcError":
        error = RpcError.by_code.get(code, RpcError)(message, data)
        error.code = code
        return error


class ParseError(RpcError, code=-32700):
    """The frame is not JSON."""


class InvalidRequest(RpcError, code=-32600):
    """The frame is not a JSON-RPC 2.0 request."""


class MethodNotFound(RpcError, code=-32601):
    """There is no such method."""


class InvalidParams(RpcError, code=-32602):
    """A parameter is missing, unknown or wrong."""


class InternalError(RpcError, code=-32603):
    """A fault in the daemon; its log has the details."""


class UnknownRun(RpcError, code=-32001):
    """The journal has no such run or screenshot."""


class UnknownTarget(RpcError, code=-32002):
    """No target has that name, and it is not an address."""


class TargetFailed(RpcError, code=-32003):
    """The target could not be reached, or could not do what was asked."""


class WrongJournal(RpcError, code=-32004):
    """The cursor is from another journal."""


class CursorPruned(RpcError, code=-32005):
    """Events after the cursor were pruned; `data.oldest` is the first cursor that still works."""


class WrongState(RpcError, code=-32006):
    """The run or target is not in a state that allows this, as when another client steered first."""


class OptionGone(RpcError, code=-32007):
    """The option is not among those on offer."""


class LimitExceeded(RpcError, code=-32008):
    """The request is past a stated limit."""


class Unavailable(RpcError, code=-32009):
    """The daemon is stopping, or cannot write its journal."""


class ModelFailed(RpcError, code=-32010):
    """A model service refused, or gave no usable answer."""
