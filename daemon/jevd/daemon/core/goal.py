"""A goal as deciders see it: read once, and with any password that was written into it lifted out."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.language.commands import Clause
from jevd.daemon.language.free_text import Literal
from jevd.daemon.language.literals import literals_of
from jevd.daemon.language.meanings import stems
from jevd.daemon.language.parse import ParsedGoal, parse
from jevd.daemon.language.scenarios import Scenario
from jevd.daemon.language.text import squeeze
from jevd.protocol.placeholders import PLACEHOLDER, expand
from jevd.protocol.recording import Span

_UNREAD = ParsedGoal((), (), (), ())


@dataclass(frozen=True)
class InVersion1:
    """The goal as release 0.1 read it, by which a lock file of version 1 knows it."""

    template: str = field(repr=False)
    secrets: Mapping[str, str] = field(repr=False)


@dataclass(frozen=True)
class Goal:
    """`template` keeps its `{name}` placeholders, so that a value is never read as part of the sentence."""

    template: str
    inputs: Inputs
    parsed: ParsedGoal = field(default=_UNREAD, repr=False)
    number: int = 1  # among the goals with a `do`. Its passwords are named after it.
    stretch: tuple[Clause, ...] | None = None  # the clauses in hand, where checks cut the goal
    in_version_1: InVersion1 | None = None
    scenario: Scenario = field(default_factory=Scenario)

    def __post_init__(self) -> None:
        if self.parsed is _UNREAD:
            object.__setattr__(self, "parsed", parse(self.template))

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return self.parsed.clauses if self.stretch is None else self.stretch

    @cached_property
    def shown(self) -> str:
        return self.inputs.shown(self.template)

    @property
    def span(self) -> Span:
        """Of the clauses in hand."""
        return Span(self.clauses[0].at.start, self.clauses[-1].at.end)

    @cached_property
    def task(self) -> str:
        """What a model is to do now: the clauses in hand and all that is forbidden, and no check."""
        if not self.parsed.is_cut:
            return self.shown
        own = [each for each in self.clauses if not each.is_implied]
        bans = [
            each.written for each, _ in self.parsed.forbidden if not own or not own[0].start <= each.start < own[-1].end
        ]
        parts = [self.template[own[0].start : own[-1].end]] if own else []
        return self.inputs.shown("\n".join(dict.fromkeys([*parts, *bans])))

    @cached_property
    def literals(self) -> tuple[Literal, ...]:
        """The texts in the clauses in hand."""
        return literals_of(self.clauses, self.template, self.parsed.tokens)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(self.task)

    @cached_property
    def hash(self) -> str:
        """The same wherever the goal stands among the others."""
        return hash_of(renumbered(self.template, self.number, 1))


def hash_of(template: str) -> str:
    return hashlib.sha256(squeeze(template).encode()).hexdigest()[:16]


def renumbered(template: str, old: int, new: int) -> str:
    """With the passwords of goal `old` named as those of goal `new`."""
    return PLACEHOLDER.sub(lambda found: found[0].replace(f"{{password_{old}_", f"{{password_{new}_"), template)


def lift_passwords(wording: str, parsed: ParsedGoal, number: int) -> tuple[str, Mapping[str, str]]:
    """The template with a placeholder for each password written into it, and those passwords, named by position."""
    secrets: dict[str, str] = {}
    lifted, copied = "", 0
    for password in parsed.passwords:
        name = f"password_{number}_{len(secrets) + 1}"
        secrets[name] = expand(password.template, str)
        lifted, copied = f"{lifted}{wording[copied : password.start]}{{{name}}}", password.end
    return lifted + wording[copied:], secrets


def read_goal(wording: str, inputs: Inputs, number: int = 1, language: str | None = None) -> Goal:
    """Its passwords join the secrets of its inputs. Raises ValueError."""
    parsed = parse(wording, language)
    template, lifted = lift_passwords(wording, parsed, number)
    inputs = Inputs(inputs.values, {**inputs.secrets, **lifted}, inputs.files)
    return Goal(template, inputs, parse(template, language) if lifted else parsed, number)
