"""Finds the control that a phrase refers to, and says how sure that is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems, words
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.places import is_vouched_for, place_fit, row_fit
from jevd.daemon.deciders.local.references import Reference, kind_called
from jevd.daemon.deciders.local.scene import Act, Missing, Scene
from jevd.daemon.deciders.local.vocabulary import (
    ACTIONS,
    SAME_ACTIONS,
    SAME_LABELS,
    SAVE,
    holds_words,
    other_names,
    starts,
    whole,
)
from jevd.protocol.literals import Operation
from jevd.protocol.screen import Control

AMBIGUOUS = 0.15  # below every default floor
_CLOSE_CALL = 0.6  # enough for a step that can be undone, and not for a submit
_CLEAR_MARGIN = 0.055
_BY_KIND = 0.85
_NAMELESS = 0.75  # "the section" is rather the one that is called so
_SAYS_NOTHING = stems("now item record permanently forever yes here")
ARROWS = ("▾", "▼", "⌄", "⏷")
ON_TOP = ("dialog", "menu", "sheet")

Accept = Callable[[Control], bool]

_IS_KIND: dict[str, Accept] = {
    "checkbox": lambda control: control.role in ("checkbox", "switch"),
    "textfield": lambda control: control.role in ("textfield", "slider"),
    "box": lambda control: control.role in ("checkbox", "textfield"),
    "dropdown": lambda control: control.role == "dropdown" or control.label in ARROWS,
    "textarea": lambda control: control.input_type == "multiline",
    "icon": lambda control: control.role in ("button", "clickable", "link"),
    "option": lambda control: control.role in ("option", "menuitem", "radio", "chip"),
    "menu": lambda control: control.hoverable or control.expanded is not None or control.role == "dropdown",
    "section": lambda control: control.expanded is not None and control.role != "dropdown",
    "page": lambda control: bool(control.choices),
    "row": lambda control: bool(control.row) and (control.checked is not None or is_record(control)),
}


@dataclass(frozen=True)
class Match:
    control: Control
    fit: float
    reference: Reference = Reference()  # noqa: RUF009 (it is frozen)
    rivals: tuple[Control, ...] = ()  # those that fit as well; with `every`, the others that are meant
    runner_up: float = 0

    @property
    def confidence(self) -> float:
        """From the fit and the margin over the runner-up. It is not a probability."""
        if self.rivals and not self.reference.every:
            return AMBIGUOUS
        is_clear = self.fit >= names.SAME_WORDS or self.fit - self.runner_up >= _CLEAR_MARGIN
        return self.fit if is_clear else _CLOSE_CALL

    def act(
        self, scene: Scene, *operations: Operation, text: str | None = None, completes: bool = True
    ) -> Act | Missing:
        option = scene.option(self.control, *operations)
        if option is None:
            return Missing(self.reference.name, blocked=self.control)
        return Act(option, self.confidence, text, completes, () if self.reference.every else self.rivals)


def is_record(control: Control) -> bool:
    """Whether the control's label is data, as a link in a table is, and not a designer's wording."""
    if not control.row or control.zone is not None or starts(ACTIONS, control.label):
        return False
    return control.role in ("link", "clickable", "checkbox")


def find(scene: Scene, readings: Iterable[Reference], accept: Accept = lambda _: True) -> Match | None:
    """The best match under any reading. Between equals, the earlier and more literal reading wins."""
    best: Match | None = None
    for reference in readings:
        match = _find(scene, reference, accept)
        if match and (best is None or (match.fit, not match.rivals) > (best.fit, not best.rivals)):
            best = match
        if best and best.fit == names.EXACT and not best.rivals:
            break
    return best


def best_of(scene: Scene, controls: list[Control], fit: float = _BY_KIND) -> Match | None:
    """One of several controls that would all do."""
    return _ranked(scene, Reference(), [(fit, control) for control in controls])


def _find(scene: Scene, reference: Reference, accept: Accept) -> Match | None:
    if reference.noun and not is_vouched_for(scene, reference):
        return None
    fits = [(fit, control) for fit, control in _fits(scene, reference, accept) if fit]
    if reference.place:
        placed = [(place_fit(scene, reference, control), fit, control) for fit, control in fits]
        nearest = max((each[0] for each in placed), default=0)
        fits = [(min(fit, place), control) for place, fit, control in placed if place and place == nearest]
    elif reference.in_row:
        fits = [each for each in fits if each[1].row]
    if reference.kind:
        fits = [each for each in fits if _is_kind(each[1], reference.kind)] or fits
    return _ranked(scene, reference, fits)


def _is_kind(control: Control, kind: str) -> bool:
    return _IS_KIND[kind](control) if kind in _IS_KIND else control.role == kind


def _fits(scene: Scene, reference: Reference, accept: Accept) -> Iterator[tuple[float, Control]]:
    controls = scene.screen.controls
    if not reference.name:
        of_kind = [each for each in controls if _is_kind(each, reference.kind) and accept(each)]
        if not of_kind and reference.kind in ("button", "link"):
            of_kind = [each for each in controls if each.role == "clickable" and accept(each)]
        if not of_kind and reference.kind == "textarea":
            of_kind = [each for each in controls if each.role == "textfield" and accept(each)]
        if reference.kind == "row":
            heads = {each.row for each in controls if stands_for_all(each) or holds_words(r"sort\w*", each.label)}
            of_kind = _one_for_each_row([each for each in of_kind if each.row not in heads])
        yield from ((_NAMELESS, each) for each in of_kind)
        return
    name = scene.raw(reference.name)
    if not name.strip():
        return
    named = [(_fit(scene, name, reference, each), each) for each in scene.index.mentioning(name) if accept(each)]
    yield from named
    if reference.kind == "control" and (kind := kind_called(name) or kind_called(f"{name} field")):
        # A "text" control is one that is no text area.
        of_named_kind = _fits(scene, Reference(kind=kind), accept)
        yield from (each for each in of_named_kind if kind == "textarea" or each[1].input_type != "multiline")
    if any(fit >= names.SAME_STEMS for fit, _ in named):
        return
    for each in controls:
        if each.row and each.checked is not None and accept(each) and goes_by_its_row(each):
            yield min(row_fit(name, each), names.SAME_STEMS), each
    for other in () if reference.is_record else other_names(name, SAME_ACTIONS):
        for each in scene.index.mentioning(other):
            may_differ = reference.kind in ("icon", "verb") or not names.telling_words(each.label)
            if accept(each) and (may_differ or other in other_names(name, SAME_LABELS)):
                fit = _fit(scene, other, reference, each)
                yield fit and (names.OTHER_NAME if fit >= names.SAME_STEMS else names.IN_KEY), each


def goes_by_its_row(box: Control) -> bool:
    """It has no name of its own. The box in a table's head stands for all rows, and not for the column titles."""
    is_nameless = not box.label or starts("select|toggle", box.label)
    return bool(is_nameless) and not stands_for_all(box)


def stands_for_all(control: Control) -> bool:
    return control.checked is not None and "all" in words(f"{control.label} {control.key or ''}")


def _is_about_something_else(scene: Scene, verb: str, reference: Reference, control: Control) -> bool:
    """On bob's page, "Remove selected groups" is not how to remove bob. In his row, any longer label is about him."""
    is_in_his_row = control.row and not control.form and (reference.place or reference.in_row or control.zone in ON_TOP)
    if whole(SAVE, verb) or is_in_his_row:
        return False
    return not stems(control.label) - stems(verb) <= scene.index.topic | _SAYS_NOTHING


def _one_for_each_row(controls: list[Control]) -> list[Control]:
    rows: dict[tuple[str, ...], Control] = {}
    for control in sorted(controls, key=lambda each: each.checked is not None):
        rows.setdefault(control.row, control)
    # The rows of a list have the same shape; a stray row of navigation has not.
    shapes = [(each.section, len(each.row), each.role) for each in rows.values()]
    commonest = max(set(shapes), key=shapes.count, default=None)
    return [each for each in rows.values() if commonest and (each.section, each.role) == (commonest[0], commonest[2])]


def _fit(scene: Scene, name: str, reference: Reference, control: Control) -> float:
    if control.role == "link" and control.section and holds_words(r"recent(?:ly)?|history|my actions", control.section):
        # Such a link shows a record's name as it once was, and not what kind of record it is.
        if not reference.place and not reference.kind:
            return 0
        if reference.is_record:
            return 0
    if (
        reference.kind == "verb"
        and _is_about_something_else(scene, name, reference, control)
        and not names.is_same(name, control.label)
    ):
        return 0
    is_wording = reference.place or reference.kind in ("page", "verb")
    # A form's buttons may have the caption of its first field as their row.
    is_a_title = control.zone is None and control.value is None and control.label in scene.index.row_titles
    is_data = is_record(control) or is_a_title
    if reference.is_record or (is_data and not is_wording):
        if reference.is_record and starts(ACTIONS, control.label) and not starts(ACTIONS, name):
            return 0
        cells = (
            control.label or control.hint or "",
            *(control.detail if control.role in ("clickable", "button") else ()),
        )
        fit = max(names.record_fit(name, cell) for cell in cells)
        return fit or (0 if reference.is_record or not control.key else names.key_fit(name, control.key, control.label))
    is_field = control.value is not None or control.checked is not None or control.role in ("dropdown", "file")
    fit = names.label_fit(name, control.label, is_field=is_field and control.role != "radio")
    if fit < names.SAME_STEMS and control.hint:
        fit = max(fit, names.label_fit(name, control.hint, is_field=is_field) - 0.08)
    if fit < names.PART and control.role in ("clickable", "button"):
        fit = max(fit, *(min(names.record_fit(name, each), names.MORE_WORDS) for each in control.detail), 0)
    return max(fit, names.key_fit(name, control.key, control.label) if control.key else 0)


def _ranked(scene: Scene, reference: Reference, fits: list[tuple[float, Control]]) -> Match | None:
    if any(control.zone in ON_TOP and not control.covered for _, control in fits):
        fits = [each for each in fits if not each[1].covered]
    if not fits:
        return None
    top = max(fit for fit, _ in fits)
    equals = list({control.id: control for fit, control in fits if fit == top}.values())
    if reference.ordinal is not None:
        within = -len(equals) <= reference.ordinal < len(equals)
        return Match(equals[reference.ordinal], top, reference) if within else None
    if reference.every:
        return Match(equals[0], top, reference, tuple(equals[1:]))
    for prefer in _preferences(scene) if len(equals) > 1 else ():
        equals = [each for each in equals if prefer(each)] or equals
    # Of a button and the tab or row that wraps it, the button takes the click.
    first = next((each for each in equals if each.role == "button" and _do_the_same(equals[0], each)), equals[0])
    rivals = tuple(each for each in equals if not _do_the_same(first, each))
    runner_up = max((fit for fit, each in fits if fit < top and not _do_the_same(first, each)), default=0)
    return Match(first, top, reference, rivals, runner_up)


def _preferences(scene: Scene) -> Iterator[Accept]:
    """What a person goes by between namesakes: what is on top, what just appeared, and where they were working."""
    yield lambda control: not control.covered
    yield lambda control: control.zone in ON_TOP
    last = scene.last
    if last is None or (touched := last.option.control) is None:
        return
    if last.screen.url == scene.screen.url:
        before = {control.id for control in last.screen.controls}
        # A row that was just added is no more likely to be meant than the others.
        yield lambda control: control.id not in before and not control.row
        if touched.row:
            yield lambda control: control.row == touched.row
        if touched.form:
            yield lambda control: control.form == touched.form
    if touched.role == "dropdown":
        yield lambda control: name_of(touched) in control.row
    if touched.role == "link" and stems(name_of(touched)):
        yield lambda control: control.role == "link" and name_of(touched) in control.row


def _do_the_same(one: Control, other: Control) -> bool:
    if one.id == other.id:
        return True
    if one.href and other.href and not one.href.endswith("#") and not one.href.startswith("javascript:"):
        return one.href == other.href
    if one.label != other.label or one.row != other.row:
        return False
    if one.submits and other.submits:
        return one.form == other.form and not one.row
    return bool(one.label) and (_lies_in(one, other) or _lies_in(other, one))


def _lies_in(inner: Control, outer: Control) -> bool:
    a, b = inner.bounds, outer.bounds
    if a is None or b is None or not a.width or inner.role == outer.role:
        return False
    return b.x <= a.x + a.width / 2 <= b.x + b.width and b.y <= a.y + a.height / 2 <= b.y + b.height
