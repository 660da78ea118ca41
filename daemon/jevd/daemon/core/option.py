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
    # (search); a key's chord, or the keys held for a click; the address to visit; a browser tab's name.
    text: str | None = None
    # scroll: where the content is; swipe: where the finger goes; drag: the side of `to`, or None for onto it
    direction: Direction | None = None
    scrollable: Scrollable | None = None
    to: Control | None = None  # where a drag or a dropped file ends: one of `Screen.with_texts.controls`

    @property
    def meaning(self) -> Hashable:
        """Equal for the same option on a later screen, wherever its control has moved."""
        about = (_about(self.control), _about(self.to))
        return (self.operation, about, self.text, self.direction, self.scrollable and self.scrollable.id)


def _about(control: Control | None) -> Hashable:
    return control and (control.role, control.label, control.key, control.row, control.checked, control.href)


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
