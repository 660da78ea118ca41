"""A Gherkin scenario: a goal with one step to a line, whose keywords say what each line must be.

A step's table is spelled out as sentences on that step's line, so the goal is then read like any other.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import regex
from msgspec import structs

from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause, Command
from jevd.daemon.language.languages import Language, languages
from jevd.daemon.language.parse import ParsedGoal, parse
from jevd.daemon.language.tokens import tokens_of
from jevd.protocol.requests import Keyword, Line

Table = Sequence[Sequence[str]]

_PLAIN_ACTIONS = (to.Fill, to.Choose, to.SetState, to.Keys, to.Remember, to.Prohibition)


@dataclass(frozen=True)
class Scenario:
    """Lines count from 1."""

    keywords: tuple[Keyword, ...] = ()
    unread: tuple[tuple[int, str], ...] = ()  # lines that could not be spelled out, and why
    written: tuple[str, ...] = ()  # the lines as the user has them, but for their passwords

    def keyword_of(self, clause: Clause) -> Keyword | None:
        return self.keywords[clause.line - 1] if 0 < clause.line <= len(self.keywords) else None


def spelled_out(
    wording: str, lines: Sequence[Line], language: str | None, *, is_at_start: bool = False
) -> tuple[str, Scenario]:
    """`is_at_start` says that the target has just been opened. Raises ValueError as `parse` does."""
    spelled, unread = [], []
    for number, (text, line) in enumerate(zip(wording.split("\n"), lines, strict=True), 1):
        step = _Step(text, line.keyword, language)
        sentences = step.with_table(line.table) if line.table else [step.as_asked(text)]
        is_at_start = is_at_start and step.only_opens_the_app and not line.table
        if is_at_start:
            sentences = [step.words["is_open"]]
        elif not sentences:
            unread.append((number, "does not say what to do with the table or text under it"))
        elif step.only_opens_the_app and step.asks_nothing:
            unread.append((number, 'cannot open the app again in the middle of a test (say `I go to "/"`)'))
        spelled.append("; ".join(sentences or [text]))
    return "\n".join(spelled), Scenario(tuple(each.keyword for each in lines), tuple(unread))


def by_line(parsed: ParsedGoal, template: str) -> ParsedGoal:
    """With the line of each clause. One that is implied is on the line of the clause before it."""
    clauses: list[Clause] = []
    for clause in parsed.clauses:
        line = clauses[-1].line if clause.is_implied and clauses else template.count("\n", 0, clause.start) + 1
        clauses.append(structs.replace(clause, line=line))
    return replace(parsed, clauses=tuple(clauses))


def first_unfit(parsed: ParsedGoal, scenario: Scenario, *, has_model: bool) -> tuple[int, str] | None:
    """The first line that cannot be carried out as its keyword asks, and why."""
    for number, keyword in enumerate(scenario.keywords, 1):
        own = [each for each in parsed.clauses if each.line == number and not each.is_implied]
        if why := dict(scenario.unread).get(number):
            return number, why
        if not own:
            return number, "was read as part of another step (is a quote left open?)"
        if keyword in ("then", "and") and not (_checks(own) or (keyword == "and" and _plainly_acts(own))):
            return number, 'checks nothing on a screen. Say what is shown, as in `I should see "Saved"`, or use When'
        if keyword == "given" and any(_is_of_absence(each.command) for each in own):
            return number, "says what is not there, which any screen without it would bear out"
        if _is_free(own) and not (keyword == "when" and has_model):
            return number, "names nothing to do or to see on a screen"
    return None


def needs_an_action(clauses: Iterable[Clause]) -> bool:
    """Whether no screen could be as these clauses ask before anything is done."""
    commands = (each.command for each in clauses if not each.is_implied)
    return any(
        isinstance(each, to.Free | to.Do | to.Create | to.Rename | to.Keys | to.Drag) or _is_a_click(each)
        for each in commands
    )


def _is_a_click(command: Command) -> bool:
    return isinstance(command, to.Press) and not command.opens


def _is_free(clauses: Iterable[Clause]) -> bool:
    return any(isinstance(each.command, to.Free) for each in clauses)


def _checks(clauses: Sequence[Clause]) -> bool:
    """ "I am on the Orders page" must not go there."""
    arrives = any(isinstance(each.command, to.Press) and each.command.given for each in clauses)
    is_checked = any(isinstance(each.command, to.Verify) and each.condition is None for each in clauses)
    return is_checked and not arrives and not _is_free(clauses)


def _plainly_acts(clauses: Iterable[Clause]) -> bool:
    """ "The user returns to the list" could as well say what the app does."""
    return all(isinstance(each.command, _PLAIN_ACTIONS) or _is_a_click(each.command) for each in clauses)


def _is_of_absence(command: Command) -> bool:
    if not isinstance(command, to.Verify):
        return False
    check = command.check
    return check.no_text is not None or check.negated or check.count == 0 or check.at_most is not None


class _Step:
    def __init__(self, text: str, keyword: Keyword, language: str | None) -> None:
        self._head = text.rstrip(":： ")
        self._keyword = keyword
        self._fixed = language
        self.words = _language_of(text, language).scenarios

    @property
    def only_opens_the_app(self) -> bool:
        return self._keyword in ("given", "when") and self._is("opens_the_app", self._head)

    @property
    def asks_nothing(self) -> bool:
        return all(isinstance(each.command, to.Nothing) for each in self._read(self._head))

    def as_asked(self, sentence: str) -> str:
        """An outcome is worded so that it reads as a check."""
        if self._keyword in ("given", "when") or (self._keyword == "and" and _plainly_acts(self._read(sentence))):
            return sentence
        worded = (each.format(sentence) for each in self.words.get("as_a_check", ()))
        return next((each for each in worded if _checks(self._read(each))), sentence)

    def with_table(self, table: Table) -> list[str]:
        """Nothing, if the step does not say what the table is for."""
        if not self.words or not table[0]:
            return []
        if len(table[0]) == 1:
            has_heading = len(table) > 1 and self._is("list_heading", table[0][0], any_case=False)
            texts = [row[0] for row in table[has_heading:]]
            if self._keyword in ("then", "and") and self._is("in_order", self._head):
                return [self.words["comes_before"].format(*each) for each in pairwise(texts)]
            return self._for_each(texts)
        if len(table) == 1 and (len(table[0]) > 2 or self._is("sees_rows", self._head)):
            return self._for_each(table[0])
        if self._is("sees_fields", self._head) or self._is("sees_rows", self._head):
            return self._as_checks(table)
        return [] if self._keyword == "then" else self._as_input(table)

    def _for_each(self, texts: Sequence[str]) -> list[str]:
        """The step once for each text, which stands where it says "the following", or else at its end."""
        before, *after = regex.split(self.words["the_following"], self._head, maxsplit=1, flags=regex.IGNORECASE)
        frames = [(before, f" {after[0].strip()}".rstrip())] if after else []
        if isinstance(self._read(f'{self._head}: "x"')[0].command, to.Create):
            frames.insert(0, (f"{self._head}:", ""))
        for start, end in (*frames, (self._head, "")):
            sentence = self.as_asked(f'{start.rstrip()} "\ue000"{end}'.lstrip())
            commands = [each.command for each in self._read(sentence) if not each.is_implied]
            is_appended_to_a_name = not after and isinstance(commands[-1], to.Press | to.Do)
            if not (is_appended_to_a_name or _is_free(self._read(sentence))) and _has_on_its_own(commands, "\ue000"):
                return [sentence.replace("\ue000", text) for text in texts]
        return []

    def _as_input(self, table: Table) -> list[str]:
        pairs = self._pairs(table)
        records = [pairs] if pairs is not None else [list(zip(table[0], row, strict=True)) for row in table[1:]]
        words = self.words
        sends = regex.fullmatch(words["sends"], self._head, flags=regex.IGNORECASE)
        if sends or self._is("fills", self._head):
            last = [sends["verb"] or words["sign_in"]] if sends else []
            return [said for record in records for said in (*(words["fill"].format(*each) for each in record), *last)]
        adds = regex.sub(words["with_these"], "", self._head, flags=regex.IGNORECASE)
        adds = regex.sub(words["several"], words["one"], adds, flags=regex.IGNORECASE)
        if not isinstance(self._read(adds)[0].command, to.Create):
            return []
        attributes = (", ".join(words["attribute"].format(*each) for each in record) for record in records)
        return [words["adds"].format(adds, each) for each in attributes]

    def _as_checks(self, table: Table) -> list[str]:
        pairs = None if self._is("sees_rows", self._head) else self._pairs(table)
        if pairs is not None:
            return [self.words["field_is" if text else "field_is_empty"].format(name, text) for name, text in pairs]
        return list(self._checks_of_rows(table))

    def _checks_of_rows(self, table: Table) -> Iterator[str]:
        (_, *columns), *rows = table
        for name, *cells in rows:
            yield self.words["row_is_shown"].format(name)
            for column, text in zip(columns, cells, strict=True):
                yield self.words["cell_is" if text else "cell_is_empty"].format(name, column, text)

    def _pairs(self, table: Table) -> list[tuple[str, str]] | None:
        """A field and its text on each row. None where the first row names the fields, as it does for three or more."""
        if len(table[0]) != 2:
            return None
        has_heading = self._is("pairs_heading", " ".join(table[0]))
        names_fields = all(self._is("field_name", each) for each in table[0])
        if not has_heading and names_fields and len(table) > 1 and not self._is("field_name", table[1][0]):
            return None
        return [(name, text) for name, text in table[has_heading:]]

    def _is(self, name: str, text: str, *, any_case: bool = True) -> bool:
        """A column's heading may be in another language than its step."""
        patterns = (each.scenarios[name] for each in languages().values() if name in each.scenarios)
        return any(regex.fullmatch(each, text, flags=regex.IGNORECASE * any_case) for each in patterns)

    def _read(self, sentence: str) -> tuple[Clause, ...]:
        return parse(sentence, self._fixed).clauses


def _has_on_its_own(commands: Sequence[Command], text: str) -> bool:
    """Whether the text is a whole name or text of a command, and not the end of a longer one."""
    return repr(text) in repr(commands)


def _language_of(text: str, fixed: str | None) -> Language:
    """A label in Latin letters is common in a sentence of any other script."""
    words = "".join(each.text for each in tokens_of(text) if each.kind == "word")
    used = [each for each in languages().values() if each.script.search(words)] or list(languages().values())
    return languages().get(fixed or "") or min(used, key=lambda each: bool(each.script.match("a")))
