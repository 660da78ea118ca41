"""An option: one thing that can be done on a screen."""

from collections.abc import Hashable

from msgspec import Struct

from jevd.daemon.core.screen import Screen
from jevd.protocol.literals import Direction, Operation
from jevd.protocol.screen import Control, Scrollable


class Option(Struct, frozen=True, gc=False):
    """`key` and `sentence` are free of secrets. `control` is raw."""

    key: str
    operation: Operation
    sentence: str
    control: Control | None = None
    # A template: what to type (fill; None where no source has it), pick (select), attach (upload) or look for
    # (search); a key's chord; the address to visit.
    text: str | None = None
    direction: Direction | None = None  # scroll: where the content is; swipe: where the finger goes
    scrollable: Scrollable | None = None

    @property
    def meaning(self) -> Hashable:
        """Equal for the same option on a later screen, wherever its control has moved."""
        control = self.control
        about = control and (control.role, control.label, control.key, control.row, control.checked, control.href)
        return (self.operation, about, self.text, self.direction, self.scrollable and self.scrollable.id)


def submitted_by(option: Option, screen: Screen) -> object:
    """The form's values, to which a submit is bound."""
    fields = screen.fields_beside(option.control) if option.control else []
    return sorted(
        (each.label, each.value or "", bool(each.checked), each.row if each.checked else ()) for each in fields
    )


FINISH = Option("finish", "finish", "Finish: the screen shows that the whole task is done")
GIVE_UP = Option("give_up", "give_up", "Give up: the app shows an error, or the task is impossible")
WAIT = Option("wait", "wait", "Wait for the screen to finish loading")
BACK = Option("back", "back", "Go back to the previous screen")
