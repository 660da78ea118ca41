"""How well a text from the run or the goal suits a field. A widget's key plays no part: keys get renamed."""

import re
from dataclasses import dataclass
from functools import cached_property

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.labels import QUALIFIERS, Label, read_label, terms
from jevd.daemon.core.literals import Literal
from jevd.daemon.core.moments import MOMENT, MOMENT_TYPES, as_field_takes_it
from jevd.daemon.core.screen import Screen, is_typeable
from jevd.daemon.core.words import stems, words
from jevd.protocol.placeholders import PLACEHOLDER, names_in
from jevd.protocol.screen import Control

# The strength of each kind of evidence. Up to 1 is added for how closely the words agree.
DIRECTED, NAMED, SURE, HINTED = 4.0, 3.0, 2.0, 0.5

_CUES = [
    (re.compile(rf"\b(?:{cue})\s*$", re.IGNORECASE), frozenset(terms(implied)) | {implied.split()[0]})
    for cue, implied in {
        r"(?:sign|log)\W?(?:in|on) (?:as|with)": "user email account",
        r"called|named|titled|rename": "name title label",
        r"search(?: \w+){0,2} for|look up|find": "search filter",
        r"saying|says": "message comment note body",
        r"from": "from origin departure start",
        r"to": "to destination recipient end",
    }.items()
]
_NAMING = re.compile(r"\b(?:called|named)\s*$", re.IGNORECASE)
_SHAPES = {
    "email": re.compile(r"[^\s@]+@[^\s@]+"),
    "url": re.compile(r"https?://\S+"),
    "phone": re.compile(r"\+\d[\d ()-]{6,}"),
    "date": re.compile(MOMENT),
}
_NUMBER = re.compile(r"[$€£¥]?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)%?")
_KINDS_OF_SECRET = frozenset(terms("password pin key token cvv cvc card otp"))
_HARMLESS = QUALIFIERS | frozenset(terms("account new current verify"))


@dataclass(frozen=True)
class Field:
    control: Control
    label: Label
    names_the_account: bool  # it comes just before a password field
    beside_a_password: bool

    @property
    def is_search(self) -> bool:
        return "search" in (self.control.input_type, self.control.zone) or "search" in self.label.words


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
        if control.input_type in MOMENT_TYPES:
            converted = as_field_takes_it(self.text, control.input_type)
        elif control.input_type == "number" or control.role == "slider":
            number = _NUMBER.fullmatch(self.text)
            converted = number and number[1].replace(",", "")
        else:
            unfit = control.input_type == "email" and "@" not in self.text
            converted = None if unfit else self.text
        if converted is None:
            # A test of validation types what does not fit on purpose.
            return template if self._directed(field) and control.input_type not in MOMENT_TYPES else None
        return template if converted == self.text else converted

    def fit(self, field: Field) -> float:
        """From SURE up, the text belongs in the field."""
        if field.label.contradicts(self._name | self._field | frozenset(self._before[-2:])):
            return 0
        if self.literal.form == "loose":
            lead = frozenset(self._before[-len(field.label.words) :])
            return SURE + 1 if field.label.heads & lead and lead <= field.label.words else 0
        evidence = [self._directed(field), _agreement(self._name, field.label, NAMED)]
        if self.mentioned:
            evidence += [self._led_up_to(field), self._cued(field), self._shaped(field)]
        if self.is_secret and field.control.secret:
            evidence.append(SURE)
        about = self._name | self._field | frozenset(self._before[-3:])
        if about & (field.label.words | frozenset(terms(field.control.hint or ""))):
            evidence.append(HINTED)
        best = max(evidence)
        return best + (sum(evidence) - best) / 10

    @cached_property
    def _name(self) -> frozenset[str]:
        placeholder = PLACEHOLDER.fullmatch(self.literal.template)
        name = placeholder and placeholder["name"]
        return frozenset(terms(re.sub(r"(?:_\d+){2}$", "", name or "")))

    @cached_property
    def _field(self) -> frozenset[str]:
        return read_label(self.inputs.shown(self.literal.field)).words

    @cached_property
    def _before(self) -> tuple[str, ...]:
        return terms(self.literal.before)

    @cached_property
    def _implied(self) -> frozenset[str]:
        return frozenset(word for cue, implied in _CUES if cue.search(self.literal.before) for word in implied)

    def _directed(self, field: Field) -> float:
        if self._field and self._field <= field.label.words | frozenset(terms(field.control.section or "")):
            shared = self._field & field.label.words
            return DIRECTED + len(shared) / len(field.label.words) if shared else 0
        return _agreement(self._field, field.label, DIRECTED)

    def _led_up_to(self, field: Field) -> float:
        """As in "for postcode 90210"."""
        near = frozenset(self._before[-3:])
        if self._before and self._before[-1] in field.label.words and field.label.heads & near:
            return SURE + len(near & field.label.words) / len(field.label.words)
        return 0

    def _cued(self, field: Field) -> float:
        if field.names_the_account and "user" in self._implied:
            return NAMED + 1
        if _NAMING.search(self.literal.before) and field.label.words == frozenset(self._before[-2:-1]):
            return NAMED + 1  # "a user named bob" is the field Username, and not First name.
        return SURE * bool(self._implied & field.label.heads or ("search" in self._implied and field.is_search))

    def _shaped(self, field: Field) -> float:
        kind = field.control.input_type
        wanted = {*field.label.heads, "date" if kind in MOMENT_TYPES else "phone" if kind == "tel" else kind}
        shapes = {
            stem for name, shape in _SHAPES.items() if shape.fullmatch(self.text) for stem in (name, *stems(name))
        }
        return SURE + HINTED * bool(self._implied & field.label.words) if shapes & wanted else 0

    def _is_meant_for(self, field: Field) -> bool:
        """A page writes its own labels, so a label may say no more than the user's own words for the secret do."""
        control, label = field.control, field.label.words
        said = self._name | self._field | frozenset(self._before[-3:]) | self._implied
        kinds = (self._name & _KINDS_OF_SECRET) or (said & _KINDS_OF_SECRET)
        is_no_place_for_a_password = field.beside_a_password or field.is_search or control.input_type == "multiline"
        if "password" in kinds and not control.secret and is_no_place_for_a_password:
            return False
        if self._field and words(control.label) == words(self.literal.field):
            return True
        if control.secret:
            if asked := label & _KINDS_OF_SECRET:
                unnamed_password = not kinds and "password" in asked and self.mentioned and "user" not in said
                return bool(asked & kinds) or unnamed_password
            return "password" in kinds or bool(label & said)
        if field.names_the_account and not kinds and said & {"user", "email"}:
            return True
        return bool(label & (kinds or said)) and label <= said | _HARMLESS


def _agreement(about: frozenset[str], label: Label, strength: float) -> float:
    if about & label.heads and (about <= label.words or label.words - QUALIFIERS <= about):
        return strength + len(about & label.words) / len(about | label.words)
    return 0
