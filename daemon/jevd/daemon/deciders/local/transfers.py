"""Two lists side by side, with buttons that move an entry between them: "add him to the Support group"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.choosing import entries_named, select
from jevd.daemon.deciders.local.forms import then_sent
from jevd.daemon.deciders.local.matching import Match, best_of, find
from jevd.daemon.deciders.local.places import is_on_its_page
from jevd.daemon.deciders.local.plan import is_implied
from jevd.daemon.deciders.local.reaching import leads_somewhere, open_record
from jevd.daemon.deciders.local.references import Reference, records, references
from jevd.daemon.deciders.local.scene import Act, Holds, Missing, Outcome, Scene
from jevd.daemon.deciders.local.vocabulary import (
    GIVING,
    TAKING,
    holds_words,
    pattern,
    splits,
    starts,
    whole,
    without_article,
)
from jevd.protocol.screen import Control

_ADDS = r"add|choose|select|assign|move right|[>›→▶]"
_REMOVES = r"remove|unassign|move left|[<‹←◀]"
_ARROW = r"(?:the )?(?:right |(?P<left>left ))?arrow(?: button| icon)?"
_PREPOSITION = r" (?:to|into|from|for|in|on|under) "


@dataclass(frozen=True)
class Lists:
    available: Control
    chosen: Control
    add: Control
    remove: Control


@dataclass(frozen=True)
class Wish:
    entry: str
    list_name: str = ""
    is_wanted: bool | None = True  # None: to the other side, whichever that is
    record: str = ""  # whose lists they are
    is_a_move: bool = False  # to the list that is named


def transfer(scene: Scene, intent: to.Intent) -> Outcome | None:
    """None unless the clause is about such lists on this screen."""
    lists = list(_lists_on(scene))
    if isinstance(intent, to.Tap) and (arrow := whole(_ARROW, intent.target)):
        ready = [each.remove if arrow["left"] else each.add for each in lists]
        match = best_of(scene, [each for each in ready if each.enabled])
        return match.act(scene, "tap") if match else None
    named = _wishes_here(scene, intent, lists)
    found = [(wish, pair) for wish, pair in named if any(_entries(scene, wish, pair))]
    if not found:
        wish, pair = next((each for each in named if each[0].list_name), (None, None))
        among = (*pair.available.choices, *pair.chosen.choices) if pair else ()
        return Missing(wish.entry, "entry", among=among) if wish and not isinstance(intent, to.Fill) else None
    wish, pair = found[0]
    if any(other is not pair for each, other in found if each is wish):
        return None
    if isinstance(intent, to.Choose) and (_is_moved_next(scene, pair) or not _entries(scene, wish, pair)[0]):
        return _only_select(scene, wish, pair)
    moved = _move(scene, wish, pair)
    is_a_write = isinstance(intent, to.Create | to.Do) or scene.upcoming == to.Commit(implied=True)
    if is_a_write and not _is_followed_by_another(scene, lists):
        return then_sent(scene, moved, pair.chosen)
    return moved


def open_owner(scene: Scene, intent: to.Intent) -> Act | None:
    """In "add bob to the Support group" the lists are on bob's own page."""
    owners = (each.record for each in _wishes(intent) if each.record and each.list_name)
    return next(filter(None, (open_record(scene, each) for each in owners if not is_on_its_page(scene, each))), None)


def _lists_on(scene: Scene) -> Iterator[Lists]:
    controls = scene.screen.controls
    for left, right in pairwise(place for place, each in enumerate(controls) if each.multiple and each.role != "file"):
        between = [
            each for each in controls[left:right] if leads_somewhere(each) and not holds_words("all", name_of(each))
        ]
        add, remove = ([each for each in between if starts(verb, name_of(each))] for verb in (_ADDS, _REMOVES))
        if len(add) == len(remove) == 1:
            yield Lists(controls[left], controls[right], add[0], remove[0])


def _wishes_here(scene: Scene, intent: to.Intent, lists: list[Lists]) -> list[tuple[Wish, Lists]]:
    wishes = (each for each in _wishes(intent) if not each.record or is_on_its_page(scene, each.record))
    return [(wish, pair) for wish in wishes for pair in lists if _names_them(scene, wish, pair)] if lists else []


def _wishes(intent: to.Intent) -> Iterator[Wish]:
    match intent:
        case to.Create(verb, rest) | to.Do(verb, rest) if whole(rf"{GIVING}|{TAKING}|move", verb):
            if verb.casefold() == "delete" and " from " not in rest:
                return
            if not starts("an?|another|new", rest) or whole(r"an? (?!new )\w+ named .+", rest):
                is_wanted, is_a_move = not whole(TAKING, verb), verb.casefold() == "move"
                # To move a person to a group would also take them out of their own.
                wishes = (each for each in _read(rest) if not (is_a_move and each.record))
                yield from (replace(each, is_wanted=is_wanted, is_a_move=is_a_move) for each in wishes)
        case to.Choose(phrase, pairs):
            yield from (Wish(value, field) for field, value in pairs)
            yield from (*_with_nouns(phrase), Wish(phrase))
        case to.Fill(pairs, guessed):
            yield from (Wish(value, field) for field, value in (*pairs, *guessed) if field and value)
        case to.Tap(target, "double_tap"):
            yield from (replace(each, is_wanted=None) for each in (*_read(target), Wish(target)))


def _read(phrase: str) -> Iterator[Wish]:
    for thing, place in splits(_PREPOSITION, phrase):
        yield from (replace(each, record=thing) for each in _with_nouns(place))
        yield from (replace(each, record=place) for each in _with_nouns(thing))
        yield from (Wish(each.name, place) for each in records(thing))
        yield from (Wish(place, record=thing), Wish(thing, record=place))
    yield from _with_nouns(phrase)


def _with_nouns(phrase: str) -> Iterator[Wish]:
    return (Wish(each.name, each.noun) for each in records(phrase) if each.noun)


def _names_them(scene: Scene, wish: Wish, pair: Lists) -> bool:
    name = pattern(r" (?:list|box|field)$").sub("", without_article(scene.raw(wish.list_name)))
    # The "user" of "Available user permissions" is not what is listed.
    labels = [name_of(each) for each in (pair.available, pair.chosen)]
    return not name or any(stems(label.rpartition(" ")[2]) <= stems(name) <= stems(label) for label in labels)


def _entries(scene: Scene, wish: Wish, pair: Lists) -> tuple[list[str], list[str]]:
    readings = [Reference(wish.entry)]
    return entries_named(scene, pair.available, readings), entries_named(scene, pair.chosen, readings)


def _is_moved_next(scene: Scene, pair: Lists) -> bool:
    if not isinstance(scene.upcoming, to.Tap):
        return False
    return bool(whole(_ARROW, scene.upcoming.target)) or bool(
        find(scene, references(scene.upcoming.target), lambda each: each in (pair.add, pair.remove))
    )


def _is_followed_by_another(scene: Scene, lists: list[Lists]) -> bool:
    following = next((each for each in scene.later if not is_implied(each)), to.Nothing())
    return any(any(_entries(scene, wish, pair)) for wish, pair in _wishes_here(scene, following, lists))


def _only_select(scene: Scene, wish: Wish, pair: Lists) -> Outcome:
    available, chosen = _entries(scene, wish, pair)
    if not available and scene.acted:
        return Holds()
    return select(scene, Match(pair.available if available else pair.chosen, names.SAME_STEMS), available or chosen)


def _move(scene: Scene, wish: Wish, pair: Lists) -> Outcome:
    available, chosen = _entries(scene, wish, pair)
    is_wanted = bool(available) if wish.is_wanted is None else wish.is_wanted
    if wish.is_a_move and not stems(scene.raw(wish.list_name)) <= stems(name_of(pair.chosen)):
        is_wanted = False
    side, entries, button = (pair.available, available, pair.add) if is_wanted else (pair.chosen, chosen, pair.remove)
    if not entries or scene.did("tap", pair.add) or scene.did("tap", pair.remove):
        return Missing(wish.entry, "way to move") if entries and wish.is_wanted is not None else Holds()
    selected = select(scene, Match(side, names.SAME_STEMS), entries)
    if isinstance(selected, Holds):
        return Match(button, names.SAME_STEMS).act(scene, "tap", completes=False)
    return replace(selected, completes=False) if isinstance(selected, Act) else selected
