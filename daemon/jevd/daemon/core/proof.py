"""What a check that holds at the end proves, from how it stood on each screen before."""

from dataclasses import dataclass, field

from jevd.daemon.core.absence import is_overlaid
from jevd.daemon.core.decision import Taken
from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.screen import Screen, name_of
from jevd.protocol.checks import Check

_CHOICES = ("checkbox", "switch", "radio", "option", "chip")
_FRAME = frozenset(("navigation", "sidebar", "header", "footer"))
_ALIKE = 2 / 3
# These ask which screen it is, so it is another screen that shows that they can fail.
_OF_WHEREABOUTS = ("url", "title", "screen", "showing")


@dataclass(frozen=True)
class _Sighting:
    screen: Screen
    holds: bool
    submits: int  # how many had been sent


@dataclass
class Evidence:
    """For one check, since the previous checks."""

    is_own_doing: bool = False  # jevd's own input made it hold, and a submit came after
    _sightings: list[_Sighting] = field(default_factory=list)
    _submits: int = 0
    _came_by_arriving: bool = False  # it has held since a link or a tab led to its screen, before any submit
    _edited: frozenset[str] = frozenset()  # the fields through which that input did so

    def note(self, screen: Screen, *, holds: bool, after: Taken | None = None) -> None:
        last = self._sightings[-1] if self._sightings else None
        is_submit = after is not None and after.tier == "submit"
        self._submits += is_submit
        if not holds:
            self._came_by_arriving = False
        elif last and not last.holds and after and after.option.control and not self._submits:
            self._came_by_arriving = after.option.control.role in ("link", "tab")
        is_read_anew = after is not None and after.option.operation in ("reload", "visit")
        if not holds or is_read_anew or not any(each.id in self._edited for each in screen.controls):
            self._edited, self.is_own_doing = frozenset(), False
        elif is_submit:
            self.is_own_doing = True
        if holds and last and not last.holds and after and is_input(after):
            fields = {each.id for each in screen.controls if each.value is not None or each.checked is not None}
            own = {after.option.control.id} if after.option.control else set()
            self._edited = frozenset(own & {each.id for each in screen.controls} or fields)
        if not (last and (last.holds, last.submits) == (holds, self._submits) and last.screen == screen):
            self._sightings.append(_Sighting(screen, holds, self._submits))

    def stands(self, check: Check) -> bool:
        """For a check that holds now, and was false at some point."""
        if self.is_own_doing and not check.after_reload:
            return False
        if check.kind in (*_OF_WHEREABOUTS, "download") or not self._sightings:
            return True
        if self._came_by_arriving and self._submits:
            return False
        *earlier, now = self._sightings
        if not now.holds:  # it is a message that has gone
            return True
        last_false = max((at for at, each in enumerate(earlier) if not each.holds), default=0)
        # What came to hold only after the last submit may be its work.
        before = [each for at, each in enumerate(earlier[:last_false]) if at == 0 or each.submits < now.submits]
        if not any(each.holds and _is_same_screen(each.screen, now.screen) for each in before):
            return True
        lacking = [each.screen for each in earlier if not each.holds and not each.screen.busy]
        is_of_closing = check.kind == "no_text" or check.negated
        return any(_is_same_screen(each, now.screen) or (is_of_closing and is_overlaid(each)) for each in lacking)


def is_input(step: Taken) -> bool:
    """It set a field, and was not seen to store anything."""
    control = step.option.control
    chooses = control is not None and control.role in _CHOICES
    # In an app, a dropdown is set by a tap on its entry.
    chooses |= control is not None and control.zone == "menu" and not step.screen.shows_offscreen
    return step.tier != "submit" and (step.option.operation in EDITS or chooses)


def _is_same_screen(one: Screen, now: Screen) -> bool:
    """By its address, and by most of the headings and controls that belong to neither a row nor the app's frame."""
    marks = _marks(now)
    is_same_address = (one.url or "").partition("?")[0] == (now.url or "").partition("?")[0]
    return is_same_address and len(marks & _marks(one)) >= _ALIKE * len(marks)


def _marks(screen: Screen) -> set[str]:
    own = (each for each in screen.controls if not each.item and _FRAME.isdisjoint(each.landmarks))
    return {*screen.index.headings, *(name_of(each) for each in own if each.zone not in ("navigation", "snackbar"))}
