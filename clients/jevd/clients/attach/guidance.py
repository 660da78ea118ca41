"""What the user can do now, and the lines that say so."""

from datetime import UTC, datetime

from rich.text import Text

from jevd.clients.attach import drawing
from jevd.clients.attach.drawing import FAINT, plain
from jevd.clients.attach.story import Offer
from jevd.clients.attach.watcher import Watcher
from jevd.clients.steps import Decision
from jevd.clients.terminal import duration
from jevd.protocol.events import RunFinished

STEERING = {"step", "pause", "resume", "point", "choose", "own_text", "all_options", "continue", "cancel", "save"}
HELP = (
    "tab, ↑ ↓    move between panes, and in one",
    "↑ in steps  an earlier step's options and screen; esc goes back",
    "f           follow whichever run is under way",
    "v           the screen as the model sees it, on a narrow terminal",
    "p  r  s     pause, resume, take one step",
    "1-9, enter  choose an option of a paused or stopped run",
    "t           choose it, and type your own text",
    "a           list all options of a stopped run, by continuing it paused",
    "c           continue a stopped run: budget, values, new wording",
    "x           cancel the run",
    "n           give a new goal",
    "h           take steps by hand on a target, and save them as a test",
    "w           save a run that worked as a suite test",
    "q           quit; runs go on, and a pause stays",
    "",
    "━━━━┃━━──   confidence, and the floor that it must reach",
)

_BY_STATE = {
    "queued": {"pause", "cancel"},
    "running": {"pause", "cancel"},
    "paused": {"resume", "cancel"},
    "passed": {"save"},
    "unverified": {"save"},
}


def state_of(watcher: Watcher) -> str | None:
    story, listed = watcher.story, watcher.board.runs.get(watcher.selected or "")
    if story is not None and story.finished is not None:
        return story.finished.verdict
    return listed.state if listed else None


def offer_of(watcher: Watcher) -> Offer | None:
    """None also for a stopped run that was continued already, or whose page is no longer kept."""
    story = watcher.story
    if story is None or not watcher.is_connected:
        return None
    if story.finished is None:
        # While a finished run's events are still being read, its old pauses are not on offer.
        return story.offer if state_of(watcher) == "paused" else None
    is_kept = _seconds_left(story.finished) > 0 and not watcher.board.continuation_of(story.run)
    return story.offer if is_kept else None


def actions(state: str | None, offer: Offer | None, pointed: str | None) -> set[str]:
    possible = set(_BY_STATE.get(state or "", ()))
    if offer is not None:
        possible |= {"continue", "all_options"} if offer.pause is None else {"step"}
        possible |= {"point", "choose"} if pointed else {"point"} if offer.options else set()
        if pointed and _takes_own_text(offer, pointed):
            possible.add("own_text")
    return possible


def header(watcher: Watcher, *, with_targets: bool) -> Text:
    status, board = watcher.status, watcher.board
    if status is None or not watcher.is_connected:
        parts = [plain("○ not connected, trying again", "red") if watcher.problem else plain("○ connecting", FAINT)]
    else:
        decider = next(
            (" ".join(filter(None, (each.name, each.model))) for each in status.deciders if each.default), ""
        )
        parts = [plain("● connected", "green"), drawing.counts(board)]
        parts += map(drawing.target_name, board.targets) if with_targets else [plain(f"decider: {decider}", FAINT)]
    return Text("  ", no_wrap=True).join([plain(" jevd ", "bold black on blue"), *filter(None, parts)])


def hint(watcher: Watcher, pointed: str | None, earlier: Decision | None) -> Text:
    story, offer = watcher.story, offer_of(watcher)
    if watcher.problem:
        return plain(watcher.problem, "red")
    if earlier is not None:
        decided = earlier.decided
        return plain(f"{decided.option}, by {decided.by}: {decided.sentence}") + plain("  esc goes back", FAINT)
    if offer and (option := next((each for each in offer.options if each.option == pointed), None)):
        own_text = plain("  t types your own text", "cyan") if _takes_own_text(offer, option.option) else Text()
        return plain("Enter decides it: ", "cyan") + plain(option.sentence or option.option) + own_text
    if story is None:
        return Text()
    if offer and (pause := story.pause):
        if pause.option == "give_up":
            return plain("Paused: the decider would give up. Choose an option to go on.", "yellow")
        if pause.confidence < pause.floor:
            return plain(
                f"Paused: {pause.option} is under its floor. Choose an option to decide it yourself.", "yellow"
            )
        return plain(f"Paused before {pause.option}.", "cyan")
    if offer and story.finished:
        left = duration(round(_seconds_left(story.finished)) * 1000)
        return plain(
            f"Its screen is kept for {left}: {'choose an option, or ' if offer.options else ''}continue.", "yellow"
        )
    if child := watcher.board.continuation_of(story.run):
        return plain(f"It was continued as {child}.", FAINT)
    if story.finished and story.finished.verdict == "stopped":
        return plain("Its screen is no longer kept, so it cannot be continued.", FAINT)
    return Text()


def _takes_own_text(offer: Offer, option: str) -> bool:
    return offer.pause is not None and option.startswith(("fill_", "search_"))


def _seconds_left(finished: RunFinished) -> float:
    return finished.continuable_seconds - (datetime.now(UTC) - datetime.fromisoformat(finished.time)).total_seconds()
