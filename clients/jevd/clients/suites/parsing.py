"""From the text of a suite to YAML nodes, which keep their lines and their exact spelling."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import yaml

from jevd.clients.suites.mistake import Mistake, SuiteError

MOST_BYTES = 5_000_000
MOST_DEPTH = 40
MOST_NODES = 500_000

CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_OPEN_QUOTE = re.compile(r"""[\s-]*[\w-]+: +(?:"[^"]*|'[^']*)$""")
_NO_BREAK_AFTER_KEY = re.compile(r"[ -]*[\w-]+:\xa0")
_QUOTE_IT = "Put the whole text in quotes."


def read_any_unicode(path: Path) -> str:
    """For files that jevd never writes. Windows and spreadsheets save them as UTF-16 too."""
    return read_text(path, lambda: json.detect_encoding(path.read_bytes()))


def read_text(path: Path, encoding: Callable[[], str] = lambda: "utf-8-sig") -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise SuiteError(Mistake(path, None, f"A suite may hold {MOST_BYTES // 10**6} MB. Split it into several."))
        return path.read_text(encoding=encoding())
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SuiteError(Mistake(path, line, "This is not UTF-8 text. Save the file as UTF-8.")) from None
    except OSError as error:
        raise SuiteError(Mistake(path, None, f"Cannot read it: {error.strerror}.")) from None


def refuse_conflict(text: str, path: Path) -> None:
    if conflict := CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise SuiteError(Mistake(path, line, "There is a merge conflict here. Resolve it."))


def parse(text: str, path: Path) -> yaml.Node | None:
    """None for a file with nothing in it."""
    refuse_conflict(text, path)
    try:
        _refuse_deep_nesting(text, path)
        node: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        raise SuiteError(_explained(error, text.split("\n"), path)) from None
    except yaml.reader.ReaderError as error:
        character = chr(error.character) if isinstance(error.character, int) else error.character
        line = text.count("\n", 0, max(0, text.find(character))) + 1
        raise SuiteError(Mistake(path, line, f"Remove the control character {character!a}.")) from None
    if node is not None:
        _size_of(node, 0, {}, path)
    return node


def _size_of(node: yaml.Node, depth: int, known: dict[int, int], path: Path) -> int:
    """With each alias spelt out. A few lines of those can stand for billions of values, or for themselves."""
    if isinstance(node, yaml.ScalarNode):
        return 1
    if id(node) not in known and depth <= MOST_DEPTH:
        children = [each for pair in node.value for each in pair] if isinstance(node, yaml.MappingNode) else node.value
        known[id(node)] = 1 + sum(_size_of(each, depth + 1, known, path) for each in children)
    if depth > MOST_DEPTH or known[id(node)] > MOST_NODES:
        advice = f"With its aliases, a suite may hold {MOST_NODES} values, {MOST_DEPTH} levels deep."
        raise SuiteError(Mistake(path, node.start_mark.line + 1, advice))
    return known[id(node)]


def _refuse_deep_nesting(text: str, path: Path) -> None:
    """The composer recurses in C, where a deep enough file would end the process."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MOST_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else None
            raise SuiteError(Mistake(path, line, f"Nest at most {MOST_DEPTH} levels deep."))


def _explained(error: yaml.MarkedYAMLError, lines: list[str], path: Path) -> Mistake:
    problem, context = error.problem or "", error.context or ""
    # An unclosed quote or bracket is noticed far from where it began.
    unclosed = "quoted scalar" in context or "flow" in context or "simple key" in context
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    number = min(mark.line, len(lines) - 1) if mark else 0
    # A quote that is left open is closed by the next one, and only what follows that is wrong.
    if open_quote := next((place for place in range(number, 0, -1) if _OPEN_QUOTE.match(lines[place])), None):
        number, context = open_quote, "quoted scalar"
    # With a no-break space a key reads as text, which runs on into the lines below.
    number = next((place for place in range(number + 1) if _NO_BREAK_AFTER_KEY.match(lines[place])), number)
    line = lines[number]
    value = re.sub(r"^[\s-]*(?:[\w-]+:\s+)?", "", line)
    if re.match(r" *[\t\xa0]", line):
        fix = "Indent with plain spaces, not tabs."
    elif _NO_BREAK_AFTER_KEY.match(line):
        fix = "A no-break space follows the colon. Type a plain space there."
    elif line.startswith("```"):
        fix = "Remove the Markdown fence (```) around the suite."
    elif "escape" in problem or "hexdecimal" in problem:
        fix = "In double quotes a backslash starts an escape. Use single quotes."
    elif "quoted scalar" in context:
        fix = "Close the quote."
    elif "nesting depth" in problem:
        fix = f"Nest at most {MOST_DEPTH} levels deep."
    elif "another document" in problem:
        fix = "A file holds one suite. Remove the `---`, or move what follows to another file."
    elif "simple key" in context:
        fix = "Write `name: value`, with a space after the colon."
    elif "flow" in context:
        fix = "Close the bracket, and put quotes around any text that has one of `{ } [ ] , ? :` in it."
    elif "mapping values" in problem and ": " in f"{value} ":
        fix = f"The text has a colon in it. {_QUOTE_IT}"
    elif "alias" in problem + context:
        fix = f"A text cannot begin with `*`. {_QUOTE_IT}"
    elif re.match(r"""["'{\[@`%&!|>]""", value):
        fix = f"The text begins with `{value[0]}`. {_QUOTE_IT}"
    else:
        fix = "Check that this line is indented like its neighbours, and that the one above has its colon."
    return Mistake(path, number + 1, f"This is not valid YAML ({problem}). {fix}")
