"""For a run that is begun again elsewhere if this daemon is lost, which is safe only while it has sent no submit."""

from typing import Protocol


class Lease(Protocol):
    """Any action but a look may turn out to send a write, so each is announced, and cleared once it has settled."""

    async def before_action(self) -> None:
        """Returns once others know that a submit may have been sent. Raises RunEnded if none may be."""

    def sent_no_submit(self) -> None:
        """All actions so far have settled, and none was a submit."""

    def saw_write(self) -> None:
        """However long after its action. Nothing clears this."""
