"""A run of suites as it happens: for a person, or as JSON Lines for a program."""

import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import click
import msgspec

from jevd.clients.cli.common import echo_json
from jevd.clients.narration import VERDICT_COLOURS, Narrator, launch_line
from jevd.clients.reports.outcomes import Outcome, Result, Tried, cost_of, counts_of, tally
from jevd.clients.suites.mistake import shown_path
from jevd.clients.suites.suite import SuiteTest, lock_path
from jevd.clients.terminal import counted, duration, printable
from jevd.protocol.events import TargetLaunching, read_event

_MOST_RECAPPED = 30
_FATE_COLOURS = {"caught": "green", "missed": "red", "not_planted": "yellow", "unchecked": None}


class Console(Protocol):
    def event(self, test: SuiteTest, fields: dict[str, Any]) -> None: ...

    def fault(self, test: SuiteTest, tried: Tried, number: int, total: int) -> None: ...

    def result(self, result: Result) -> None: ...

    def note(self, text: str) -> None: ...

    def end(self, outcomes: Sequence[Outcome], ms: float, exit_code: int) -> None: ...


class JsonConsole:
    def event(self, test: SuiteTest, fields: dict[str, Any]) -> None:
        if fields["type"] == "run.queued":
            where = {"file": test.file, "path": str(test.path), "name": test.name, "line": test.line}
            echo_json({"type": "test.started", **where, "run": fields["run"]})
        echo_json(fields)

    def fault(self, test: SuiteTest, tried: Tried, number: int, total: int) -> None:
        where = {"file": test.file, "path": str(test.path), "name": test.name}
        echo_json({"type": "fault.tried", **where, "number": number, "of": total, **msgspec.to_builtins(tried)})

    def result(self, result: Result) -> None:
        outcome = result.outcome
        echo_json({"type": "test.finished", "path": str(outcome.path), **msgspec.to_builtins(outcome)})

    def note(self, text: str) -> None:
        click.echo(printable(text), err=True)

    def end(self, outcomes: Sequence[Outcome], ms: float, exit_code: int) -> None:
        echo_json({"type": "suite.finished", "counts": counts_of(outcomes), "exit_code": exit_code, "ms": round(ms, 1)})


class TextConsole:
    """A line for each test as it finishes. On a terminal, a line below them shows the step under way."""

    def __init__(self, total: int, *, verbose: bool = False) -> None:
        self._total = total
        self._verbose = verbose
        self._finished = 0
        self._is_live = sys.stdout.isatty()

    def event(self, test: SuiteTest, fields: dict[str, Any]) -> None:
        if fields["type"] == "target.launching":
            self._echo(launch_line(TargetLaunching(message=fields["message"])))
        elif self._is_live and fields["type"] in ("run.queued", "step.decided"):
            status = printable(f"[{self._finished}/{self._total}] {test.name}: {fields.get('sentence', 'starting')}")
            # With wrapping off, wide characters cannot push it onto a second line.
            clipped = click.style(status[: shutil.get_terminal_size().columns - 1], dim=True)
            click.echo(f"\r\x1b[K\x1b[?7l{clipped}\x1b[?7h", nl=False)

    def fault(self, test: SuiteTest, tried: Tried, number: int, total: int) -> None:
        fate = click.style(f"{tried.fate.replace('_', ' '):<11}", fg=_FATE_COLOURS[tried.fate])
        about = click.style(printable(f"{test.name}, fault {number}/{total}"), dim=True)
        self._echo(f"    {fate} {printable(tried.sentence)}  {about}")
        if self._verbose and tried.fate == "caught":
            self._echo(click.style(f"{'':16}{printable(tried.detail)}", dim=True))

    def result(self, result: Result) -> None:
        outcome = result.outcome
        self._finished += 1
        if outcome.reason == "not_run":
            return
        counter = f"{self._finished:>{len(str(self._total))}}/{self._total}"
        facts = [duration(outcome.ms)] * bool(outcome.run) + [outcome.how] * bool(outcome.how)
        facts += [outcome.reason] if outcome.reason and outcome.verdict == "error" else []
        about = click.style(printable(f"{outcome.place}  {', '.join(facts)}".rstrip()), dim=True)
        self._echo(f"{click.style(counter, dim=True)} {_verdict(outcome)} {printable(outcome.name)}  {about}")
        if is_narrated := self._verbose and outcome.run and outcome.faults is None:
            narrator = Narrator()
            for event in filter(None, map(read_event, result.events)):
                for line in () if isinstance(event, TargetLaunching) else narrator.lines(event):
                    self._echo(f"    {line}")
        else:
            for change in outcome.healed if outcome.is_good else ():
                self._echo(click.style(f"    healed {printable(change)}", fg="cyan"))
        for line in outcome.message.split("\n") if outcome.message and not is_narrated else ():
            self._echo(f"    {line}")
        for warning in outcome.warnings:
            self._echo(click.style(f"    warning: {printable(warning)}", fg="yellow"))

    def note(self, text: str) -> None:
        self._echo(printable(text))

    def end(self, outcomes: Sequence[Outcome], ms: float, exit_code: int) -> None:
        unrun = Counter(each.advice or "" for each in outcomes if each.reason == "not_run")
        if unrun.total() < len(outcomes):
            self._echo("")
        bad = [each for each in outcomes if each.verdict == "flaky" or not (each.is_good or each.reason == "not_run")]
        for each in bad[:_MOST_RECAPPED] if len(outcomes) > 1 else ():
            self._echo(f"{_verdict(each)} {printable(each.name)}  {click.style(printable(each.place), dim=True)}")
        for cause, count in unrun.most_common(_MOST_RECAPPED):
            self.note(cause if count == len(outcomes) else f"{counted(count, 'test')} had no result. {cause}")
        written = [each.path for each in outcomes if each.recording == "written"]
        written += [Path(each.recorded_before_all).absolute() for each in outcomes if each.recorded_before_all]
        for path in dict.fromkeys(written):
            self.note(f"Recordings changed: commit {shown_path(lock_path(path))}")
        if any(each.how == "healed" and each.recording != "written" for each in outcomes) and not written:
            self.note("Some keys have changed. A run with --replay auto brings the lock file up to date.")
        tokens = sum(each.tokens for each in outcomes)
        spent = f", {counted(tokens, 'token')}, {cost_of(outcomes)}" if tokens else ""
        colour = "red" if exit_code else "yellow" if "flaky" in counts_of(outcomes) else "green"
        self._echo(click.style(tally(outcomes), fg=colour, bold=True) + f" in {duration(ms)}{spent}")

    def _echo(self, line: str) -> None:
        click.echo(("\r\x1b[K" if self._is_live else "") + line)


def _verdict(outcome: Outcome) -> str:
    verdict = outcome.verdict
    colour = None if verdict == "skipped" else "yellow" if verdict == "flaky" else VERDICT_COLOURS[verdict]
    return click.style(f"{outcome.verdict.upper():<7}", fg=colour, bold=True)
