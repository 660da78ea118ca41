"""GitHub Actions: annotations on the suite's lines, and the job summary."""

import html
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jevd.clients.reports.outcomes import Outcome, cost_of, tally
from jevd.clients.suites.mistake import Mistake, shown_path
from jevd.clients.terminal import defused, duration, printable

# GitHub drops a summary of more than 1 MiB.
_MOST_DETAILED = 40
_MOST_ROWS = 300
_MOST_CHARACTERS = 2000
# It keeps this many errors of a step, and as many warnings, and cuts each at 4,096 characters.
_MOST_ANNOTATIONS = 10


class _Annotation(NamedTuple):
    level: str
    file: str
    line: int
    title: str
    message: str


def is_github(environment: Mapping[str, str]) -> bool:
    return environment.get("GITHUB_ACTIONS") == "true"


def annotations(outcomes: Sequence[Outcome], environment: Mapping[str, str], allow_unverified: bool) -> Iterator[str]:
    notes = []
    for each in outcomes:
        file = _in_workspace(each.file, environment)
        if not each.is_good or each.verdict == "flaky":
            level = "warning" if each.is_good or (allow_unverified and each.verdict == "unverified") else "error"
            line, title = each.failure_line or each.line, f"{each.verdict}: {each.name}"
            notes.append(_Annotation(level, file, line, title, each.message))
        elif each.healed:
            changes = "\n".join(map(printable, each.healed))
            notes.append(_Annotation("warning", file, each.line, f"healed: {each.name}", changes))
    return _commands(notes)


def mistake_annotations(mistakes: Sequence[Mistake], environment: Mapping[str, str]) -> Iterator[str]:
    notes = []
    for each in mistakes:
        if each.path is not None:
            file = _in_workspace(shown_path(each.path), environment)
            notes.append(_Annotation("error", file, each.line or 1, "jevd", printable(each.message)))
    return _commands(notes)


def _commands(notes: Sequence[_Annotation]) -> Iterator[str]:
    """Where there are too many of a level, the last that GitHub keeps lists the rest."""
    for level in ("error", "warning"):
        kept = [each for each in notes if each.level == level]
        if len(kept) > _MOST_ANNOTATIONS:
            kept, rest = kept[: _MOST_ANNOTATIONS - 1], kept[_MOST_ANNOTATIONS - 1 :]
            listing = "\n".join(printable(f"{each.file}:{each.line}  {each.title}") for each in rest)
            kept.append(rest[0]._replace(title=f"{len(rest)} more {level}s", message=listing))
        yield from (_command(*each) for each in kept)


def append_summary(outcomes: Sequence[Outcome], ms: float, title: str, environment: Mapping[str, str]) -> None:
    if path := environment.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write("\n".join(_summary(outcomes, ms, title)) + "\n\n")


def _summary(outcomes: Sequence[Outcome], ms: float, title: str) -> Iterator[str]:
    """Each block is HTML with no blank line in it, so that nothing inside is read as Markdown."""
    bad = [each for each in outcomes if not each.is_good]
    flaky = [each for each in outcomes if each.verdict == "flaky"]
    healed = [each for each in outcomes if each.verdict == "passed" and each.healed]
    cost = f"models: {cost_of(outcomes)}" if any(each.tokens for each in outcomes) else "no model cost"
    yield f"## {'❌' if bad else '⚠️' if flaky else '✅'} {title}: {tally(outcomes)}\n"
    yield f"{duration(ms)}, {len(healed)} healed, {cost}\n"
    for each in [*bad, *flaky, *healed][:_MOST_DETAILED]:
        text = "\n".join(each.healed) if each.verdict == "passed" else each.message
        lines = "\n".join(_escaped(line) for line in text[:_MOST_CHARACTERS].split("\n") if line.strip())
        what = "healed" if each.verdict == "passed" else each.verdict
        heading = f"<b>{what}</b>: {_escaped(each.name)} <code>{_escaped(each.place)}</code>"
        yield f"<details{'' if each.is_good else ' open'}><summary>{heading}</summary><pre>{lines}</pre></details>\n"
    listed = [*bad, *flaky, *(each for each in outcomes if each.verdict in ("passed", "skipped"))][:_MOST_ROWS]
    which = "All" if len(listed) == len(outcomes) else f"The first {len(listed)}"
    yield f"<details><summary>{which} tests</summary><table>"
    yield "<tr><th>Verdict</th><th>Test</th><th>Suite</th><th>Time</th></tr>"
    for each in listed:
        cells = (each.verdict, each.name[:150], each.suite[:100], duration(each.ms))
        yield f"<tr>{''.join(f'<td>{_escaped(cell)}</td>' for cell in cells)}</tr>"
    yield "</table></details>"


def _escaped(text: str) -> str:
    return html.escape(printable(text), quote=False)


def _in_workspace(file: str, environment: Mapping[str, str]) -> str:
    path, workspace = Path(file).resolve(), Path(environment.get("GITHUB_WORKSPACE") or ".").resolve()
    return path.relative_to(workspace).as_posix() if path.is_relative_to(workspace) else file


def _command(level: str, file: str, line: int, title: str, message: str) -> str:
    def data(text: str) -> str:
        return defused(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    def property_(text: str) -> str:
        return data(printable(text)).replace(":", "%3A").replace(",", "%2C")

    return f"::{level} file={property_(file)},line={line},title={property_(title)}::{data(message)}"
