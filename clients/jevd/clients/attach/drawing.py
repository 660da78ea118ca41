"""The state as styled lines. Text from an app passes through `printable`, and nothing here parses markup."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from jevd.clients.attach.board import Board, Listed
from jevd.clients.attach.story import Story
from jevd.clients.narration import VERDICT_COLOURS, Narrator
from jevd.clients.steps import Decision, Fate
from jevd.clients.terminal import counted, dollars, duration, printable
from jevd.protocol import events
from jevd.protocol.results import TargetInfo

FAINT = "bright_black"

_TRACK = "#343b4a"
_STATE_COLOURS: dict[str, str] = {"queued": FAINT, "running": "blue", "paused": "cyan"} | VERDICT_COLOURS
_STATE_MARKS = {
    "queued": "○",
    "running": "●",
    "paused": "‖",
    "passed": "✓",
    "failed": "✗",
    "error": "✗",
    "stopped": "■",
}
_FATE_MARKS: dict[Fate, tuple[str, str]] = {
    "pending": ("●", "blue"),
    "paused": ("‖", "cyan"),
    "done": ("✓", "green"),
    "unknown": ("?", "yellow"),
    "dropped": ("–", FAINT),
    "held": ("■", "yellow"),
}
_TIME_COLOURS = {"model": "magenta", "transport": "cyan", "app": "blue"}
_ROOMY = 100
_OPTION_MARGIN = 16  # its number, bar and probability
_MOST_WRAPPED_CHARACTERS = 1500
_CONSOLE = Console()


def plain(text: object, style: str = "", width: int | None = None) -> Text:
    """With `width`, cut or padded to exactly that many cells."""
    line = Text.assemble((printable(text), style))
    if width is not None:
        line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def wrapped(line: Text, width: int, hang: int = 2) -> list[Text]:
    if line.cell_len <= width:
        return [line]
    indent = len(line.plain) - len(line.plain.lstrip())
    first, *rest = line[indent:_MOST_WRAPPED_CHARACTERS].wrap(_CONSOLE, max(width - indent - hang - 1, 10))
    return [Text(" " * indent) + first, *(Text(" " * (indent + hang)) + each for each in rest)]


def gauge(share: float, cells: int, colour: str, floor: float | None = None) -> Text:
    """A bar, with a post at the floor. The bar passes the post only if the floor is reached."""
    filled = round(share * cells)
    if floor is None:
        return Text.assemble(("━" * filled, colour), ("─" * (cells - filled), _TRACK))
    post = min(round(floor * cells), cells - 1)
    filled = max(filled, post + 1) if share >= floor else min(filled, post)
    bar = Text.assemble(("━" * filled, colour), ("─" * (cells - filled), _TRACK))
    return Text.assemble(bar[:post], ("┃", FAINT), bar[post:])


def state_label(state: str) -> Text:
    return plain(f"{_STATE_MARKS.get(state, '◇')} {state}", _STATE_COLOURS.get(state, ""))


def run_line(listed: Listed, width: int) -> Text:
    when = datetime.fromisoformat(listed.submitted).astimezone()
    stamp = f"{when:%H:%M:%S}" if when.date() == datetime.now().date() else f"{when:%b %d}"
    state, title = state_label(listed.state), f"{'↳ ' if listed.parent else ''}{listed.title}"
    if width < 70:
        return Text.assemble(state[:2], plain(title, width=width - 11), plain(f"{stamp:>9}", FAINT))
    state.truncate(13, pad=True)
    after = f" {listed.run} {stamp:>8} "
    return Text.assemble(state, plain(title, width=width - 13 - len(after)), plain(after, FAINT))


def target_name(target: TargetInfo) -> Text:
    return Text.assemble(("● ", "green") if target.connected else ("○ ", "red"), plain(target.name))


def target_line(target: TargetInfo) -> Text:
    use = "lost" if not target.connected else "busy" if target.run else "idle"
    queue = f", {target.queued} queued" if target.queued else ""
    address = "" if target.address == target.name else target.address
    return target_name(target) + plain(f"  {use}{queue}  {address}", FAINT)


def counts(board: Board) -> Text:
    open_runs = [(board.count(state), state) for state in ("running", "paused", "queued")]
    return Text("  ").join(plain(f"{count} {state}", _STATE_COLOURS[state]) for count, state in open_runs if count)


def _words(about: events.StepDecided | events.Ranked) -> str:
    return {"finish": "Finish", "give_up": "Give up"}.get(about.option) or about.sentence or about.option


def step_line(step: Decision, width: int) -> Text:
    decided, is_roomy = step.decided, width >= _ROOMY
    is_sure, is_dropped = decided.confidence >= decided.floor, step.fate == "dropped"
    colour = FAINT if is_dropped else "cyan" if decided.by == "user" else "green" if is_sure else "yellow"
    measure = Text.assemble(
        gauge(decided.confidence, 14 if is_roomy else 8, colour, decided.floor),
        (f" {decided.confidence:.2f}", colour),
        (f" {'≥' if is_sure else '<'} {decided.floor:.2f} {decided.tier:<6}", FAINT),
    )
    if decided.option == "give_up":
        measure = Text(" " * measure.cell_len)
    by = plain(f" {'you' if decided.by == 'user' else decided.by}", FAINT, 7 if is_roomy else 1)
    took = duration(decided.ms + (step.acted.ms if step.acted else 0))
    after = Text.assemble(" ", measure, by if is_roomy else "", (f"{took:>7} ", FAINT))
    words = f"You: {_words(decided)}" if decided.by == "user" and not is_roomy else _words(decided)
    before = Text.assemble((f"{decided.step:>3} ", FAINT), _FATE_MARKS[step.fate], " ")
    return Text.assemble(before, plain(words, FAINT if is_dropped else "", width - 6 - after.cell_len), after)


def remark_lines(entry: Decision | events.Event, width: int) -> list[Text]:
    """All but a step's own line, in the words that `jevd do` uses."""
    if isinstance(entry, Decision):
        healed = entry.decided.healed
        return wrapped(plain(f"    healed: {healed}", "cyan"), width) if healed else []
    if isinstance(entry, events.RunFinished):
        verdict = state_label(entry.verdict)
        verdict.stylize("bold")
        reason = f" ({entry.reason})" if entry.reason not in (None, entry.verdict) else ""
        head = Text.assemble(verdict, plain(f"{reason} after {counted(entry.steps, 'action')}", FAINT))
        return [head, *(wrapped(plain(f"  {entry.advice}"), width, hang=0) if entry.advice else ())]
    if isinstance(entry, events.RunStarted):
        return [line for each in entry.warnings for line in wrapped(plain(f"warning: {each}", "yellow"), width)]
    if isinstance(entry, events.GoalStarted):
        entry = replace(entry, do=entry.do and entry.do[:_MOST_WRAPPED_CHARACTERS])
    # The narrator has spelt out the app's control codes, so the only ones left are its own colours.
    return [line for each in Narrator().lines(entry) for line in wrapped(Text.from_ansi(each), width)]


def are_cut_alike(options: Sequence[events.Ranked], width: int) -> bool:
    """Whether two sentences would be cut before they differ, so that only the keys tell the options apart."""
    shown = max(width - _OPTION_MARGIN - 1, 0)
    return len({_words(each)[:shown] for each in options}) < len(options)


def option_line(number: int | None, option: events.Ranked, width: int, *, as_key: bool) -> Text:
    before = Text.assemble(
        (f"{number if number and number < 10 else ' '} ", "bold cyan"),
        gauge(option.probability, 8, "blue"),
        (f" {option.probability:.2f} ", "" if option.probability else FAINT),
    )
    return before + plain(option.option if as_key else _words(option), width=width - _OPTION_MARGIN)


def screen_lines(observed: events.StepObserved, width: int) -> list[Text]:
    lines = [plain(each) for each in observed.view.split("\n")]
    for line in lines:
        line.highlight_regex(r"^[a-z ]{1,24}:", FAINT)
    return [part for line in lines for part in wrapped(line, width)]


def spent_line(story: Story, width: int) -> Text:
    """Where the time went, as one bar and its legend, and what the models cost."""
    ms = story.ms
    parts = {name: getattr(ms, name) for name in _TIME_COLOURS if story.finished or name != "app"}
    legend = Text("  ").join(
        Text.assemble((name, _TIME_COLOURS[name]), f" {duration(part)}") for name, part in parts.items()
    )
    tokens = f"{counted(story.tokens, 'token')}  " if width >= _ROOMY else ""
    cost = Text.assemble("  ", (tokens, FAINT), dollars(story.cost, story.unpriced_tokens))
    total = plain(f"{duration(ms.total)} " if story.finished else "so far ", "bold" if story.finished else FAINT)
    cells, bar, reached = max(width - total.cell_len - legend.cell_len - cost.cell_len - 1, 0), Text(), 0.0
    for name, part in parts.items():
        reached += part
        bar.append(
            "━" * (round(cells * reached / max(ms.total, *parts.values(), sum(parts.values()), 1)) - len(bar)),
            _TIME_COLOURS[name],
        )
    bar.append("─" * (cells - len(bar)), _TRACK)
    return Text.assemble(total, bar, " ", legend, cost, no_wrap=True)
