"""A feature file's scenarios, as Cucumber's parser reads them, with backgrounds and rules unfolded."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gherkin.dialect import DIALECTS, Dialect
from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser
from rapidfuzz.distance import OSA

from jevd.clients.suites.mistake import Mistake, SuiteError
from jevd.clients.suites.parsing import read_any_unicode, refuse_conflict
from jevd.clients.suites.tables import MOST_ROWS
from jevd.protocol.requests import Keyword

Node = dict[str, Any]

_KEYWORDS: dict[str, Keyword] = {"Context": "given", "Action": "when", "Outcome": "then", "Unknown": "when"}
_NEAR_A_KEYWORD = frozenset(("the", "they", "them", "than", "thin", "ten", "hen", "give", "gives"))
_PARTS = {
    "#FeatureLine": "`Feature:`",
    "#ScenarioLine": "`Scenario:`",
    "#StepLine": "a step",
    "#ExamplesLine": "`Examples:`",
    "#TableRow": "a row of a table",
}


@dataclass(frozen=True)
class WrittenStep:
    keyword: Keyword
    written_keyword: str  # with the space after it, in a language that has one
    text: str
    line: int
    in_background: bool
    table: tuple[tuple[str, ...], ...] = ()
    doc_string: str | None = None


@dataclass(frozen=True)
class Scenario:
    """For an outline, one row of its examples: `line` is that row's, and `row` is not yet in its name or steps."""

    name: str
    line: int
    tags: tuple[str, ...]
    steps: tuple[WrittenStep, ...]
    row: dict[str, str] = field(default_factory=dict)
    problem: tuple[int, str] | None = None  # a line that Cucumber would leave out in silence, and what to do


def read_feature(path: Path) -> tuple[str, list[Scenario]]:
    """Its name and its scenarios. Raises SuiteError."""
    text = read_any_unicode(path)
    refuse_conflict(text, path)
    # Pasted from a wiki, a step has a no-break space after its keyword.
    lines = [re.sub(r"^(\s*[^\s|]+)[\xa0\u3000\t]", r"\1 ", each) for each in text.split("\n")]
    try:
        feature: Any = Parser().parse("\n".join(lines)).get("feature")
    except (CompositeParserException, ParserException) as error:
        errors = error.errors if isinstance(error, CompositeParserException) else [error]
        mistakes = [_explained(each, lines, path) for each in errors]
        if opening := _unclosed_doc_string(lines):  # whatever seems wrong after it may be its doing
            advice = f"This doc string is not closed. End it with a line of {lines[opening - 1].strip()[:3]}."
            mistakes = [*(each for each in mistakes if (each.line or 0) < opening), Mistake(path, opening, advice)]
        raise SuiteError(*mistakes) from None
    if feature is None:
        return "", []
    reader = _Reader(path, lines, feature["language"])
    scenarios = list(reader.scenarios_in(feature, (), ()))
    if reader.mistakes:
        raise SuiteError(*reader.mistakes)
    return feature["name"], scenarios


class _Reader:
    def __init__(self, path: Path, lines: Sequence[str], language: str) -> None:
        self.mistakes: list[Mistake] = []
        self._path = path
        self._lines = lines
        self._dialect: Any = Dialect.for_name(language)

    def scenarios_in(self, parent: Node, background: Sequence[Node], tags: Sequence[str]) -> Iterator[Scenario]:
        self._note_lost_lines(parent, has_steps=False)
        tags = (*tags, *_tags_of(parent))
        for child in parent["children"]:
            if "rule" in child:
                yield from self.scenarios_in(child["rule"], background, tags)
            elif "background" in child:
                self._note_lost_lines(child["background"], has_steps=True)
                background = (*background, *child["background"]["steps"])
            else:
                self._note_lost_lines(child["scenario"], has_steps=True)
                yield from self._unfolded(child["scenario"], background, (*tags, *_tags_of(child["scenario"])))

    def _unfolded(self, scenario: Node, background: Sequence[Node], tags: tuple[str, ...]) -> Iterator[Scenario]:
        name, line, examples = scenario["name"] or scenario["keyword"], _line_of(scenario), scenario["examples"]
        written = (*background, *scenario["steps"])
        steps = tuple(_steps(written, len(background)))
        problem = self._cut_row([row for each in written for row in each.get("dataTable", {}).get("rows", ())])
        if not scenario["steps"]:
            problem = line, "This scenario has no steps. Write them, or tag it @skip."
        rows = [(each, row) for each in examples for row in each["tableBody"]]
        is_outline = bool(examples) or any(re.search(r"<[^<>]+>", each["text"]) for each in scenario["steps"])
        if not rows:
            if examples or (is_outline and scenario["keyword"] in self._dialect.scenario_outline_keywords):
                problem = line, "This outline has no row of examples. Add one, or tag it @skip."
            yield Scenario(name, line, tags, steps, problem=problem)
        if len(rows) > MOST_ROWS:
            raise SuiteError(Mistake(self._path, line, f"An outline may have {MOST_ROWS:,} rows. Split it."))
        for each, row in rows:
            cells = dict(zip(reversed(_cells_of(each["tableHeader"])), reversed(_cells_of(row)), strict=True))
            own = problem or self._cut_row([each["tableHeader"], row])
            yield Scenario(name, _line_of(row), (*tags, *_tags_of(each)), steps, dict(reversed(cells.items())), own)

    def _cut_row(self, rows: Sequence[Node]) -> tuple[int, str] | None:
        for line in map(_line_of, rows):
            if (rest := self._lines[line - 1].rpartition("|")[2].strip()) and not rest.startswith("#"):
                return line, "What follows the last `|` of this row would be dropped. End the row with `|`."
        return None

    def _note_lost_lines(self, node: Node, *, has_steps: bool) -> None:
        """Gherkin takes a line with a misspelt keyword for prose, and the step or scenario is then never run."""
        prose = [each.strip() for each in node["description"].split("\n") if each.strip()]
        lost = [each for each in prose if self._is_like_a_heading(each)]
        if has_steps:
            # Prose that is wrapped may have a line that begins with "when", but seldom as its first or its last.
            lost += [each for each in (*prose[:1], *prose[-1:]) if self._is_like_a_step(each)]
        elif any(each.startswith(_worded(self._dialect.then_keywords)) for each in prose):
            lost += [each for each in prose if each.startswith(_worded(self._dialect.when_keywords))]
        if lost:
            lines = enumerate(self._lines[_line_of(node) :], _line_of(node) + 1)
            line = next((number for number, each in lines if each.strip() == lost[0]), _line_of(node))
            advice = (
                "Gherkin takes this line for a description, so it would never run. A keyword needs its exact spelling "
                "and capitals, a heading a plain `:` right after it, and a step a scenario. For prose, begin with `#`."
            )
            self.mistakes.append(Mistake(self._path, line, advice))

    def _is_like_a_heading(self, line: str) -> bool:
        dialect = self._dialect
        first, colon, _ = unicodedata.normalize("NFKC", line).casefold().partition(":")
        headings = (*dialect.scenario_keywords, *dialect.scenario_outline_keywords, *dialect.background_keywords)
        near = (each for each in map(str.casefold, headings) if f"{each}s" != first)  # "Examples:" leads prose too
        return bool(colon) and any(OSA.distance(first.strip(), each) <= (len(each) > 6) for each in near)

    def _is_like_a_step(self, line: str) -> bool:
        dialect, word = self._dialect, re.split(r"\W", line.casefold())[0]
        leading = _worded([*dialect.given_keywords, *dialect.when_keywords, *dialect.then_keywords])
        if word in (each.strip().casefold() for each in leading):
            return True
        near = (each.strip().casefold() for each in leading if len(each) > 4)
        return word not in _NEAR_A_KEYWORD and any(OSA.distance(word, each) == 1 for each in near)


def _steps(written: Sequence[Node], in_background: int) -> Iterator[WrittenStep]:
    keyword: Keyword = "given"
    for number, step in enumerate(written):
        keyword = _KEYWORDS.get(step["keywordType"], "and" if keyword == "then" else keyword)
        table = tuple(_cells_of(row) for row in step.get("dataTable", {}).get("rows", ()))
        doc_string = step.get("docString", {}).get("content")
        is_of_background = number < in_background
        yield WrittenStep(keyword, step["keyword"], step["text"], _line_of(step), is_of_background, table, doc_string)


def _worded(keywords: Sequence[str]) -> tuple[str, ...]:
    return tuple(each for each in keywords if each != "* ")


def _line_of(node: Node) -> int:
    return int(node["location"]["line"])


def _tags_of(node: Node) -> list[str]:
    return [each["name"].removeprefix("@") for each in node["tags"]]


def _cells_of(row: Node) -> tuple[str, ...]:
    return tuple(each["value"] for each in row["cells"])


def _unclosed_doc_string(lines: Sequence[str]) -> int | None:
    """Its line. The next one's opening closes it, and then it holds a line that stands further left than it does."""
    opening, fence, indent, overrun = None, "", 0, None
    for number, line in enumerate(lines, 1):
        text = line.lstrip()
        if opening is None and text.startswith(('"""', "```")):
            opening, fence, indent = number, text[:3], len(line) - len(text)
        elif opening and text.startswith(fence):
            opening = None
        elif opening and text and len(line) - len(text) < indent:
            overrun = overrun or opening
    return opening and (overrun or opening)


def _explained(error: ParserException, lines: Sequence[str], path: Path) -> Mistake:
    number = min(error.location["line"], len(lines))
    line, said = lines[number - 1].strip(), str(error).partition("): ")[2]
    heading = re.split("[:：]", line)[0].strip()
    languages = [name for name, words in DIALECTS.items() if heading in words["feature"] and name != "en"]
    if "inconsistent cell count" in said:
        advice = "This row has another number of cells than the first of its table. Write `\\|` for a `|` in a cell."
    elif "expected: " not in said:
        advice = f"{said}."
    elif said.startswith("unexpected end"):
        advice = "The file ends too soon. Put a scenario after its last tag."
    elif "#Language" in said and languages:
        advice = f"For these keywords, begin the file with `# language: {languages[0]}`, and use a plain `:`."
    elif line.startswith(f"{heading}："):
        advice = "Gherkin needs a plain `:` after a keyword, not `：`."
    else:
        wanted = " or ".join(words for token, words in _PARTS.items() if token in said.partition(", got")[0])
        advice = f"Gherkin expects {wanted or 'something else'} here. Check the keyword's spelling and capitals."
    return Mistake(path, number, advice)
