"""Pairs nameless controls with their captions by the widget tree, from the innermost widget outwards.

Among siblings, all captions stand on the same side of their controls. Which side shows at the ends of the run.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from jevd.daemon.language.dates import dates_in
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.targets.flutter.geometry import bottom, centre, gap_between, on_one_line, right
from jevd.daemon.targets.flutter.observation import Placed
from jevd.daemon.targets.flutter.tree import BUILDER, STACK, Node
from jevd.protocol.screen import Bounds, Control

TICKS = ("checkbox", "radio", "switch")
_NOWHERE = Bounds(0, 0, 0, 0)
_REACH = 32  # of a caption above or below its control
_MOST_BETWEEN = 4  # texts, from a control up to its caption
_CLEARLY_NEARER = 4
_TOUCH_MARGIN = 24  # a lone tick box takes the text after it, unless the one before is nearer by this


@dataclass
class _Part:
    """One child: the controls in it that still want a caption, or else its texts that are still free."""

    controls: list[int] = field(default_factory=list)
    texts: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class _Link:
    """A control, and the text on each side that could name it."""

    place: int
    control: int
    before: int | None
    after: int | None


def pair_captions(
    tree: Node, controls: Sequence[Control], texts: Sequence[Placed], nameless: Collection[int]
) -> dict[int, int | None]:
    """Indexes. None is for a control whose caption could be either of two. One with no text near it is left out."""
    pairing = _Pairing(controls, texts, nameless)
    pairing.visit(tree)
    return {**pairing.for_want_of_better, **pairing.captions}


def _is_a_moment(text: str) -> bool:
    """A date with its time of day is a record's value, and changes with the clock. A date alone may head a field."""
    return ":" in text[:-1] and sum(end - start for start, end in dates_in(text)) > len(text) * 3 / 4


class _Pairing:
    def __init__(self, controls: Sequence[Control], texts: Sequence[Placed], nameless: Collection[int]) -> None:
        self.captions: dict[int, int | None] = {}
        self.for_want_of_better: dict[int, int] = {}  # such as the unit after a field
        self._controls, self._texts, self._nameless = controls, texts, nameless
        self._taken: set[int] = set()

    def visit(self, node: Node) -> list[int]:
        """Returns the controls in it that still want a caption."""
        if not node.children:
            return [each for each in node.controls if each in self._nameless]
        parts = [part for child in node.children if (part := self._part(child))]
        if node.kind != STACK:
            self._under_headings(parts)
            for chain in self._chains(parts):
                self._decide(chain, parts)
        elif any(each.texts for each in parts):
            return []
        return [each for part in parts for each in part.controls if each not in self.captions]

    def _part(self, child: Node) -> _Part | None:
        """An empty part keeps its neighbours apart. A button, such as one for help, does not."""
        if wanting := self.visit(child):
            return _Part(controls=wanting)
        if child.kind == BUILDER or any(self._controls[each].role not in ("button", "link") for each in child.controls):
            return _Part()
        free = [each for each in child.texts if each not in self._taken]
        return _Part(texts=free) if free else None

    def _under_headings(self, parts: list[_Part]) -> None:
        """Controls side by side take the texts of a line that has one over, or under, each of them."""
        for place, part in enumerate(parts):
            boxes = [self._box(each) for each in part.controls]
            if len(boxes) < 2 or not all(on_one_line(boxes[0], each) for each in boxes):
                continue
            above = next((each for each in reversed(parts[:place]) if each.texts), _Part())
            for line in (above, *parts[place + 1 : place + 2]):
                headings = [[text for text in line.texts if self._is_in_line(text, box)] for box in boxes]
                if all(len(each) == 1 for each in headings) and len({each[0] for each in headings}) == len(boxes):
                    self.captions |= {each: text for each, (text,) in zip(part.controls, headings, strict=True)}
                    part.controls = []
                    break

    def _is_in_line(self, text: int, box: Bounds) -> bool:
        at = self._text_box(text)
        return at.x <= centre(box)[0] <= right(at) or box.x <= centre(at)[0] <= right(box)

    def _chains(self, parts: list[_Part]) -> Iterator[list[_Link]]:
        """Runs of controls of one sort with only texts between them."""
        chain: list[_Link] = []
        for place, part in enumerate(parts):
            # A caption over several boxes of one code names the first. Over several tick boxes it is a question.
            if not part.controls or (len(part.controls) > 1 and self._is_a_tick(part.controls[0])):
                continue
            control = part.controls[0]
            link = _Link(
                place,
                control,
                self._before(control, parts[max(0, place - _MOST_BETWEEN) : place]),
                self._after(control, parts[place + 1 : place + 1 + _MOST_BETWEEN]),
            )
            if chain and not self._continues(chain[-1], link, parts):
                yield chain
                chain = []
            chain.append(link)
        if chain:
            yield chain

    def _continues(self, last: _Link, link: _Link, parts: list[_Part]) -> bool:
        is_alike = self._controls[last.control].role == self._controls[link.control].role
        between = parts[last.place + 1 : link.place]
        return is_alike and None not in (last.after, link.before) and all(each.texts for each in between)

    def _decide(self, chain: list[_Link], parts: list[_Part]) -> None:
        first, last = chain[0], chain[-1]
        has_first = first.before is not None and first.before not in self._taken
        has_last = last.after is not None and not self._is_the_next_fields(last, parts, has_first)
        is_a_tick = self._is_a_tick(first.control)
        is_stacked_field = self._controls[first.control].role in ("textfield", "dropdown") and not any(
            each.after is not None and self._is_beside(each.after, each.control) for each in chain
        )
        if has_first != has_last and not is_stacked_field:
            leads: bool | None = has_first
        elif is_a_tick:
            leads = self._are_led(chain) if has_first else None
        else:
            leads = is_stacked_field or len(chain) == 1 or not has_first or self._are_led(chain) is not False
        for link in chain:
            text = link.before if leads else link.after
            if leads is None:
                self.captions |= {link.control: None} if len(chain) > 1 else {}
            elif text is None or text in self._taken:
                self._note_for_later(link.control, link.after if has_last and link is last else None)
            elif self._is_doubtful(link, parts, leads=leads, is_alone=len(chain) == 1):
                self._note_for_later(link.control, text)
            elif not self._keeps_its_own(link, parts):
                self.captions[link.control] = text
                self._taken.add(text)

    def _note_for_later(self, control: int, text: int | None) -> None:
        if text is not None:
            self.for_want_of_better.setdefault(control, text)

    def _is_doubtful(self, link: _Link, parts: list[_Part], *, leads: bool, is_alone: bool) -> bool:
        """A unit, an end of a slider's scale, or the name of a whole row of tick boxes."""
        role = self._controls[link.control].role
        if role in TICKS:
            following = self._next_control(link, parts)
            is_one_of_a_row = following is not None and on_one_line(self._box(following), self._box(link.control))
            return leads and is_one_of_a_row and self._controls[following or 0].role == role
        is_flanked = all(each is not None and self._is_beside(each, link.control) for each in (link.before, link.after))
        return is_alone and (not leads or (role == "slider" and is_flanked))

    def _keeps_its_own(self, link: _Link, parts: list[_Part]) -> bool:
        """The heading over several controls that each have a text does not name the first."""
        own = {link.control, *parts[link.place].controls, self._next_control(link, parts)} - {None}
        return len(own) > 1 and own <= self.for_want_of_better.keys()

    @staticmethod
    def _next_control(link: _Link, parts: list[_Part]) -> int | None:
        return next((each for part in parts[link.place + 1 : link.place + 2] for each in part.controls), None)

    def _is_the_next_fields(self, link: _Link, parts: list[_Part], has_another: bool) -> bool:
        rest = parts[link.place + 1 : link.place + 3]
        if len(rest) < 2 or not rest[1].controls or self._is_a_tick(rest[1].controls[0]) or link.after is None:
            return False
        return has_another or not self._is_beside(link.after, link.control)

    def _are_led(self, chain: list[_Link]) -> bool | None:
        """With a text at both ends, one of those is no caption. It must give itself away."""
        befores = [each.before for each in chain if each.before is not None]
        afters = [each.after for each in chain if each.after is not None]
        gaps = [
            sum(
                gap_between(self._text_box(text), self._box(link.control))
                for text, link in zip(side, chain, strict=True)
            )
            / len(chain)
            for side in (befores, afters)
        ]
        if len(chain) == 1:
            if self._is_beside(afters[0], chain[0].control):
                return self._is_beside(befores[0], chain[0].control) and gaps[0] + _TOUCH_MARGIN < gaps[1]
            return gaps[0] <= gaps[1] + _CLEARLY_NEARER or self._is_beside(befores[0], chain[0].control)
        is_even = [len({self._looks(each) for each in side}) == 1 for side in (befores, afters)]
        if is_even[0] != is_even[1]:
            return is_even[0]
        return gaps[0] < gaps[1] if abs(gaps[0] - gaps[1]) >= _CLEARLY_NEARER else None

    def _looks(self, text: int) -> tuple[tuple[float, ...], bool]:
        return self._texts[text].font, self._texts[text].text.text.endswith((":", "?", "：", "？"))

    def _before(self, control: int, parts: list[_Part]) -> int | None:
        run = self._run_of_texts(control, parts[::-1])
        found = self._nearest_name(control, run)
        if found is None or not self._is_beside(found, control):
            return found
        # A tile's title stands over its subtitle.
        for text in (each for part in run for each in reversed(part) if each < found):
            upper, lower = self._text_box(text), self._text_box(found)
            if upper.x != lower.x or not -1 <= lower.y - bottom(upper) <= _CLEARLY_NEARER:
                break
            found = text
        return found

    def _after(self, control: int, parts: list[_Part]) -> int | None:
        return self._nearest_name(control, self._run_of_texts(control, parts))

    def _run_of_texts(self, control: int, parts: list[_Part]) -> list[list[int]]:
        """From the nearest, for as long as each is within reach of the last."""
        own, reached = self._controls[control], self._box(control)
        run: list[list[int]] = []
        for part in parts:
            texts = [each for each in part.texts if self._texts[each].text.zone == own.zone]
            boxes = [self._text_box(each) for each in texts if self._texts[each].scrollable == own.scrollable]
            near = [box for box in boxes if max(box.y - bottom(reached), reached.y - bottom(box)) <= _REACH]
            if not near:
                break
            # Of a long block above, only the end is a caption.
            run.append(texts if len(texts) < 3 or self._is_beside(texts[0], control) else texts[-1:])
            reached = near[0]
        return run

    def _nearest_name(self, control: int, run: list[list[int]]) -> int | None:
        """A number is a value, such as a slider's, though a tick box may be called so. So is a switch's "Off"."""
        role = self._controls[control].role

        def is_a_name(text: str) -> bool:
            is_an_amount = any(map(str.isdigit, text[:4])) and not text[0].isalpha()
            is_a_value = (
                is_an_amount
                if role == "slider"
                else role == "switch" and phrases("states_on", "states_off").has(terms(text))
            )
            return any(map(str.isalpha, text)) and not is_a_value and not (role == "textfield" and _is_a_moment(text))

        texts = [each for part in run for each in part]
        named = next((each for each in texts if is_a_name(self._texts[each].text.text)), None)
        is_one_number = role in TICKS and len(texts) == 1 and any(map(str.isdigit, self._texts[texts[0]].text.text))
        return texts[0] if is_one_number else named

    def _is_a_tick(self, control: int) -> bool:
        return self._controls[control].role in TICKS

    def _is_beside(self, text: int, control: int) -> bool:
        return on_one_line(self._text_box(text), self._box(control))

    def _box(self, control: int) -> Bounds:
        return self._controls[control].bounds or _NOWHERE

    def _text_box(self, text: int) -> Bounds:
        return self._texts[text].bounds or _NOWHERE
