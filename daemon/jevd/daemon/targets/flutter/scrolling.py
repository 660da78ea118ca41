"""Scrolls and searches a list through its ScrollPosition, so that looking changes nothing."""

from collections.abc import Iterator

import anyio

from jevd.daemon.core.search import directions_to, shows
from jevd.daemon.language.text import words
from jevd.daemon.matching.grades import has_text
from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.geometry import centre, span
from jevd.daemon.targets.flutter.observation import Observation, Pane
from jevd.daemon.targets.flutter.observer import POLL_SECONDS
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds

_MOST_STRIDES = 500
# For a list that has no end or grows as it is scrolled, and for pages, such as a calendar's months.
_ENDLESS_STRIDES, _ENDLESS_SECONDS = 30, 8
_LATE_SECONDS = 2


async def scroll(actions: Actions, now: Observation) -> Outcome:
    scrollable, towards = actions.action.scrollable, actions.action.direction
    assert towards is not None
    if not actions.can_scroll(now):
        raise errors.cannot_scroll()
    if scrollable is None or scrollable.id not in now.panes:
        return Stale("the list is gone")
    pane = now.panes[scrollable.id]
    refused = (await actions.send("scroll", list=pane.position, by=_a_page(pane, towards))).get("refused")
    return Stale(refused) if refused else Done()


async def search(actions: Actions, now: Observation) -> Outcome:
    """Brings the text into view, or leaves the list where it was."""
    scrollable, name = actions.action.scrollable, actions.action.text
    assert scrollable is not None and name is not None
    if not actions.can_scroll(now):
        return await _wait_for(actions, name)
    if scrollable.id not in now.panes:
        return Stale("the list is gone")
    if now.panes[scrollable.id].is_wheel:
        return await _turn_to(actions, now.panes[scrollable.id], name)
    strides = 0
    for towards in directions_to(now.screen, name):
        now, taken = await _search_towards(actions, now, scrollable.id, towards, name)
        strides += taken
        if shows(now.screen, name):
            await actions.send("endSearch")
            await _bring_into_view(actions, now, name)
            return Done()
        if taken:
            await actions.send("endSearch", back=True)
            now = await actions.observer.look()
    return Done(f"not found in {strides} scrolls")


async def _search_towards(
    actions: Actions, now: Observation, list_id: str, towards: Direction, name: str
) -> tuple[Observation, int]:
    observer, start = actions.observer, anyio.current_time()
    strides, first, is_endless = 0, now.panes.get(list_id), False
    while first and (pane := now.panes.get(list_id)) and towards in pane.more and not shows(now.screen, name):
        # A lazy list only estimates its length, so a little growth says nothing.
        is_endless |= pane.is_paged or pane.extent is None or first.extent is None or pane.extent > 1.5 * first.extent
        is_late = anyio.current_time() > start + _ENDLESS_SECONDS
        if strides >= _MOST_STRIDES or (is_endless and (strides >= _ENDLESS_STRIDES or is_late)):
            break
        marks = {} if strides else {"marks": True}
        await actions.send("scroll", list=pane.position, by=_a_page(pane, towards), strides=True, **marks)
        before, now, strides = now, await observer.look(), strides + 1
        later = now.panes.get(list_id)
        if not shows(now.screen, name) and (now.screen.busy or pane.is_paged or not later or towards not in later.more):
            # More may be on its way.
            await actions.settle()
            now = await observer.look()
        if now.screen.fingerprint == before.screen.fingerprint:
            break
    return now, strides


async def _bring_into_view(actions: Actions, now: Observation, name: str) -> None:
    wheels = {id_ for id_, pane in now.panes.items() if pane.is_wheel}
    places = [each for each in _places_of(now, name) if each[2] not in wheels]
    if places and all(side for _, side, _ in places):
        await actions.reveal(now, *places[0])


def _places_of(now: Observation, name: str) -> Iterator[tuple[Bounds, Direction | None, str | None]]:
    for placed in now.texts:
        if placed.bounds and has_text(placed.text.text, name, any_case=True):
            yield placed.bounds, placed.text.offscreen, placed.scrollable
    for control in now.screen.controls:
        if control.bounds and any(has_text(each, name, any_case=True) for each in (control.label, *control.detail)):
            yield control.bounds, control.offscreen, control.scrollable


async def _turn_to(actions: Actions, wheel: Pane, name: str) -> Outcome:
    """Straight to the nearest entry of just that name, and else not at all."""
    reply = await actions.send("wheelEntries", list=wheel.position)
    steps = [step for step, text in reply.get("entries", []) if words(text) == words(name)]
    if not steps:
        return Done("the wheel has no such entry, and was not turned")
    await actions.send("scroll", list=wheel.position, by=min(steps, key=abs) * reply["extent"])
    return Done()


async def _wait_for(actions: Actions, name: str) -> Outcome:
    """It may only be late."""
    deadline = anyio.current_time() + _LATE_SECONDS
    while not shows((await actions.observer.look()).screen, name):
        if anyio.current_time() > deadline:
            raise errors.cannot_scroll()
        await anyio.sleep(4 * POLL_SECONDS)
    return Done()


async def pull_to_refresh(actions: Actions, now: Observation) -> Outcome:
    if not actions.can_scroll(now):
        raise errors.unsupported("pull to refresh with marionette alone", 'Say "swipe down".')
    x, y = centre(now.screen.viewport)
    if refused := (await actions.send("pull", x=x, y=y)).get("refused"):
        raise errors.unsupported("refresh this screen", f"It would pull a list down, and {refused}.")
    return Done()


def _a_page(pane: Pane, towards: Direction) -> float:
    """Less than a viewport, which could skip a row."""
    first, last = span(pane.bounds, pane.vertical)
    return (last - first) * (0.95 if towards in ("down", "right") else -0.95)
