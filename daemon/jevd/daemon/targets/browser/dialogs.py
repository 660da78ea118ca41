"""A native alert, confirm or prompt, shown as a screen of its own."""

import itertools
from dataclasses import dataclass, field

from jevd.daemon.core.screen import Screen
from jevd.protocol.screen import Control, Text

_numbers = itertools.count(1)


class DialogOpen(Exception):
    """The page cannot answer until its dialog is closed."""


@dataclass
class Dialog:
    kind: str
    message: str
    answer: str  # the text in a prompt's field
    id: str = field(default_factory=lambda: f"dialog{next(_numbers)}")

    def screen(self, title: str, url: str, behind: Screen) -> Screen:
        message = " ".join(self.message.split())[:2000]
        if self.kind == "beforeunload":
            message = "Leave this page? Changes that you made may not be saved."
        row = (message,) if message else ()
        controls = [Control(f"{self.id}.ok", "button", "OK", row=row, zone="dialog", form=self.id, submits=True)]
        if self.kind != "alert":
            controls.append(Control(f"{self.id}.cancel", "button", "Cancel", row=row, zone="dialog", form=self.id))
        if self.kind == "prompt":
            label = message.rstrip(" :")
            text = Control(
                f"{self.id}.text", "textfield", label, value=self.answer, row=row, zone="dialog", form=self.id
            )
            controls.insert(0, text)
        texts = tuple(Text(each, zone="dialog") for each in row)
        return Screen(tuple(controls), texts, title=title, url=url, viewport=behind.viewport)
