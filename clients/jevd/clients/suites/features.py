"""From a scenario to the goals of a test. Steps that follow one another are one goal, so that each knows the others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from msgspec import structs

from jevd.clients.suites.gherkin import Scenario, WrittenStep
from jevd.clients.suites.groups import Group, Groups, Texts, is_in_quotes
from jevd.clients.suites.placed import PlacedGoal, placed_at
from jevd.clients.suites.tables import column_name, is_secret, name_with_row
from jevd.protocol.mistakes import nearest
from jevd.protocol.placeholders import expand
from jevd.protocol.requests import Goal, Line

_PARAMETER = re.compile(r"<(?P<name>[^<>\n]+)>")
_BREAKS = re.compile("[\n\r\u2028]")
_QUOTES = re.compile("[\"“”「」]|^'|'$|'\\W|\\W'")
_DOC_STRING = "text"


class Unfit(Exception):
    """A part of a step would be dropped, so its test stops."""

    def __init__(self, line: int, advice: str) -> None:
        self.line = line
        self.advice = advice


def name_of(scenario: Scenario) -> str:
    return name_with_row(scenario.name, scenario.row, _PARAMETER)


def goals_of(scenario: Scenario, groups: Groups, texts: Texts, path: Path) -> Iterator[PlacedGoal]:
    """Raises Unfit, and SuiteError for a mistake in a group."""
    if scenario.problem:
        raise Unfit(*scenario.problem)
    steps = [each if each.in_background else _with_row(each, scenario.row, texts) for each in scenario.steps]
    bound = {step: found for step in steps if (found := groups.find(step.text, path, step.line))}
    for (in_background, is_bound), run in groupby(steps, lambda each: (each.in_background, each in bound)):
        if is_bound:
            yield from (goal for step in run for goal in _from_group(step, *bound[step], groups, texts))
        else:
            yield _as_one_goal(list(run), texts, in_background)


def _with_row(step: WrittenStep, row: dict[str, str], texts: Texts) -> WrittenStep:
    def cell(found: re.Match[str]) -> str:
        if found[1] not in row and (near := nearest(found[1], list(row))):
            raise Unfit(step.line, f"The examples have no column `{found[1]}`. Did you mean `<{near}>`?")
        return row.get(found[1], found[0])

    def in_sentence(found: re.Match[str]) -> str:
        text = cell(found)
        ends_its_quotes = _QUOTES.search(text) and is_in_quotes(step.text, found.start())
        name = "password" if is_secret(found[1]) else "cell"
        return texts.held(text, name) if ends_its_quotes or _BREAKS.search(text) else text

    return replace(
        step,
        text=_PARAMETER.sub(in_sentence, step.text),
        table=tuple(tuple(_PARAMETER.sub(cell, each) for each in cells) for cells in step.table),
        doc_string=step.doc_string and _PARAMETER.sub(cell, step.doc_string),
    )


def _as_one_goal(steps: Sequence[WrittenStep], texts: Texts, in_background: bool) -> PlacedGoal:
    def safe(text: str, name: str) -> str:
        return texts.held(text, name) if '"' in text or _BREAKS.search(text) else text

    sentences, lines = [], []
    for step in steps:
        if not step.text.strip():
            raise Unfit(step.line, "This step is empty. Say what to do, or remove it.")
        if step.table and step.doc_string is not None:
            raise Unfit(step.line, "This step has both a table and a doc string. Split it, or bind it to a group.")
        table = tuple(tuple(safe(each, "cell") for each in row) for row in step.table)
        if step.doc_string is not None:
            table = ((safe(step.doc_string, _DOC_STRING),),)
        sentences.append(re.sub(r'\\"', lambda _: texts.held('"', "quote"), step.text))
        lines.append(Line(keyword=step.keyword, table=table))
    goal = Goal(do="\n".join(sentences), lines=tuple(lines))
    step_lines, keywords = tuple(each.line for each in steps), tuple(each.written_keyword for each in steps)
    return PlacedGoal(goal, steps[0].line, (), in_background, step_lines, keywords=keywords)


def _from_group(
    step: WrittenStep, group: Group, given: dict[str, str], groups: Groups, texts: Texts
) -> Iterator[PlacedGoal]:
    """Once for each record of its table."""
    said = step.written_keyword + _without_secrets(step.text, given, texts)
    for record in _records(step, group):
        used = groups.goals_of(group, given | record, texts)
        if step.keyword == "then" and not any(each.goal.expect for each in used):
            used[-1] = replace(used[-1], goal=_ending_in_a_check(used[-1].goal))
        for each in used:
            yield replace(placed_at(each, step.line, before_each=step.in_background), bound_step=said)


def _without_secrets(text: str, given: dict[str, str], texts: Texts) -> str:
    """The daemon never has the text of a bound step, so it cannot hide a password in it."""
    for name, argument in given.items():
        text = text.replace(argument, f"{{{name}}}") if argument and is_secret(name) else text
    shown = {name: each for name, each in texts.values.items() if not is_secret(name)}
    return " ".join(expand(text, lambda name: shown.get(name, f"{{{name}}}")).split())


def _ending_in_a_check(goal: Goal) -> Goal:
    """Only the daemon can tell whether a sentence is one."""
    sentences = [each for each in (goal.do or "").split("\n") if each.strip()]
    lines = (*(Line(keyword="when") for _ in sentences[1:]), Line(keyword="then"))
    return structs.replace(goal, do="\n".join(sentences), lines=lines)


def _records(step: WrittenStep, group: Group) -> list[dict[str, str]]:
    """The group's own `{names}` tell whether the first row of the table holds the names, or its first column."""
    used = {name.casefold(): name for name in group.names_used}

    def names(headings: Sequence[str]) -> list[str]:
        return [used.get(column_name(each).casefold(), "") for each in headings]

    if step.doc_string is not None and _DOC_STRING not in used:
        raise Unfit(step.line, f"The group `{group.name}` has no {{{_DOC_STRING}}} for this step's doc string.")
    text = {} if step.doc_string is None else {used[_DOC_STRING]: step.doc_string}
    if not step.table:
        return [text]
    for table in (step.table, tuple(zip(*step.table, strict=True))):
        if len(table) > 1 and all(names(table[0])):
            return [text | dict(zip(names(table[0]), row, strict=True)) for row in table[1:]]
    unused = next((each for each in step.table[0] if not names([each])[0]), None)
    if unused is None:
        raise Unfit(step.line, "This table has only its headings. Add a row.")
    raise Unfit(step.line, f"The group `{group.name}` has no {{{column_name(unused)}}} for that column of this table.")
