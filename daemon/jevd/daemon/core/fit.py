"""How well a text from the run or the goal suits a field. A widget's key plays no part: keys get renamed."""

import re
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.screen import Screen, is_typeable
from jevd.daemon.language.dates import DATE_TYPES, dates_in, iso_text
from jevd.daemon.language.free_text import Literal
from jevd.daemon.language.lexicon import groups
from jevd.daemon.language.selectors import Phrase
from jevd.daemon.language.topics import Label, listed_topics, read_label, topics
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.kinds import is_marked_as_search
from jevd.protocol.placeholders import PLACEHOLDER, names_in
from jevd.protocol.screen import MULTILINE, Control

# The strength of each kind of evidence. Up to 1 is added for how closely the words agree.
DIRECTED, NAMED, SURE, HINTED = 4.0, 3.0, 2.0, 0.5

_SHAPES = {
    "email": re.compile(r"[^\s@]+@[^\s@]+"),
    "url": re.compile(r"https?://\S+"),
    "phone": re.compile(r"\+\d[\d ()-]{6,}"),
}
_NUMBER = re.compile(r"[$€£¥]?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)%?")


@dataclass(frozen=True)
class Field:
    control: Control
    label: Label
    names_the_account: bool  # it comes just before a password field
    beside_a_password: bool

    @property
    def is_search(self) -> bool:
        return is_marked_as_search(self.control) or "search" in self.label.topics


def fields_on(screen: Screen) -> list[Field]:
    typeable = [each for each in screen.controls if is_typeable(each) and each.enabled and not each.covered]
    has_password = any(each.secret for each in typeable)
    return [
        Field(
            control,
            read_label(control.label or control.hint or ""),
            names_the_account=not control.secret and after is not None and after.secret and after.form == control.form,
            beside_a_password=has_password,
        )
        for control, after in zip(typeable, [*typeable[1:], None], strict=False)
    ]


@dataclass(frozen=True)
class Source:
    """A literal of the goal, or a value or secret that the goal does not mention."""

    literal: Literal
    inputs: Inputs
    screen: Screen
    mentioned: bool = True

    @cached_property
    def text(self) -> str:
        return self.inputs.raw(self.literal.template)

    @cached_property
    def is_secret(self) -> bool:
        return any(name in self.inputs.secrets for name in names_in(self.literal.template))

    def template_for(self, field: Field) -> str | None:
        """In the form that the field takes, or None if it cannot take this."""
        control, template = field.control, self.literal.template
        if self.is_secret:
            return template if self._is_meant_for(field) else None
        if control.input_type in DATE_TYPES:
            converted = _as_date(self.text, control.input_type)
        elif control.input_type == "number" or control.role == "slider":
            number = _NUMBER.fullmatch(self.text)
            converted = number and number[1].replace(",", "")
        else:
            unfit = control.input_type == "email" and "@" not in self.text
            converted = None if unfit else self.text
        if converted is None:
            # A test of validation types what does not fit on purpose.
            return template if self._directed(field) and control.input_type not in DATE_TYPES else None
        return template if converted == self.text else converted

    def fit(self, field: Field) -> float:
        """From SURE up, the text belongs in the field."""
        if field.label.contradicts(self._name | self._field | self._implied | frozenset(self._before[-2:])):
            return 0
        if self.literal.form == "loose" and self.literal.field:
            return DIRECTED if self._named_fields.get(field.control.id, Grade.NONE) >= Grade.NEARLY else 0
        if self.literal.form == "loose":
            lead = frozenset(self._before[-len(field.label.topics) :])
            return SURE + 1 if field.label.heads & lead and lead <= field.label.topics else 0
        evidence = [self._directed(field), _agreement(self._name, field.label, NAMED)]
        if self.mentioned:
            evidence += [self._led_up_to(field), self._cued(field), self._shaped(field)]
        if self.is_secret and field.control.secret:
            evidence.append(SURE)
        about = self._name | self._field | frozenset(self._before[-3:])
        if about & (field.label.topics | frozenset(topics(field.control.hint or ""))):
            evidence.append(HINTED)
        best = max(evidence)
        return best + (sum(evidence) - best) / 10

    @cached_property
    def _name(self) -> frozenset[str]:
        placeholder = PLACEHOLDER.fullmatch(self.literal.template)
        name = placeholder and placeholder["name"]
        return frozenset(topics(re.sub(r"(?:_\d+){2}$", "", name or "")))

    @cached_property
    def _field(self) -> frozenset[str]:
        field = self.literal.field
        return read_label(self.inputs.shown(field.written)).topics if field else frozenset()

    @cached_property
    def _named_fields(self) -> dict[str, Grade]:
        """Those that the goal sends it to by their labels."""
        if self.literal.field is None:
            return {}
        readings = tuple(replace(each, kind=each.kind or "textfield") for each in self.literal.field if not each.noun)
        found = Finder(self.screen.index, self.inputs.raw).find(Phrase("", readings), is_typeable, Grade.GAINED_WORDS)
        return {each.control.id: each.grade for each in found}

    @cached_property
    def _before(self) -> tuple[str, ...]:
        return topics(self.literal.before)

    @cached_property
    def _implied(self) -> frozenset[str]:
        cue = self.literal.cue
        return listed_topics(f"cued_fields.{cue}") if cue in groups("cued_fields") else frozenset()

    def _directed(self, field: Field) -> float:
        """Where no label has the goal's name for the field, one that is about the same will do: Town for City."""
        if self._named_fields:
            grade = self._named_fields.get(field.control.id)
            return DIRECTED + min(grade / Grade.SAME_WORDS, 1) ** 2 if grade else 0
        if self._field and self._field <= field.label.topics | frozenset(topics(field.control.section or "")):
            shared = self._field & field.label.topics
            return DIRECTED + len(shared) / len(field.label.topics) if shared else 0
        return _agreement(self._field, field.label, DIRECTED)

    def _led_up_to(self, field: Field) -> float:
        """As in "for postcode 90210"."""
        near = frozenset(self._before[-3:])
        if self._before and self._before[-1] in field.label.topics and field.label.heads & near:
            return SURE + len(near & field.label.topics) / len(field.label.topics)
        return 0

    def _cued(self, field: Field) -> float:
        if field.names_the_account and "user" in self._implied:
            return NAMED + 1
        if self.literal.cue == "name" and field.label.topics == frozenset(self._noun):
            return NAMED + 1  # "a user named bob" is the field Username, and not First name.
        return SURE * bool(self._implied & field.label.heads or ("search" in self._implied and field.is_search))

    @property
    def _noun(self) -> list[str]:
        return [each for each in self._before if each not in listed_topics("cues.name")][-1:]

    def _shaped(self, field: Field) -> float:
        kind = field.control.input_type or ""
        wanted = {*field.label.heads, *topics("date" if kind in DATE_TYPES else kind)}
        return SURE + HINTED * bool(self._implied & field.label.topics) if self._shapes & wanted else 0

    @cached_property
    def _shapes(self) -> set[str]:
        names = [name for name, shape in _SHAPES.items() if shape.fullmatch(self.text)]
        return set(topics(" ".join(names + ["date"] * ((0, len(self.text)) in dates_in(self.text)))))

    def _is_meant_for(self, field: Field) -> bool:
        """A page writes its own labels, so a label may say no more than the user's own words for the secret do."""
        control, label = field.control, field.label.topics
        said = self._name | self._field | frozenset(self._before[-3:]) | self._implied
        secrets = listed_topics("kinds_of_secret")
        kinds = (self._name & secrets) or (said & secrets)
        is_no_place_for_a_password = field.beside_a_password or field.is_search or control.input_type in MULTILINE
        if "password" in kinds and not control.secret and is_no_place_for_a_password:
            return False
        if self._named_fields.get(control.id, Grade.NONE) >= Grade.SAME_WORDS:
            return True
        if control.secret:
            if asked := label & secrets:
                unnamed_password = not kinds and "password" in asked and self.mentioned and "user" not in said
                return bool(asked & kinds) or unnamed_password
            return "password" in kinds or bool(label & said)
        if field.names_the_account and not kinds and said & {"user", "email"}:
            return True
        return bool(label & (kinds or said)) and label <= said | listed_topics("qualifiers", "beside_a_secret")


def _as_date(text: str, input_type: str) -> str | None:
    try:
        return iso_text(text, input_type)
    except ValueError:
        return None


def _agreement(about: frozenset[str], label: Label, strength: float) -> float:
    if about & label.heads and (about <= label.topics or label.topics - listed_topics("qualifiers") <= about):
        return strength + len(about & label.topics) / len(about | label.topics)
    return 0
