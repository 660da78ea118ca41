"""Clauses that press a control by its name."""

from dataclasses import replace
from urllib.parse import urljoin

from msgspec.structs import replace as restruct

from jevd.daemon.deciders.local.choose import choose_anywhere
from jevd.daemon.deciders.local.forms import sign_in_button
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.reveal import missing, opens_on_hover, to_its_collection, towards, unfold
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.deciders.local.tabs import close_tab, to_tab_named
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import terms
from jevd.daemon.language.meanings import means, singular
from jevd.daemon.language.selectors import PLACE_KINDS, Phrase, Selector, named
from jevd.daemon.language.text import has_joined_words
from jevd.daemon.matching.grades import Grade, has_text, same_grade
from jevd.daemon.matching.kinds import IS_OF_KIND
from jevd.daemon.matching.rows import is_an_action
from jevd.protocol.screen import Control

_MOST_SCROLLS = 15
_LINE = 8  # pixels within which two controls stand in one line


def press(scene: Scene, command: to.Press) -> Outcome:
    target = command.target
    if command.opens and (way := to_its_collection(scene, target)) and not _is_named_whole(scene, target):
        return way
    if command.opens and (step := _after_selecting(scene)):
        return step
    heading = scene.find(target, is_a_heading, Grade.KEY) if command.sorts else None
    found = heading or _target(scene, command) or _loosely_named(scene, command)
    may_be_here = command.given or (command.opens and (found is None or found.control.submits))
    if may_be_here and any(scene.places.subject.is_on(each) for each in target if each.name and not each.places):
        return Holds(Grade.EXACT if command.given else Grade.NEARLY)
    if found is None:
        if command.opens and not scene.own and (tab := to_tab_named(scene, target)):
            return tab
        if button := sign_in_button(scene, target):
            return scene.act(button, "tap")
        if command.gesture == "hover" and (revealed := _revealed_in_its_row(scene, target)):
            return scene.act(revealed, "hover")
        chosen = choose_anywhere(scene, target) if command.gesture == "tap" else None
        return chosen or towards(scene, target) or missing(scene, target)
    if command.expands and (arrow := _its_arrow(scene, found.control)):
        return tap(scene, found.at(arrow), opens=True)
    if command.held:
        return _with_keys_held(scene, found, command.held)
    if command.gesture == "right_click" and found.selector.kind == "row":
        found = found.at(_beside_its_link(scene, found.control))
    if command.gesture != "tap":
        return scene.act(found, command.gesture, direction=command.direction)
    pressed = tap(scene, found, opens=command.opens)
    is_last = len(scene.acted) + 1 >= command.times and not (command.opens and found.control.double_taps)
    return replace(pressed, completes=pressed.completes and is_last) if isinstance(pressed, Act) else pressed


def is_a_heading(control: Control) -> bool:
    return leads_somewhere(control) and IS_OF_KIND["column"](control)


def _its_arrow(scene: Scene, node: Control) -> Control | None:
    """A click on the name of a tree's node may only select it."""
    own = [each for each in scene.screen.controls if node.item and each.item == node.item and not each.covered]
    arrows = [each for each in own if each.expanded is not None and each.role == "clickable" and each.label.islower()]
    drawn = (each for each in own if node.expanded is None and "expand" in terms(each.picture or ""))
    arrows += (each for each in drawn if each.bounds and node.bounds and abs(each.bounds.y - node.bounds.y) < _LINE)
    return next((each for each in arrows if each.label not in each.row), None)


def _beside_its_link(scene: Scene, control: Control) -> Control:
    """A row may leave its links the browser's own menu."""
    row = scene.screen.index.row_of(control) if control.href else None
    cells = (each for each in (row.controls if row else ()) if each.role == "clickable" and each.label in each.row)
    return next((each for each in cells if not is_an_action(each.label)), control)


def _revealed_in_its_row(scene: Scene, record: Phrase) -> Found | None:
    """A record's name may be plain text, whose row shows its buttons under the pointer."""
    rows = scene.places.rows_of(record)
    return scene.one_of([each for row in rows for each in [it for it in row.controls if it.awaits_hover][:1]])


def _loosely_named(scene: Scene, command: to.Press) -> Found | None:
    """Only to open or to follow a link, as another click might write. A search result adds words to a title."""

    def opens(control: Control) -> bool:
        return leads_somewhere(control) if command.opens else bool(control.href)

    target = command.target
    plain = target.plainest()
    title = scene.raw(plain.name) if plain.quoted and not plain.places and len(terms(plain.name)) > 2 else ""
    links = [each for each in scene.screen.controls if title and each.href and has_text(each.label, title)]
    return scene.find(_with_its_noun(target), opens) or scene.one_of(links, Grade.IN_KEY)


def _with_its_noun(target: Phrase) -> Phrase:
    """In "the Game Night event" the capitals end with the name. In "the Support leads" they may not."""

    def is_sure(each: Selector) -> bool:
        said = f"{each.name} {each.noun}"
        is_last = said in target.written if each.places else target.written.endswith(said)
        is_one_noun = each.noun.islower() and singular(each.noun) == each.noun.split()[0]
        is_plain_words = each.name.islower() and not has_joined_words(each.name)
        is_set_off = is_last and target.written[0].islower()
        return is_set_off and is_one_noun and (not is_plain_words or means(each.noun, "containers"))

    return Phrase(target.written, tuple(restruct(each, noun_is_sure=True) for each in target.where(is_sure)))


def _after_selecting(scene: Scene) -> Outcome | None:
    """In a list of files a click only selects. If it has brought nothing up, "open" takes a double click."""
    step = scene.acted[-1] if scene.acted else None
    item = step.option.control if step else None
    if step is None or item is None or not item.double_taps or step.option.operation != "tap":
        return None
    before = {(each.label, each.expanded) for each in step.screen.controls}
    said = {each.text for each in step.screen.texts}
    has_opened = step.screen.url != scene.screen.url or any(
        (each.label, each.expanded) not in before and not each.item for each in scene.screen.controls
    )
    new = (each.text for each in scene.screen.texts if each.text not in said and each.row is None)
    has_opened |= any(any(map(str.isalpha, each)) for each in new)  # "4 / 6" only tells which is selected
    # A row may unfold in place. Its other texts may only tick, as an age does.
    has_opened |= len(scene.screen.texts) > len(step.screen.texts)
    same = [each for each in scene.screen.controls if (each.label, each.item) == (item.label, item.item)]
    if has_opened or not same or same[0].expanded != item.expanded:
        return Holds()
    return scene.act(Found(same[0], Grade.NEARLY), "double_tap")


def _with_keys_held(scene: Scene, found: Found, keys: str) -> Outcome:
    act = scene.act(found, "modified_tap")
    held = (each for each in scene.offered(found.control) if (each.operation, each.text) == ("modified_tap", keys))
    return replace(act, option=next(held, act.option)) if isinstance(act, Act) else act


def _is_named_whole(scene: Scene, target: Phrase) -> bool:
    return scene.find(target.where(lambda each: not each.noun), least=Grade.NEARLY) is not None


def _target(scene: Scene, command: to.Press) -> Found | None:
    """What leads somewhere comes before a field or a box that fits no better."""

    def is_other(control: Control) -> bool:
        is_a_box = control.checked is not None and control.role not in ("chip", "radio")
        return not (leads_somewhere(control) or (command.opens and is_a_box))

    found, other = scene.find(command.target, leads_somewhere), scene.find(command.target, is_other)
    if found and found.is_ambiguous and not command.opens and found.selector.name == command.target.written:
        # "Click Delete page" is the button that says so. "Open Delete page" may be the link to that page.
        found = scene.find(command.target.where(lambda each: each.kind not in PLACE_KINDS), leads_somewhere)
    if found and command.opens and {each.label for each in found.rivals} == {found.control.label}:
        # A column's heading may have the name of a page.
        ways = scene.find(command.target, lambda each: each.role in ("link", "tab"), found.grade)
        found = ways if ways and not any(map(scene.board.finder.is_record, (found.control, *found.rivals))) else found
    if found is None or other is None:
        return found or other
    if (found.control.role, found.control.label, other.control.role) == ("clickable", other.control.label, "dropdown"):
        return other  # the first is only its caption
    if other.selector.kind in ("column", "link", "tab", "icon"):
        return found  # no field is one of these, however well its name fits
    asks_for_a_field = other.selector.kind in ("checkbox", "radio", "textfield", "textarea", "box", "dropdown")
    return other if other.grade > found.grade or (asks_for_a_field and other.grade >= Grade.GAINED_WORDS) else found


def tap(scene: Scene, found: Found, *, opens: bool = False) -> Outcome:
    control = found.control
    if found.selector.every:
        left = [each for each in found.meant if not scene.did("tap", each) and not scene.did("toggle", each)]
        return scene.act(found.at(left[0]), "tap", "toggle", completes=len(left) == 1) if left else Holds(found.grade)
    # A native dropdown is picked from without being opened.
    is_done = control.choices or (control.role == "radio" and control.checked)
    is_done = is_done or (opens and (control.expanded or (control.role == "tab" and control.selected)))
    if is_done and not found.rivals:
        return Holds(found.grade)
    if opens_on_hover(control) and isinstance(scene.upcoming, to.Press | to.Choose | to.Do):
        return unfold(scene, found)
    if opens and control.hoverable and found.selector.kind == "menu":
        return unfold(scene, found)
    return scene.act(found, "tap", "toggle")


def by_label(scene: Scene, command: to.Labelled) -> Outcome:
    found = None if scene.acted else scene.find(named(command.label), leads_somewhere, Grade.GAINED_WORDS)
    uncounted = found.control.label.rstrip("0123456789() ") if found else ""
    if found and (
        found.grade >= Grade.SAME_WORDS or same_grade(scene.raw(command.label), uncounted) >= Grade.SAME_WORDS
    ):
        return tap(scene, replace(found, grade=max(found.grade, Grade.SAME_WORDS)))
    return Missing(command.label, "button")


def move(scene: Scene, command: to.Move) -> Outcome:
    if command.operation == "close_tab":
        return close_tab(scene, newest=command.to_the_end)
    if command.operation == "visit":
        address = urljoin(scene.screen.url or "", scene.raw(command.address)).rstrip("/")
        if address == (scene.screen.url or "").rstrip("/"):
            return Holds()
        link = scene.one_of([each for each in scene.screen.controls if (each.href or "").rstrip("/") == address])
        if link and isinstance(followed := scene.act(link, "tap"), Act):
            return followed
    wanted = (command.operation, command.direction, command.address or None)
    options = [each for each in scene.offered(None) if (each.operation, each.direction, each.text) == wanted]
    if options and len(scene.own) < _MOST_SCROLLS:
        grade = Grade.NEARLY if command.operation == "reload" else Grade.EXACT  # a button that says so comes first
        return Act(options[-1] if command.to_the_end else options[0], grade, completes=not command.to_the_end)
    if command.operation == "back":
        return press(scene, to.Press(Phrase("back", (Selector("back", "icon"),))))
    return Holds() if command.operation in ("scroll", "wait") else Missing("", f"way to {command.operation}")
