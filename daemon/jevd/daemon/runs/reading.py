"""Reads the goals of a run, once, and frees each of the secrets that were written into it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from jevd.daemon.core.goal import Goal, InVersion1, read_goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.recording.version1 import lifted_by_version_1
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.parse import parse
from jevd.daemon.language.scenarios import by_line, spelled_out
from jevd.protocol.errors import InvalidParams
from jevd.protocol.placeholders import literal, names_in
from jevd.protocol.requests import Line


def read_goals(
    wordings: Mapping[int, tuple[int, str]],
    lines: Mapping[int, Sequence[Line]],
    inputs: Inputs,
    language: str | None,
    *,
    has_recording: bool,
    starts_afresh: bool,
) -> tuple[dict[int, Goal], Inputs]:
    """`wordings` has each goal's number and text, by its index. Gives the inputs with the goals' passwords too."""
    goals, given = {}, inputs.secrets
    for index, (number, wording) in wordings.items():
        try:
            if lines.get(index):
                is_at_start = starts_afresh and not index
                spelled, scenario = spelled_out(wording, lines[index], language, is_at_start=is_at_start)
                goal = read_goal(spelled, inputs, number, language)
                goals[index] = replace(goal, scenario=replace(scenario, written=_written(wording, spelled, goal)))
            else:
                goals[index] = read_goal(wording, inputs, number, language)
            inputs = goals[index].inputs
        except ValueError as error:
            raise InvalidParams(f"Goal {index + 1}: {error}.") from None
    redact = Redactor(inputs.secrets)
    former = _in_version_1(wordings, given) if has_recording else {}
    for index, goal in goals.items():
        template = redact(goal.template)
        parsed = goal.parsed if template == goal.template else parse(template, language)
        parsed = by_line(parsed, template) if goal.scenario.keywords else parsed
        goals[index] = replace(goal, template=template, inputs=inputs, parsed=parsed, in_version_1=former.get(index))
    return goals, inputs


def _written(wording: str, spelled: str, goal: Goal) -> tuple[str, ...]:
    """A password such as `admin` is known only by where it stands in the sentence that was read."""
    if goal.template.count("\n") < spelled.count("\n"):
        raise ValueError("the quote of a password is left open, and takes in the next step. Close it")
    written = []
    for line, sentence, lifted in zip(*(each.split("\n") for each in (wording, spelled, goal.template)), strict=True):
        for name in (each for each in names_in(lifted) if each not in names_in(sentence) and line != sentence):
            line = line.replace(literal(goal.inputs.secrets[name]), f"{{{name}}}")
        written.append(lifted if line == sentence else line)
    return tuple(written)


def _in_version_1(wordings: Mapping[int, tuple[int, str]], given: Mapping[str, str]) -> dict[int, InVersion1]:
    lifted = {index: lifted_by_version_1(wording, number) for index, (number, wording) in wordings.items()}
    secrets = {name: secret for _, own in lifted.values() for name, secret in own.items()}
    redact = Redactor({**given, **secrets})
    return {index: InVersion1(redact(template), secrets) for index, (template, _) in lifted.items()}
