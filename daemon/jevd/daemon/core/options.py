"""From a screen to its options. Code decides here what any decider may be offered."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from jevd.daemon.core.confirmations import ASKING_ZONES, other_record_asked_about
from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.dragging import drags
from jevd.daemon.core.forbidden import Forbidden, matches_any
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.operations import GESTURES, OPERATIONS
from jevd.daemon.core.option import BACK, FINISH, GIVE_UP, WAIT, Option
from jevd.daemon.core.option_text import first_cell, idle_cells, key_for, place_of, sentence_for
from jevd.daemon.core.risk import tier_of
from jevd.daemon.core.screen import Screen, is_typeable, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.stalls import spent_options
from jevd.daemon.core.values import Placement, sought_names
from jevd.daemon.matching.find import Finder
from jevd.protocol.literals import Direction, Operation
from jevd.protocol.origins import origin_of
from jevd.protocol.placeholders import literal
from jevd.protocol.requests import Risk
from jevd.protocol.results import LeftOut
from jevd.protocol.screen import Control

_SIDEWAYS: tuple[Direction, ...] = ("left", "right")


@dataclass(frozen=True)
class Rules:
    """What the run allows. With no `origins`, links are not held to any."""

    risk: Risk = Risk()  # noqa: RUF009 (it is frozen)
    origins: frozenset[str] = frozenset()
    operations: frozenset[Operation] = frozenset(OPERATIONS)  # those that the target can do


@dataclass(frozen=True)
class Offer:
    """Builds the question for one screen. `written` is the writer's text, by control id."""

    goal: Goal
    screen: Screen
    rules: Rules = Rules()
    history: Sequence[Taken] = ()
    redact: Redactor = field(default_factory=Redactor)
    written: Mapping[str, str] = field(default_factory=dict)
    since: int = 0
    has_writer: bool = False

    def question(self) -> Question:
        left_out = [LeftOut(label=self.redact(spot), why="a blind spot") for spot in self.screen.blind_spots]
        placement = Placement(self.goal, self.screen, self.history)
        texts = placement.texts(self.written)
        forbidden, spent = Forbidden(self.goal, self.screen), spent_options(self.history, self.screen)
        other_record = other_record_asked_about(self.screen, self.history)
        options = []

        def admit(option: Option) -> None:
            why = spent.get(option.meaning) if spent else None
            if clause := forbidden.clause_against(option):
                why = f'the goal says "{clause}"'
            elif matches_any(self.rules.risk.never, option, self.screen):
                why = "it matches a `never` pattern"
            elif other_record and self._accepts(option):
                why = f'the app asks about another record than "{self.redact(other_record)}"'
            elif option.operation not in self.rules.operations and OPERATIONS[option.operation].does != "looks":
                why = "this kind of target cannot do that"
            if why is None:
                options.append(option)
            elif (left := self._left_out(option.control, why, option.operation)) not in left_out[-1:]:
                left_out.append(left)

        for control in self.screen.controls:
            if why := self._obstacle(control):
                left_out.append(self._left_out(control, why))
                continue
            for option in self._options_on(control, texts.get(control.id, [])):
                admit(option)
        for option in (*self._keys(), *self._drags(), *self._options_on_screen()):
            admit(option)
        named = (*self._named(options), FINISH, GIVE_UP)
        about = (tuple(left_out), tuple(self.history), self.redact, self.since, self.has_writer)
        return Question(self.goal, self.screen, named, *about, frozenset(self.written), placement.guesses)

    def _accepts(self, option: Option) -> bool:
        """Whether it may be the answer to the question that is open."""
        control, old = option.control, {each.id for each in self.history[-1].screen.controls}
        is_of_the_question = control is None or control.zone in ASKING_ZONES or control.id not in old
        return is_of_the_question and tier_of(option, self.screen, Risk()) == "submit"

    def _left_out(self, control: Control | None, why: str, otherwise: str = "") -> LeftOut:
        label = self.redact(name_of(control)) or control.role if control else otherwise
        return LeftOut(label=label, why=why, control=control.id if control else None)

    def _obstacle(self, control: Control) -> str | None:
        if not control.enabled:
            return "it is disabled"
        if control.covered:
            return f"it is covered by {self.redact(control.covered)}"
        if control.href and self.rules.origins:
            origin = origin_of(control.href)
            if origin is not None and origin not in self.rules.origins:
                return f"it leads to {origin}, outside the run's `origins`"
        return None

    def _options_on(self, control: Control, texts: list[str]) -> Iterator[Option]:
        def option(operation: Operation, text: str | None = None, direction: Direction | None = None) -> Option:
            return Option("", operation, "", control, text, direction)

        if is_typeable(control):
            yield from (option("fill", text) for text in texts if not self._holds(control, text))
            # Deciders that read their text from the goal need a way to any field; a model is not shown this one
            # where the field has a text of its own.
            yield option("fill")
            if control.role == "textfield":
                yield option("tap")
                if control.value:
                    yield option("enter")
                    yield from (option("insert", *each) for each in self._insertions if each[1] or control.focused)
        elif control.role == "file":
            yield from (option("upload", literal(file.name)) for file in self.goal.inputs.files.values())
            if not self.goal.inputs.files:
                yield option("upload")
        elif control.choices:
            chosen = (control.value or "").split("\n")
            yield from (option("select", literal(each)) for each in control.choices if each not in chosen)
        elif control.checked is None:
            yield option("tap")
        elif not (control.role == "radio" and control.checked):
            yield option("toggle")
        if control.hoverable and ("hover", None, None) not in self._gestures:
            yield option("hover")
        if control.double_taps and ("double_tap", None, None) not in self._gestures:
            yield option("double_tap")
        yield from (option(*each) for each in self._gestures)

    @cached_property
    def _gestures(self) -> list[tuple[Operation, str | None, Direction | None]]:
        asked = (each for each in self.goal.parsed.asked if each.operation in GESTURES)
        ways = (
            (each.operation, each.text, direction)
            for each in asked
            for direction in (
                ([each.direction] if each.direction else _SIDEWAYS)
                if OPERATIONS[each.operation].has_direction
                else [None]
            )
        )
        return list(dict.fromkeys(ways))

    @cached_property
    def _insertions(self) -> list[tuple[str | None, Direction | None]]:
        asked = (each for each in self.goal.parsed.asked if each.operation == "insert")
        return list(dict.fromkeys((each.text, each.direction) for each in asked))

    def _keys(self) -> Iterator[Option]:
        """Enter in a field with text is an operation of its own."""
        finder, keys = Finder(self.screen.index, self.goal.inputs.raw), dict[tuple[str | None, Control | None], None]()
        # A list of suggestions may lay a mask over its own field, which keeps the focus.
        focused = (each for each in self.screen.controls if each.focused and not each.covered)
        is_in_a_field = any(each.role == "textfield" and each.value for each in focused)
        for asked in self.goal.parsed.asked:
            if asked.operation == "key" and asked.target is not None:
                usable = finder.find(asked.target, lambda each: not self._obstacle(each))
                keys |= {(asked.text, each.control): None for each in usable}
            elif asked.operation == "key" and not (asked.text == "Enter" and is_in_a_field):
                keys[asked.text, None] = None
        return (Option("", "key", "", control, chord) for chord, control in keys)

    def _drags(self) -> Iterator[Option]:
        asked = (each for each in self.goal.parsed.asked if each.operation == "drag")
        options = dict.fromkeys(option for each in asked for option in drags(each, self.goal, self.screen))
        return (each for each in options if not (each.control and self._obstacle(each.control)))

    def _holds(self, control: Control, template: str) -> bool:
        return holds(control, self.goal.inputs.raw(template), self.history)

    def _options_on_screen(self) -> Iterator[Option]:
        for scrollable in self.screen.scrollables:
            yield from (Option("", "scroll", "", direction=each, scrollable=scrollable) for each in scrollable.more)
            if scrollable.lazy:
                names: list[str | None] = [*sought_names(self.goal, self.screen), None]
                yield from (Option("", "search", "", text=name, scrollable=scrollable) for name in names)
        yield from (Option("", gesture, "", direction=each) for gesture, _, each in self._gestures if each)
        moves = {
            (each.operation, each.text): None
            for each in self.goal.parsed.asked
            if each.operation in ("reload", "visit") or (each.operation == "close_tab" and self.screen.tabs)
        }
        yield from (Option("", operation, "", text=address) for operation, address in moves)
        others = (name for number, name in enumerate(self.screen.tabs) if number != self.screen.tab)
        yield from (Option("", "switch_tab", "", text=literal(name)) for name in others)
        if self.screen.can_go_back:
            yield BACK
        yield WAIT

    def _named(self, options: list[Option]) -> Iterator[Option]:
        """Gives each option a sentence and a key of its own. Controls that share a name are told apart by their row."""
        namesakes: dict[tuple[str, str], list[Control]] = defaultdict(list)
        for each in self.screen.controls:
            namesakes[each.role, name_of(each)].append(each)
        labels = {each.label for each in self.screen.controls if each.role in ("button", "link")}
        idle = {name: idle_cells(each, labels) for name, each in namesakes.items() if len(each) > 1}
        first_cells = Counter((each.role, name_of(each), first_cell(each)) for each in self.screen.controls)
        keys = Counter([FINISH.key, GIVE_UP.key])
        for option in options:
            control = option.control
            name = (control.role, name_of(control)) if control else ("", "")
            repeated = control is not None and (not control.label or name in idle)
            place = ""
            if control is not None and repeated:
                cell = first_cell(control)
                is_enough = cell and first_cells[control.role, name_of(control), cell] == 1
                place = self.redact(cell) if is_enough else place_of(control, self.redact)
            key = option.key or key_for(option, place, self.redact)
            sentence = option.sentence or sentence_for(
                option, repeated, self.goal.inputs, self.redact, idle.get(name, ())
            )
            if option.operation == "fill" and option.text is None and control:
                sentence += " (no text is given for it)" * (control.secret or not self.has_writer)
            base = key
            while key in keys:
                keys[base] += 1
                key = f"{base}_{keys[base]}"
            keys[key] = 1
            yield replace(option, key=key, sentence=sentence)


def with_text(option: Option, text: str | None, question: Question) -> Option:
    """The option with a decider's or the user's own text in place of the one that was offered.

    It takes the key of the field's offer of that text, or else of its first offer, so that a step reads the same
    whoever decided it.
    """
    if text is None or text == option.text or not OPERATIONS[option.operation].takes_text:
        return option
    control, kind = option.control, (option.operation, option.control, option.scrollable)
    offers = [each for each in question.options if (each.operation, each.control, each.scrollable) == kind]
    if same := next((each for each in offers if each.text == text), None):
        return same
    option = replace(offers[0] if control else option, text=text)
    repeated = control is not None and sum(name_of(each) == name_of(control) for each in question.screen.controls) > 1
    return replace(option, sentence=sentence_for(option, repeated, question.goal.inputs, question.redact))


def holds(field: Control, raw_text: str, history: Sequence[Taken]) -> bool:
    """Whether the field already has this text. One that hides its text is taken to hold what was typed into it."""
    if field.value == raw_text:
        return True
    hides_text = field.secret and field.value == "•" * len(raw_text)
    return hides_text and any(step.option.control and step.option.control.id == field.id for step in history)
