"""The mistakes in a test that show without a daemon or an environment."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from jevd.clients.suites.mistake import Mistake
from jevd.clients.suites.placed import PlacedGoal, SuiteTest
from jevd.protocol.checks import Check
from jevd.protocol.mistakes import nearest
from jevd.protocol.placeholders import UNIQUE, expand, names_in
from jevd.protocol.requests import FlutterOptions


def mistakes_in(test: SuiteTest) -> Iterator[Mistake]:
    settings = test.settings
    names = [*settings.values, *settings.secrets, *test.files]
    for name in {name for name in names if names.count(name) > 1}:
        yield Mistake(test.path, test.line, f"`{name}` is more than one of a value, a secret and a file. Rename one.")
    if not all(pattern.strip() for pattern in (*settings.risk.submit, *settings.risk.never)):
        yield test.mistake_in_setting(("risk",), "A `risk` pattern is empty. Give a label, with * for any text.")
    yield from _launch_mistakes(test)
    for placed in test.all_goals:
        for check, line in zip(placed.goal.expect, placed.check_lines, strict=True):
            if problem := _path_problem(check) or _script_problem(check, names):
                yield test.mistake_in(placed, line, problem)
    if not test.is_scenario:  # which may get its values from flags
        yield from unknown_names(test, names)


def unknown_names(test: SuiteTest, known: Sequence[str]) -> Iterator[Mistake]:
    said = ""
    for placed, line, templates, is_sentence in _templates_of(test):
        yield from (test.mistake_in(placed, line, each) for each in _unknown_names(templates, known, said))
        said += f"{templates[0]}\n" if is_sentence else ""


def names_used(test: SuiteTest) -> set[str]:
    return {name for _, _, templates, _ in _templates_of(test) for each in templates for name in names_in(each)}


def _templates_of(test: SuiteTest) -> Iterator[tuple[PlacedGoal, int, list[str], bool]]:
    """Each text that may hold a `{name}`, with its line, and whether the first is a sentence."""
    for placed in test.all_goals:
        goal = placed.goal
        for number, text in enumerate((goal.do or "").split("\n") if goal.lines else [goal.do or ""], 1):
            yield placed, placed.line_of(number), [text, *_texts_in(goal.lines and goal.lines[number - 1].table)], True
        for check, line in zip(goal.expect, placed.check_lines, strict=True):
            # A script gets its values as data, so its braces are its own.
            yield placed, line, list(_texts_in({**msgspec.to_builtins(check), "script": ""})), False


def _launch_mistakes(test: SuiteTest) -> Iterator[Mistake]:
    settings = test.settings
    given: dict[str, Any] = {
        "flavor": settings.flavor,
        "defines": dict.fromkeys(settings.defines, ""),
        "permissions": settings.permission_states,
    }
    for name, value in given.items():
        try:
            FlutterOptions(**{name: value})
        except ValueError as error:
            yield test.mistake_in_setting((name,), f"{str(error)[0].upper()}{str(error)[1:]}.")


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _unknown_names(templates: list[str], known: Sequence[str], said: str) -> Iterator[str]:
    """`said` is the text of the goals before."""
    unknown = [
        name
        for template in templates
        for name in names_in(template)
        if name not in (*known, UNIQUE) and not _may_remember(said + template.partition(f"{{{name}}}")[0], name)
    ]
    for name in unknown:
        near = nearest(name, [*known, UNIQUE])
        fix = f"Did you mean `{{{near}}}`?" if near else f"Add it there, or write `{{{{{name}}}}}` for the text itself."
        yield f"`{{{name}}}` is not among the test's values, secrets or files. {fix}"


def _may_remember(words: str, name: str) -> bool:
    """A goal may remember a value under any name that it spells out. Only the daemon reads whether it does."""
    return re.search(rf"(?<![A-Za-z0-9_{{]){re.escape(name)}(?![A-Za-z0-9_}}])", words) is not None


def _script_problem(check: Check, names: list[str]) -> str | None:
    spliced = [name for name in re.findall(r"""['"]\{(\w+)\}['"]""", check.script or "") if name in (*names, UNIQUE)]
    return f"Nothing is spliced into a script. Write `values.{spliced[0]}`, with no quotes." if spliced else None


def _path_problem(check: Check) -> str | None:
    if check.path is None:
        return None
    import jmespath
    from jmespath.exceptions import JMESPathError

    try:
        jmespath.compile(expand(check.path, lambda _: "1"))
    except JMESPathError as error:
        problem = str(error).split("\n")[0].removesuffix(", for expression:").rstrip(":")
        return f"`path` is not JMESPath ({problem}). Put text in 'single quotes' and numbers in `backticks`."
    return None
