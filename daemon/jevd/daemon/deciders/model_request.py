"""What Jev and the LLM have in common: the state that they are sent, and what a failure does to a run."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

from jevd.daemon.core.decision import Decision, Usage
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.view import MORE_OPTIONS, View
from jevd.daemon.deciders.failures import ServiceFailed

T = TypeVar("T")

_MOST_SHRINKS = 2


def state_of(view: View) -> dict[str, Any]:
    return {"task": view.task, "screen": view.screen, "recent_actions": view.recent_actions}


async def deciding(view: View, ask: Callable[[View], Awaitable[Decision]]) -> Decision:
    """Turns the page for as long as the model asks for other options."""
    spent = Usage()
    while (decision := await asking(view, ask)).option == MORE_OPTIONS.key:
        view, spent = replace(view, page=view.page + 1), spent + decision.usage
    return replace(decision, usage=spent + decision.usage)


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
