"""A test as it is run, with the line of each of its parts."""

from dataclasses import dataclass
from pathlib import Path

from jevd.clients.suites.format import Settings, is_feature
from jevd.clients.suites.groups import Used
from jevd.clients.suites.mistake import Mistake, shown_path
from jevd.clients.suites.reading import Where
from jevd.protocol.requests import Goal

BEFORE_ALL = "(before_all)"  # in a lock file, among the names of the tests


@dataclass(frozen=True)
class PlacedGoal:
    """Its lines are in the test's file. `source` says where it is written, if that is elsewhere."""

    goal: Goal
    line: int
    check_lines: tuple[int, ...]
    before_each: bool
    step_lines: tuple[int, ...] = ()  # of a scenario's steps
    source: str | None = None
    keywords: tuple[str, ...] = ()  # of a scenario's steps, as they are written
    bound_step: str | None = None  # the step of a scenario that stands for this goal's group

    def line_of(self, step: int | None) -> int:
        """`step` counts the lines of the goal's text from 1."""
        return self.step_lines[step - 1] if step and self.step_lines else self.line

    def step_of(self, step: int | None, do: str | None) -> str | None:
        """As a scenario has it. `do` is the daemon's text for this goal, which shows no password."""
        if not self.keywords or do is None:
            return self.bound_step
        at = (step or 1) - 1
        return self.keywords[at] + do.split("\n")[at]


def placed_at(used: Used, line: int, *, before_each: bool) -> PlacedGoal:
    return PlacedGoal(used.goal, line, (line,) * len(used.goal.expect), before_each, source=used.source)


@dataclass(frozen=True)
class SuiteTest:
    """`settings` are the suite's with the test's on top. `goals` begin with those of `before_each`.

    For a scenario, `path` is its feature file, and `settings_path` the suite that lists it, if one does.
    """

    path: Path
    name: str
    line: int
    goals: tuple[PlacedGoal, ...]
    settings: Settings
    settings_path: Path
    suite_name: str
    suite_target: str | None
    skip: str | None
    lines: dict[Where, int]  # of the settings that may turn out to be wrong
    after_each: tuple[PlacedGoal, ...] = ()
    before_all: "SuiteTest | None" = None
    problem: tuple[int, str] | None = None  # the line at which a scenario stops before it begins, and why

    @property
    def file(self) -> str:
        return shown_path(self.path)

    @property
    def is_scenario(self) -> bool:
        return is_feature(self.path)

    @property
    def is_before_all(self) -> bool:
        return self.name == BEFORE_ALL and not self.is_scenario

    @property
    def tags(self) -> tuple[str, ...]:
        return self.settings.tag_names

    @property
    def files(self) -> dict[str, str]:
        return self.settings.named_files

    @property
    def all_goals(self) -> tuple[PlacedGoal, ...]:
        """As the daemon numbers them."""
        return (*self.goals, *self.after_each)

    def mistake_in(self, placed: PlacedGoal, line: int, message: str) -> Mistake:
        return Mistake(self.path, line, f"In {placed.source}: {message}" if placed.source else message)

    def mistake_in_setting(self, where: Where, message: str) -> Mistake:
        return Mistake(self.settings_path, self.lines[where], message)
