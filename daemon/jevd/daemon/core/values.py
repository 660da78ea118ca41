"""Which text belongs in which field. Where that is unclear, the few candidates are offered and the decider picks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.fit import DIRECTED, NAMED, SURE, Field, Source, fields_on
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.search import shows
from jevd.daemon.language.commands import Verify
from jevd.daemon.language.free_text import Literal
from jevd.daemon.language.text import words
from jevd.daemon.language.topics import listed_topics, topics
from jevd.daemon.matching.grades import Grade, entry_grade, has_text
from jevd.protocol.placeholders import literal, names_in
from jevd.protocol.screen import MULTILINE, Control

_TIE = 0.15
_MOST_GUESSES_FOR_A_FIELD = 6
_MOST_FIELDS_WITH_GUESSES = 8
_MOST_SOUGHT = 3


def open_fields(goal: Goal, screen: Screen) -> list[Control]:
    """The fields for which the run has no value, and to which the goal sends no text by their names."""
    placement = Placement(goal, screen)
    return [field.control for field in placement.fields if field.control.id not in placement.settled]


def sought_names(goal: Goal, screen: Screen) -> list[str]:
    """Templates for the records that the goal names and the screen does not show, which a lazy list may hold."""
    sources = [
        source
        for source in _sources(goal, screen)
        if source.mentioned and not source.is_secret and not source.literal.field and source.literal.form != "loose"
    ]
    sought = [source for source in sources if words(source.text) and not shows(screen, source.text)]
    # In "stop the Weekly digest job", a row that says "Weekly digest" is the one.
    found = [each.literal for each in sources if each not in sought and each.literal.form == "longer"]
    sought = [source for source in sought if not any(source.literal.overlaps(each) for each in found)]
    sought.sort(key=_names_a_control)
    return list(dict.fromkeys(source.literal.template for source in sought))[:_MOST_SOUGHT]


def _sources(goal: Goal, screen: Screen) -> list[Source]:
    steps = (each for each in goal.parsed.clauses if not isinstance(each.command, Verify))
    inputs, mentioned = goal.inputs, {"unique", *(name for each in steps for name in names_in(each.written))}
    unmentioned = [name for name in (*inputs.values, *inputs.secrets) if name not in mentioned]
    return [
        *(Source(Literal(f"{{{name}}}", 0, 0), inputs, screen, mentioned=False) for name in unmentioned),
        *(Source(each, inputs, screen) for each in goal.literals if inputs.file(each.template) is None),
    ]


def _names_a_control(source: Source) -> bool:
    return source.literal.cue == "control"


class Placement:
    def __init__(self, goal: Goal, screen: Screen, history: Sequence[Taken] = ()) -> None:
        self.fields = fields_on(screen)
        self._inputs = goal.inputs
        self._screen = screen
        self._history = history
        sources = _sources(goal, screen) if self.fields else []
        self._sources = [each for each in sources if not _names_a_control(each)]

    def texts(self, written: Mapping[str, str]) -> dict[str, list[str]]:
        """The templates that each field, by control id, could take, best first. `written` is the writer's text."""
        texts = self.guesses | self.sure
        for id_, text in written.items():
            if id_ not in self.settled:
                # Where the writer copied a value, the placeholder is kept, so that a recording follows the value.
                texts[id_] = [each for each in texts.get(id_, []) if self._inputs.raw(each) == text] or [literal(text)]
        return texts

    @cached_property
    def sure(self) -> dict[str, list[str]]:
        return {
            field.control.id: list(dict.fromkeys(source.template_for(field) or "" for source in sources))
            for field, sources in self._placed
        }

    @cached_property
    def settled(self) -> set[str]:
        """A text that is placed only by its shape or the words around it may be another field's, or an old one."""
        return {
            field.control.id
            for field, sources in self._placed
            if any(source.literal.field or names_in(source.literal.template) for source in sources)
        }

    @cached_property
    def guesses(self) -> dict[str, list[str]]:
        """Those of `texts` that are only candidates."""
        unplaced = self._unplaced(self._history)
        held = {field.control.value for field in self.fields if field.control.value}
        titles = " | ".join([self._screen.title, *(each.text for each in self._screen.texts if each.kind == "heading")])
        guesses: list[tuple[tuple[float, bool, bool], str, list[str]]] = []
        for field in self.fields:
            control = field.control
            if control.id in self.sure or control.secret:
                continue
            suiting = [source for source in unplaced if _may_suit(source, field, titles)]
            # Once a field has one of them, the others would only tempt the decider to type again.
            kept = [source for source in suiting if source.text == control.value]
            suiting = kept or [source for source in suiting if source.text not in held]
            if suiting := sorted(suiting, key=lambda source: -source.fit(field))[:_MOST_GUESSES_FOR_A_FIELD]:
                rank = (suiting[0].fit(field), control.required, not control.value)
                guesses.append((rank, control.id, [source.template_for(field) or "" for source in suiting]))
        best = sorted(guesses, key=lambda each: each[0], reverse=True)[:_MOST_FIELDS_WITH_GUESSES]
        return {id_: list(dict.fromkeys(templates)) for _, id_, templates in best}

    @cached_property
    def _placed(self) -> list[tuple[Field, list[Source]]]:
        """Each source goes to the field that it fits best, or to all that tie; each field keeps its best sources."""
        claims: dict[int, list[tuple[float, Source]]] = defaultdict(list)
        fitting: list[tuple[Source, dict[int, float]]] = []
        for source in self._sources:
            fits = {
                place: fit
                for place, field in enumerate(self.fields)
                if source.literal.form != "longer"
                and (fit := source.fit(field)) >= (NAMED if field.control.secret and not source.is_secret else SURE)
                and source.template_for(field) is not None
                and not self._is_a_label(source)
            }
            fitting += [(source, fits)] if fits else []
        for source, fits in fitting:
            # Of several readings of the same words, only the best count.
            rivals = (each for other, each in fitting if other is source or other.literal.overlaps(source.literal))
            best = max(fit for each in rivals for fit in each.values())
            if max(fits.values()) < best - _TIE:
                continue
            for place, fit in fits.items():
                if fit >= best - _TIE or self.fields[place].label.topics & listed_topics("repeating"):
                    claims[place].append((fit, source))
        return [(self.fields[place], _best_of(claims[place])) for place in sorted(claims)]

    def _unplaced(self, history: Sequence[Taken]) -> list[Source]:
        placed = [source for _, sources in self._placed for source in sources]
        here = {field.control.label for field in self.fields}
        used = {step.option.text for step in history if step.option.control and step.option.control.label not in here}
        choices = {each for control in self._screen.controls for each in control.choices}
        unplaced = [
            source
            for source in self._sources
            if not source.is_secret
            and source.literal.form != "loose"
            and source.text.strip()
            and source.literal.template not in used
            and not any(source is each or source.literal.overlaps(each.literal) for each in placed)
            and not self._is_a_label(source)
            and not any(entry_grade(source.text, each) >= Grade.SAME_WORDS for each in choices)
        ]
        # A value that this goal does not mention is most likely another goal's.
        has_its_own = any(source.mentioned and source.literal.form == "exact" for source in self._sources)
        return [source for source in unplaced if source.mentioned or not has_its_own]

    def _is_a_label(self, source: Source) -> bool:
        """Capitals in a goal also mark the names of controls."""
        return source.literal.form in ("name", "longer") and any(
            each.role not in ("option", "clickable", "link") and has_text(each.label, source.text, any_case=True)
            for each in self._screen.index.mentioning(source.text)
        )


def _best_of(claims: list[tuple[float, Source]]) -> list[Source]:
    """A goal may send several texts to one field in turn. A secret that the goal names ousts one that it does not."""
    if any(source.mentioned for _, source in claims):
        claims = [(fit, source) for fit, source in claims if source.mentioned or not source.is_secret]
    best = max(fit for fit, _ in claims)
    outranked_by_a_value = all(not source.mentioned for fit, source in claims if fit == best)
    return [
        source
        for fit, source in claims
        if fit >= min(best - _TIE, DIRECTED)
        or (outranked_by_a_value and source.mentioned and source.literal.form != "loose")
        or (not source.mentioned and not source.is_secret and fit >= NAMED + 1)
    ]


def _may_suit(source: Source, field: Field, titles: str) -> bool:
    if source.template_for(field) is None:
        return False
    if field.is_search:
        return source.mentioned
    if field.control.input_type in MULTILINE and len(topics(source.text)) < 2 and not source.literal.field:
        return False
    # A title names the record that is open.
    return bool(source.fit(field)) or not has_text(titles, source.text, any_case=True)
