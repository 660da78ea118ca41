"""A run's events as lines for a person to read. They are styled; `click.echo` drops the style off a terminal."""

from collections.abc import Iterator

from click import style, unstyle
from rich.cells import cell_len

from jevd.clients.terminal import as_json, clipped, counted, dollars, duration, padded, printable
from jevd.protocol import events
from jevd.protocol.checks import Check
from jevd.protocol.literals import Verdict
from jevd.protocol.receiving import fields_of

VERDICT_COLOURS: dict[Verdict, str] = {
    "passed": "green",
    "failed": "red",
    "error": "red",
    "stopped": "yellow",
    "drifted": "yellow",
    "unverified": "yellow",
    "cancelled": "magenta",
}
_SHORTEST_USEFUL_SENTENCE = 20


def _dim(text: str) -> str:
    return style(printable(text), dim=True)


def _aside(mark: str, text: str, colour: str = "yellow") -> str:
    return style(f"    {mark} {printable(text)}", fg=colour)


def _option(key: str) -> str:
    return padded(printable(key), 30)


def describe_check(check: Check) -> str:
    fields = fields_of(check)
    reload = " after a reload" if fields.pop("after_reload", False) else ""
    return " ".join(f"{name} {as_json(value)}" for name, value in fields.items()) + reload


def check_words(evaluated: events.CheckEvaluated) -> str:
    """As the user wrote it: its sentence, or else its fields."""
    return evaluated.said or describe_check(evaluated.check)


def remembered_words(remembered: events.ValueRemembered) -> str:
    return f"{remembered.said}: {{{remembered.name}}} is {as_json(remembered.value)}"


def launch_line(launching: events.TargetLaunching) -> str:
    return _dim(f"    flutter: {launching.message}")


def written_words(written: events.StepWritten) -> str:
    return as_json(written.texts) + (f"; invented: {', '.join(written.invented)}" if written.invented else "")


def stub_words(stubbed: events.RequestStubbed) -> str:
    return f"{stubbed.request}: {stubbed.answer}"


def download_words(download: events.DownloadFinished) -> str:
    if download.note:
        return f"{download.name} {download.note}, so it was not kept"
    return f"{download.name}, {counted(download.size, 'byte')}"


class Narrator:
    """A step's line is held back until its action is sent, so that it can give the time that both took."""

    def __init__(self, columns: int | None = None) -> None:
        self._decided: events.StepDecided | None = None
        self._columns = columns

    def lines(self, event: events.Event) -> list[str]:
        if isinstance(event, events.StepActed):
            return [*self._step_line(event.ms), *self._remarks(event)]
        return [*self._step_line(0), *self._lines(event)]

    def _step_line(self, acting_ms: float) -> Iterator[str]:
        decided, self._decided = self._decided, None
        if decided is None:
            return
        is_sure = decided.confidence >= decided.floor
        confidence = f"{decided.confidence:.2f} {'≥' if is_sure else '<'} {decided.floor:.2f} {decided.tier:<6}"
        if decided.option == "give_up":
            confidence, is_sure = " " * len(confidence), False
        by = f"[{decided.by}] " if decided.by in ("user", "code") else ""
        gauge = style(confidence, fg="green" if is_sure else "yellow")
        took, sentence = duration(decided.ms + acting_ms), "" if decided.tier == "finish" else decided.sentence
        line = f"  {decided.step:>3} {_option(decided.option)} {gauge} {took:>7}  {_dim(by) if by else ''}"
        yield line + _dim(self._fitted(printable(sentence), cell_len(unstyle(line))))
        if decided.healed:
            yield _aside("healed:", decided.healed, "cyan")

    def _fitted(self, sentence: str, used: int) -> str:
        """A step keeps to one line. Its option says much the same as its sentence, so the sentence gives way."""
        if self._columns is None or used + cell_len(sentence) <= self._columns:
            return sentence
        room = self._columns - used
        return clipped(sentence, room) if room >= _SHORTEST_USEFUL_SENTENCE else ""

    def _remarks(self, acted: events.StepActed) -> Iterator[str]:
        if acted.fate == "unknown":
            yield _aside("?", f"{acted.option} may or may not have arrived: {acted.note}")
        elif acted.note:
            yield _aside("note:", acted.note)

    def _lines(self, event: events.Event) -> Iterator[str]:
        match event:
            case events.RunStarted():
                yield _dim(f"run {event.run} on {event.target}, decided by {event.decider}")
                yield from (style(f"warning: {printable(each)}", fg="yellow") for each in event.warnings)
            case events.GoalStarted():
                again = f" (attempt {event.attempt})" if event.attempt > 1 else ""
                yield style(f"goal {event.goal}{again}: {printable(event.do or 'only checks')}", bold=True)
            case events.StepDecided():
                self._decided = event
            case events.StepRefereed():
                ruling = "" if event.accepted else ", which the gate refused"
                yield _aside("referee:", f"{event.option}{ruling} ({duration(event.ms)})", "cyan")
            case events.StepWritten():
                yield _aside("writer:", written_words(event), "cyan")
            case events.StepStale():
                yield _aside("stale:", f"{event.cause}{'; the same option was found again' if event.rebound else ''}")
            case events.CheckEvaluated():
                yield _check_line(event)
            case events.ValueRemembered():
                yield f"    {style('=', fg='cyan')} {printable(remembered_words(event))}"
            case events.RunPaused():
                yield _aside("paused", f"before {event.option}", "cyan")
            case events.TargetLaunching():
                yield launch_line(event)
            case events.TargetConnected():
                yield from (_aside("note:", each) for each in event.notes)
            case events.TargetRestarted():
                yield _aside("restarted:", event.cause)
            case events.TargetLost():
                yield _aside("lost:", event.cause, "red")
            case events.AppError():
                yield _aside("failed request:" if event.request else "app error:", event.message[:300], "red")
            case events.RequestStubbed():
                yield _aside("stubbed:", stub_words(event), "cyan")
            case events.DownloadFinished():
                yield _aside("download:", download_words(event), "cyan")
            case events.RunFinished():
                yield from verdict_lines(event)


def _check_line(event: events.CheckEvaluated) -> str:
    about = printable(check_words(event))
    if event.holds:
        return f"    {style('✓', fg='green')} {about}{'' if event.proves or event.said else _dim(' (held all along)')}"
    actual = (
        event.actual
        if event.check.kind in ("text", "download") and isinstance(event.actual, str)
        else f"found {as_json(event.actual)}"
    )
    if event.check.changes_by is not None:
        actual = f"expected {as_json(event.expected)}, {actual}"
    return f"    {style('✗', fg='red')} {about}: {style(printable(actual), fg='red')}"


def verdict_lines(finished: events.RunFinished) -> Iterator[str]:
    ms = finished.ms
    split = f"model {duration(ms.model)}, transport {duration(ms.transport)}, app {duration(ms.app)}"
    paid = dollars(finished.cost, finished.unpriced_tokens)
    cost = f", {counted(finished.tokens, 'token')}, {paid}" if finished.tokens else ""
    verdict = style(finished.verdict.upper(), fg=VERDICT_COLOURS[finished.verdict], bold=True)
    reason = f" ({printable(finished.reason)})" if finished.reason not in (None, finished.verdict) else ""
    yield f"{verdict}{reason} " + _dim(f"{counted(finished.steps, 'action')} in {duration(ms.total)} ({split}){cost}")
    if finished.advice:
        yield from (f"  {printable(line)}" for line in finished.advice.split("\n"))
    rivals = [each for each in finished.top if each.option not in ("give_up", "finish")]
    if finished.verdict == "stopped":
        yield from (f"    {each.probability:.2f} {_option(each.option)} {_dim(each.sentence)}" for each in rivals)
    if finished.continuable_seconds:
        how = (
            "--choose OPTION" if rivals and finished.reason == "below_floor" else "[--goal TEXT] [--value K=V] [--step]"
        )
        yield _dim(
            f"  For {duration(finished.continuable_seconds * 1000)} it can go on: jevd continue {finished.run} {how}"
        )
