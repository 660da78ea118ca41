"""Two lists side by side, with buttons that move an entry between them: "add him to the Support group"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from jevd.daemon.core.screen import name_of
from jevd.daemon.deciders.local.choose import entries_named, select
from jevd.daemon.deciders.local.forms import then_sent
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.reveal import is_on_its_page
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Command
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, stemmed, stems
from jevd.daemon.language.selectors import Phrase, named
from jevd.daemon.matching.grades import Grade
from jevd.protocol.screen import Control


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
    record: Phrase | None = None  # whose lists they are


def move_between(scene: Scene, command: Command) -> Outcome | None:
    """None unless the clause is about such lists on this screen."""
    lists = list(_lists_on(scene))
    if not lists:
        return None
    if isinstance(command, to.Press) and (arrow := _arrow(scene, command, lists)):
        return scene.act(arrow, "tap")
    here = _wishes_here(scene, command, lists)
    found = [(wish, pair) for wish, pair in here if any(_entries(scene, wish, pair))]
    if not found:
        wish, pair = next((each for each in here if each[0].list_name), (None, None))
        among = (*pair.available.choices, *pair.chosen.choices) if pair else ()
        return Missing(wish.entry, "entry", among=among, grade=Grade.MENTIONS) if wish else None
    wish, pair = found[0]
    if any(other is not pair for each, other in found if each is wish):
        return None
    if isinstance(command, to.Choose) and (_is_moved_next(scene, pair, lists) or not _entries(scene, wish, pair)[0]):
        return _only_select(scene, wish, pair)
    moved = _move(scene, wish, pair)
    is_a_write = isinstance(command, to.Give) or scene.upcoming == to.Commit(implied=True)
    return then_sent(scene, moved, pair.chosen) if is_a_write and not _is_followed_by_another(scene, lists) else moved


def _arrow(scene: Scene, command: to.Press, lists: list[Lists]) -> Found | None:
    name = command.target.plainest().name
    if not phrases("arrows").ends(terms(name)):
        return None
    ready = [each.remove if means(name, "moves_left") else each.add for each in lists]
    return scene.one_of([each for each in ready if each.enabled])


def _lists_on(scene: Scene) -> Iterator[Lists]:
    controls = scene.screen.controls
    for left, right in pairwise(place for place, each in enumerate(controls) if each.multiple and each.role != "file"):
        between = [each for each in controls[left:right] if leads_somewhere(each)]
        between = [each for each in between if not phrases("everything").within(terms(name_of(each)))]
        add, remove = ([each for each in between if _says(each, verbs)] for verbs in ("moves_right", "moves_left"))
        if len(add) == len(remove) == 1:
            yield Lists(controls[left], controls[right], add[0], remove[0])


def _says(button: Control, verbs: str) -> bool:
    return phrases(verbs).starts(terms(name_of(button))) or means(button.label, verbs)


def _wishes_here(scene: Scene, command: Command, lists: list[Lists]) -> list[tuple[Wish, Lists]]:
    wishes = (each for each in wishes_of(command) if each.record is None or is_on_its_page(scene, each.record))
    return [(wish, pair) for wish in wishes for pair in lists if _names_them(scene, wish, pair)]


def wishes_of(command: Command) -> Iterator[Wish]:
    match command:
        case to.Give(what, whom, gives, verb):
            wishes = list(_entries_in(what, whom))
            if whom is not None:
                wishes += (Wish(each.entry, whom.plainest().name) for each in _entries_in(what))
                # To move a person to a group would also take them out of their own.
                wishes += () if means(verb, "moving") else _entries_in(whom, what)
            yield from (replace(each, is_wanted=gives) for each in sorted(wishes, key=lambda each: not each.list_name))
        case to.Choose(entry, field):
            yield from _entries_in(entry) if field is None else [Wish(entry.plainest().name, field.plainest().name)]
        case to.Fill(field=Phrase() as field, text=text) if text.template:
            yield Wish(text.template, field.plainest().name)
        case to.Press(target, "double_tap"):
            yield from (replace(each, is_wanted=None) for each in _entries_in(target))
            placed = (each for each in target if each.name and len(each.places) == 1 and not each.noun)
            yield from (Wish(each.name, it.name) for each in placed for it in each.places[0].phrase if it.name)


def _entries_in(phrase: Phrase, record: Phrase | None = None) -> Iterator[Wish]:
    return (
        Wish(each.name, each.noun, record=record) for each in phrase if each.name and not (each.places or each.kind)
    )


def _names_them(scene: Scene, wish: Wish, pair: Lists) -> bool:
    name = stems(scene.raw(wish.list_name))
    # The "user" of "Available user permissions" is not what is listed.
    labels = [name_of(each) for each in (pair.available, pair.chosen)]
    return not wish.list_name or any(set(stemmed(label)[-1:]) <= name <= stems(label) for label in labels)


def _entries(scene: Scene, wish: Wish, pair: Lists) -> tuple[list[str], list[str]]:
    return entries_named(scene, pair.available, named(wish.entry)), entries_named(scene, pair.chosen, named(wish.entry))


def _is_moved_next(scene: Scene, pair: Lists, lists: list[Lists]) -> bool:
    if not isinstance(following := scene.upcoming, to.Press):
        return False
    is_an_arrow = phrases("arrows").ends(terms(following.target.plainest().name))
    return is_an_arrow or bool(scene.find(following.target, lambda each: each in (pair.add, pair.remove)))


def _is_followed_by_another(scene: Scene, lists: list[Lists]) -> bool:
    following = next((each for each in scene.later if not isinstance(each, to.Commit | to.Answer)), to.Nothing())
    return any(any(_entries(scene, wish, pair)) for wish, pair in _wishes_here(scene, following, lists))


def _only_select(scene: Scene, wish: Wish, pair: Lists) -> Outcome:
    available, chosen = _entries(scene, wish, pair)
    if not available and scene.acted:
        return Holds()
    return select(scene, Found(pair.available if available else pair.chosen, Grade.SAME_WORDS), available or chosen)


def _move(scene: Scene, wish: Wish, pair: Lists) -> Outcome:
    available, chosen = _entries(scene, wish, pair)
    is_wanted = bool(available) if wish.is_wanted is None else wish.is_wanted
    list_name = stems(scene.raw(wish.list_name))
    if is_wanted and list_name and not list_name <= stems(name_of(pair.chosen)) and wish.record is None:
        is_wanted = not list_name <= stems(name_of(pair.available)) or bool(available)  # "move it to Available groups"
    side, entries, button = (pair.available, available, pair.add) if is_wanted else (pair.chosen, chosen, pair.remove)
    if not entries or scene.did("tap", pair.add) or scene.did("tap", pair.remove):
        is_stuck = entries and wish.is_wanted is not None and scene.did("tap", button)
        return Missing(wish.entry, "way to move", grade=Grade.SAME_WORDS) if is_stuck else Holds(Grade.SAME_WORDS)
    selected = select(scene, Found(side, Grade.SAME_WORDS), entries)
    if isinstance(selected, Holds):
        return scene.act(Found(button, Grade.SAME_WORDS), "tap", completes=False)
    return replace(selected, completes=False) if isinstance(selected, Act) else selected
