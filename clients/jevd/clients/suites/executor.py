"""What runs a suite's requests: one daemon, through its `Client`, or a pool of them."""

from collections.abc import AsyncIterator
from typing import Any, Protocol

from jevd.protocol.requests import Submit
from jevd.protocol.results import Screenshot, TargetInfo


class Executor(Protocol):
    """Any two requests may go to different daemons. So a request holds all that its run needs, and its events,
    screenshots, downloads and sign-in are all that comes back.

    Each method raises an RpcError for what a daemon refuses, and a ClientError if no daemon can be reached.
    """

    async def require_settings(self) -> None: ...

    async def require_model_settings(self) -> None: ...

    async def targets(self) -> list[TargetInfo]: ...

    async def submit(self, request: Submit) -> str:
        """A name for `raw_events` and `cancel`. It need not be the `run` that the events have."""

    def raw_events(self, *, run: str) -> AsyncIterator[dict[str, Any]]:
        """They end with `run.finished`. A run that begins again on another daemon has a second `run.queued`."""

    async def cancel(self, run: str) -> None: ...

    async def screenshot(self, name: str) -> Screenshot: ...

    async def download(self, name: str) -> bytes: ...

    async def sign_in_of(self, run: str) -> dict[str, Any]:
        """What a passed run was asked to keep. `run` is that of its events."""
