"""Dates that cannot be typed whole: into a field in segments, or from a calendar."""

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import pairwise

from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.screen import PICKER, Screen, name_of
from jevd.daemon.deciders.local.choose import is_dropdown, pick
from jevd.daemon.deciders.local.fill import shows_an_iso_date, type_into
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.dates import day_in, is_one_date, iso_text, month_in
from jevd.daemon.language.lexicon import groups, phrases, terms
from jevd.daemon.language.selectors import Phrase, Place, named
from jevd.daemon.matching.calendars import days_of_the_month
from jevd.daemon.matching.grades import Grade, same_grade
from jevd.daemon.matching.parts import ON_TOP
from jevd.protocol.placeholders import names_in
from jevd.protocol.screen import Control

_MOST_TURNS = 60
_SIGNS = {"later": ("›", ">", "→", "▶", "❯"), "earlier": ("‹", "<", "←", "◀", "❮")}
_FEWEST_DAYS = 7


def set_date(scene: Scene, field: Phrase | None, text: to.Text) -> Outcome | None:
    """None where the text is no date, or the field takes it as any text. With no field, a picker must be open."""
    written = scene.raw(text.template)
    is_secret = set(names_in(text.template)) & set(scene.question.goal.inputs.secrets)
    if is_secret or not is_one_date(written):
        return None
    open_pickers = [each for each in scene.screen.controls if each.input_type == PICKER and each.expanded]
    if not field and (picker := scene.one_of(open_pickers, Grade.NEARLY)):
        return type_into(scene, picker, text.template)
    if ":" in written:
        return None
    segments = _segments(scene, field) if field else {}
    is_open = (scene.did("tap") if field else _was_open(scene)) and bool(_pages(scene))
    opener = scene.find(field, lambda each: not each.choices, Grade.GAINED_WORDS) if field and not segments else None
    if not (segments or is_open or (opener and _may_open_a_calendar(opener.control, written))):
        return None
    try:
        day = date.fromisoformat(iso_text(written, "date"))
    except ValueError as error:
        return Stop("unclear_date", str(error))
    if segments:
        return _fill_segments(scene, segments, day)
    if is_open or opener is None:
        return _pick(scene, day)
    if scene.acted:
        return None  # what it opened is a list, or nothing
    if day_in(opener.control.value or "") == day and not opener.rivals:
        return Holds(opener.grade)
    return scene.act(opener, "tap", completes=False)


def _was_open(scene: Scene) -> bool:
    first = scene.acted[0].screen if scene.acted else scene.screen
    shown = [each for each in first.controls if not each.covered]
    spelt = sum(bool(each.hint and each.hint.isdecimal() and day_in(each.label)) for each in shown)
    is_on_top = bool(days_of_the_month([each for each in shown if each.zone in ON_TOP]))
    return spelt >= _FEWEST_DAYS or is_on_top or _before_an_earlier_opening(scene) is not None


def _before_an_earlier_opening(scene: Scene) -> Screen | None:
    """Where the clause before has brought up the days of a month, whatever their markup."""
    history = scene.question.history
    steps = [each for each in history[: len(history) - len(scene.own)] if each.option.operation not in LOOKS]
    if not steps or steps[-1].option.operation != "tap" or steps[-1].screen.url != scene.screen.url:
        return None
    before, first = steps[-1].screen, scene.acted[0].screen if scene.acted else scene.screen
    return before if days_of_the_month(first.controls) and not days_of_the_month(before.controls) else None


def _screen_before(scene: Scene) -> Screen | None:
    """From before a step opened the calendar."""
    return scene.acted[0].screen if scene.acted and not _was_open(scene) else _before_an_earlier_opening(scene)


def _may_open_a_calendar(control: Control, written: str) -> bool:
    if control.input_type == PICKER:
        return False  # its target sets the picker in one step, however far away the day is
    if control.role == "textfield" and control.expanded is not None and not shows_an_iso_date(control):
        return control.read_only or any(map(str.isalpha, written))  # a picker reads only its own format
    return control.read_only or control.role == "dropdown" or (control.role == "button" and not control.submits)


def _segments(scene: Scene, field: Phrase) -> dict[str, Control]:
    """The day, month and year under that caption, if there is one of each."""
    names = [scene.raw(each.name) for each in field if each.name]
    found: dict[str, list[Control]] = {}
    for control in scene.screen.controls:
        own, _, whole = name_of(control).partition(",")  # "month, Due date"
        said = terms(own)
        part = next((part for part, words in groups("date_parts").items() if words.has(said)), None)
        if part and control.value is not None and not control.covered:
            is_its = any(same_grade(name, whole) for name in names)
            if is_its or scene.places.grade([Place("in", field)], control) >= Grade.SAME_WORDS:
                found.setdefault(part, []).append(control)
    is_whole = len(found) == len(groups("date_parts")) and all(len(each) == 1 for each in found.values())
    return {part: each[0] for part, each in found.items()} if is_whole else {}


def _fill_segments(scene: Scene, segments: dict[str, Control], day: date) -> Outcome:
    """From the year down, since a day may not exist in the month that is there now."""
    for part in ("year", "month", "day"):
        control, number = segments[part], getattr(day, part)
        if (
            scene.did("fill", control)
            or scene.did("select", control)
            or (control.value or "").lstrip("0") == str(number)
        ):
            continue
        found = Found(control, Grade.NEARLY)
        if not is_dropdown(control):
            return scene.act(found, "fill", text=f"{number:02}", completes=part == "day")
        spellings = (str(number), f"{number:02}", *(groups("months")[str(number)].written if part == "month" else ()))
        entry = next((each for each in control.choices if each.casefold() in spellings), spellings[0])
        picked = pick(scene, found, named(entry))
        if not isinstance(picked, Holds):
            return replace(picked, completes=False) if isinstance(picked, Act) else picked
    return Holds(Grade.NEARLY)


def _days(scene: Scene) -> dict[date, Control]:
    """Those that say which day they are."""
    before = _before(scene)
    usable = (each for each in scene.screen.controls if each.value is None and not each.covered and not each.href)
    spelt = ((day_in(each.label) or day_in(each.hint or ""), each) for each in usable if each.id not in before)
    days = {day: control for day, control in spelt if day}
    return days if len(days) >= _FEWEST_DAYS else {}


def _before(scene: Scene) -> set[str]:
    """What could be reached before the calendar was opened."""
    before = _screen_before(scene)
    return {each.id for each in before.controls if not each.covered} if before else set()


def _pages(scene: Scene) -> list[date]:
    """The first day of each month that the calendar shows."""
    if days := _days(scene):
        months = Counter(each.replace(day=1) for each in days)
        return sorted(month for month, count in months.items() if count > 14 or count == max(months.values()))
    if not days_of_the_month(scene.screen.controls):
        return []
    before, known = _screen_before(scene), _before(scene)
    said = {each.text for each in before.texts} if before else set()
    # A heading that opens a list of years is a button.
    buttons = (each for each in scene.screen.controls if each.id not in known and not each.covered)
    if headed := set(filter(None, (month_in(each.label) for each in buttons if each.role == "button"))):
        return sorted(headed)
    texts = [each.text for each in scene.screen.texts if each.text not in said and not each.covered]
    headings = (*texts, *map(" ".join, pairwise(texts)))
    return sorted(set(filter(None, map(month_in, headings))))


def _pick(scene: Scene, day: date) -> Outcome:
    pages, month = _pages(scene), day.replace(day=1)
    if month in pages:
        numbered = days_of_the_month(scene.screen.controls) if len(pages) == 1 else {}
        control = _days(scene).get(day) or numbered.get(day.day)
        return scene.act(Found(control, Grade.NEARLY), "tap") if control else Missing(str(day), "day in its calendar")
    way = "later" if month > pages[-1] else "earlier"
    near = pages[-1] if way == "later" else pages[0]
    is_years_away = abs((month.year - near.year) * 12 + month.month - near.month) >= 12
    turn = (is_years_away and _turner(scene, way, by_year=True)) or _turner(scene, way, by_year=False)
    if turn and len(scene.acted) > _MOST_TURNS:
        return Stop("not_found", f"that day is more than {_MOST_TURNS} pages away in the calendar")
    return scene.act(turn, "tap", completes=False) if turn else Missing("", f"way to {way} months in its calendar")


def _turner(scene: Scene, way: str, *, by_year: bool) -> Found | None:
    def turns(control: Control) -> bool:
        said = terms(f"{control.label} {control.hint or ''}")
        is_that_way = groups("turning")[way].within(said) or control.label in _SIGNS[way]
        return is_that_way and phrases("date_parts.year").within(said) == by_year

    before = _before(scene)
    fresh = (each for each in scene.screen.controls if each.id not in before and not each.covered)
    return scene.one_of([each for each in fresh if leads_somewhere(each) and turns(each)], Grade.NEARLY)
