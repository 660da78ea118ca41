"""What a check that holds at the end proves, from how it stood on each screen before."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from jevd.daemon.core.absence import is_overlaid, names_shown, neighbours_of_the_record
from jevd.daemon.core.decision import Taken
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means
from jevd.daemon.matching.rows import Row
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
    is_about_the_steps: bool = False  # it never had to be false: the steps worked on the very thing that it names
    steps: list[Taken] = field(default_factory=list)
    _sightings: list[_Sighting] = field(default_factory=list)
    _submits: int = 0
    _arrived_at: Screen | None = None  # it has held since a link or a tab led there, before any submit
    _came_by_signing_out: bool = False
    _edited: frozenset[str] = frozenset()  # the fields through which that input did so

    def note(self, screen: Screen, *, holds: bool, after: Taken | None = None) -> None:
        last = self._sightings[-1] if self._sightings else None
        is_submit = after is not None and after.tier == "submit"
        self._submits += is_submit
        self.steps += [after] if after else []
        has_turned = holds and last is not None and not last.holds
        came_by_input = has_turned and after is not None and (is_input(after) or _fills_by_a_tap(after, screen))
        if not holds:
            self._arrived_at, self._came_by_signing_out = None, False
        elif has_turned and after and ((control := after.option.control) or after.option.operation == "visit"):
            leads_there = control is not None and control.role in ("link", "tab")
            self._arrived_at = screen if leads_there and not (self._submits or came_by_input) else None
            # A question may come between, whose answer is "Yes", or an address that is for those who are signed in.
            is_second = is_overlaid(after.screen) or control is None
            self._came_by_signing_out = any(map(_signs_out, self.steps[-2 if is_second else -1 :]))
        is_read_anew = after is not None and after.option.operation in ("reload", "visit")
        if not holds or is_read_anew or not any(each.id in self._edited for each in screen.controls):
            self._edited, self.is_own_doing = frozenset(), False
        elif is_submit:
            self.is_own_doing = True
        if after and came_by_input:
            self._edited = _fields_set_by(after, screen)
        if not (last and (last.holds, last.submits) == (holds, self._submits) and last.screen == screen):
            self._sightings.append(_Sighting(screen, holds, self._submits))

    def stands(self, check: Check) -> bool:
        """For a check that holds now, and was false at some point."""
        if self.is_own_doing and not check.after_reload:
            return False
        if check.kind in (*_OF_WHEREABOUTS, "download") or not self._sightings:
            return True
        if self._came_by_signing_out:  # the screen that the run began on is all that it has to show
            return True
        *earlier, now = self._sightings
        if self._arrived_at and self._submits:
            # That may have been a preview, and the submit have led back to the very page that lacked it.
            lacking = [each.screen for each in earlier if not (each.holds or each.screen.busy)]
            is_back = any(each.url == now.screen.url and _marks(each) == _marks(now.screen) for each in lacking)
            return is_back and self._arrived_at.url != now.screen.url
        if not now.holds:  # it is a message that has gone
            return True
        last_false = max((at for at, each in enumerate(earlier) if not each.holds), default=0)
        # What came to hold only after the last submit may be its work.
        before = [each for at, each in enumerate(earlier[:last_false]) if at == 0 or each.submits < now.submits]
        if not any(each.holds and _is_same_screen(each.screen, now.screen) for each in before):
            return True
        is_of_closing = check.kind == "no_text" or check.negated
        # A busy screen may not show a thing yet. What it does show was there.
        lacking = [each.screen for each in earlier if not each.holds and (is_of_closing or not each.screen.busy)]
        return any(_is_same_screen(each, now.screen) or (is_of_closing and is_overlaid(each)) for each in lacking)


def is_singled_out(steps: Sequence[Taken], is_its_row: Callable[[Screen, Row], bool], now: Screen) -> bool:
    """A submit on one record of a list, and then another list that has it and none of its neighbours.

    Its name was on every screen. But the same check is false for each record to which nothing was done.
    """
    last = max((at for at, each in enumerate(steps) if each.tier == "submit"), default=None)
    if last is None or not steps[last].changed or not (way := steps[last + 1 :]):
        return False
    # A search, a filter or the record's own link would single it out by itself.
    rows = [(each.screen, each.screen.index.row_of(each.option.control)) for each in way if each.option.control]
    if any(map(is_input, way)) or any(row and is_its_row(screen, row) for screen, row in rows):
        return False
    if any(_is_same_screen(each.screen, now) for each in steps[: last + 2]):
        return False
    neighbours = neighbours_of_the_record(steps, is_its_row)
    is_listed = any(is_its_row(now, row) for row in now.index.rows.all)
    return bool(is_listed and neighbours and neighbours.names and names_shown(now).isdisjoint(neighbours.names))


def ends_by_declining(steps: Sequence[Taken]) -> bool:
    """Cancel or No, after a step that began something. All that it has to show is that nothing came of that."""
    done = _after_signing_in([each for each in steps if each.option.operation not in (*LOOKS, "reload")])
    if len(done) < 2 or not (done[-1].changed and done[-2].changed and (control := done[-1].option.control)):
        return False
    # The one submit that may come before it is the step that the app asked about, such as Delete.
    submits = [at for at, each in enumerate(done[:-1]) if each.tier == "submit"]
    has_written = len(submits) > 1 or any(map(is_input, done[: submits[0] if submits else 0]))
    row = done[-1].screen.index.row_of(control)
    is_a_records_own = row is not None and row.group is not None  # it cancels an order
    is_kept = phrases("keeping_it").starts(terms(name_of(control))) and control.zone == "dialog"
    return (is_kept or means(name_of(control), "calling_off")) and not (has_written or is_a_records_own)


def _after_signing_in(steps: list[Taken]) -> list[Taken]:
    """A sign-in is typed and sent too, but is no write that a check has to prove."""
    sent = next((at for at, each in enumerate(steps) if not is_input(each)), 0)
    typed = [each.option.control for each in steps[:sent] if each.option.operation == "fill"]
    return steps[sent + 1 :] if [bool(each and each.secret) for each in typed] == [False, True] else steps


def _fields_set_by(step: Taken, screen: Screen) -> frozenset[str]:
    """Its own. If that has gone, those that changed, or else any."""
    own = {each.id for each in screen.controls if step.option.control and each.id == step.option.control.id}
    fields = [each for each in screen.controls if each.value is not None or each.checked is not None]
    before = {(each.id, each.value, each.checked) for each in step.screen.controls}
    changed = {each.id for each in fields if (each.id, each.value, each.checked) not in before}
    return frozenset(own or changed or (each.id for each in fields))


def _fills_by_a_tap(step: Taken, screen: Screen) -> bool:
    """A calendar's day may be a link or a button, which writes into a field."""
    before = {each.id: each.value for each in step.screen.controls if each.role == "textfield"}
    is_filled = any(each.value and before.get(each.id, each.value) != each.value for each in screen.controls)
    return step.tier != "submit" and is_filled


def _signs_out(step: Taken) -> bool:
    return step.option.control is not None and phrases("same.sign_out").starts(terms(name_of(step.option.control)))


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
