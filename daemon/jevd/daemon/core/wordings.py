"""The shortest words by which a goal reaches a control. Each is read and matched as a goal's own would be."""

from collections.abc import Iterator
from contextlib import suppress

from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language import commands as to
from jevd.daemon.language.languages import languages
from jevd.daemon.language.parse import parse
from jevd.daemon.language.selectors import Phrase
from jevd.daemon.language.text import is_unspaced
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import Grade
from jevd.protocol.placeholders import expand, literal
from jevd.protocol.screen import Control

_LONGEST_NAME = 80


class Wordings:
    def __init__(self, screen: Screen, redact: Redactor, language: str | None = None, goal: str = "") -> None:
        self._screen = screen
        self._redact = redact
        self._language = language or ("zh" if any(map(is_unspaced, goal)) else "en")
        self._forms = languages()[self._language].naming or languages()["en"].naming
        self._finder = Finder(screen.index, lambda template: expand(template, str))

    def of(self, control: Control) -> str | None:
        """One in the screen's own words comes before a key, and that before a place in the order."""
        for candidates in (self._in_words(control), self._by_key(control), self._by_order(control)):
            for wording in sorted(dict.fromkeys(candidates), key=len):
                if self._redact(wording) == wording and self._reaches(wording, control):
                    return wording
        return None

    def _in_words(self, control: Control) -> Iterator[str]:
        row, kind = self._screen.index.row_of(control), self._forms.get(control.role, "")
        cells = [each for each in self._screen.index.rows.naming(row) if each != control.label] if row else []
        sections = [each for each in (control.section, *control.outer_sections[:1]) if each]
        for name in _spellings(name_of(control)) or [self._forms["the"].format(kind=kind)] * bool(kind):
            yield name
            yield from [self._forms["of_kind"].format(name=name, kind=kind)] * bool(kind and name_of(control))
            for form, places in (("in_row", cells[:2]), ("in_section", sections)):
                yield from (self._forms[form].format(name=name, place=it) for at in places for it in _spellings(at))

    def _by_key(self, control: Control) -> Iterator[str]:
        if control.key and '"' not in control.key:
            yield f'key="{literal(control.key)}"'

    def _by_order(self, control: Control) -> Iterator[str]:
        kind = self._forms.get(control.role, "")
        for name in (*_spellings(name_of(control))[-1:], ""):
            plain = self._forms["of_kind"].format(name=name, kind=kind) if kind else name
            alike = [each.id for each in self._meant_by(plain)]
            if control.id in alike:
                number = alike.index(control.id) + 1
                ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 * (number % 100 // 10 != 1), "th")
                yield " ".join(self._forms["nth"].format(number=number, ending=ending, name=name, kind=kind).split())

    def _reaches(self, wording: str, control: Control) -> bool:
        meant = self._meant_by(wording)
        leads_elsewhere = control.href is not None and "#" not in control.href
        return meant == [control] or (leads_elsewhere and {each.href for each in meant} == {control.href})

    def _meant_by(self, wording: str) -> list[Control]:
        phrase = self._phrase(wording)
        found = self._finder.find(phrase) if phrase else []
        is_sure = all(each.grade >= Grade.PART or not each.selector.name for each in found)
        return [each.control for each in found if is_sure and not each.control.covered]

    def _phrase(self, wording: str) -> Phrase | None:
        with suppress(ValueError):
            commands = [each.command for each in parse(self._forms["click"].format(it=wording)).clauses]
            if len(commands) == 1 and isinstance(commands[0], to.Press):
                return commands[0].target
        return None


def _spellings(name: str) -> list[str]:
    """Bare if it is a word or two, and in quotes."""
    if not name or len(name) > _LONGEST_NAME or "\n" in name:
        return []
    is_plain = name.replace(" ", "", 2).isalnum()
    marks = next((each for each in ('""', "“”", "「」") if not set(each) & set(name)), "")
    return [name] * is_plain + [f"{marks[0]}{literal(name)}{marks[1]}"] * bool(marks) if marks else []
