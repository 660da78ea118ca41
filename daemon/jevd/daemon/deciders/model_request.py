"""What Jev and the LLM have in common: the state that they are sent, and what a failure does to a run."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.view import View
from jevd.daemon.deciders.failures import ServiceFailed

T = TypeVar("T")

_MOST_SHRINKS = 2


def state_of(view: View) -> dict[str, Any]:
    return {"task": view.task, "screen": view.screen, "recent_actions": view.recent_actions}


async def asking(view: View, ask: Callable[[View], Awaitable[T]]) -> T:
    """Asks again with less of the screen if the service finds it too long. Any other failure ends the run."""
    shrinks = 0
    while True:
        try:
            return await ask(view)
        except ServiceFailed as failure:
            if failure.reason != "model_input_too_long" or shrinks == _MOST_SHRINKS:
                raise RunEnded("error", failure.reason, str(failure)) from None
        view, shrinks = view.shrunk(), shrinks + 1
