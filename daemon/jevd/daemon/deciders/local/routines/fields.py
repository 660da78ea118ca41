"""How the routines know a field, as no clause names it."""

from jevd.daemon.deciders.local.scene import Scene
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.matching.kinds import is_marked_as_search
from jevd.protocol.screen import Control


def text_fields(scene: Scene) -> list[Control]:
    """Where a password is read-only, its form is only locked until it is clicked."""
    fields = [each for each in scene.screen.controls if each.role == "textfield" and not each.covered]
    locked = {each.form for each in fields if each.secret and each.read_only and not each.value}
    return [each for each in fields if not each.read_only or each.form in locked]


def form_fields(scene: Scene) -> list[Control]:
    return [each for each in text_fields(scene) if not is_search(each)]


def is_called(control: Control, *lists: str) -> bool:
    return phrases(*lists).within(terms(f"{control.label} ; {control.hint or ''} ; {control.key or ''}"))


def is_search(control: Control) -> bool:
    return is_marked_as_search(control) or control.key == "q" or is_called(control, "searching")
