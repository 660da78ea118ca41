"""What the user is told when the decider stops. App text is redacted, and the goal's text keeps its secrets out."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process, utils

from jevd.daemon.core.option_text import place_of
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.wordings import Wordings
from jevd.daemon.deciders.local.outcomes import Act, Missing
from jevd.daemon.deciders.local.scene import Scene
from jevd.daemon.language.commands import Clause, Free
from jevd.daemon.language.nearest import nearest_wording
from jevd.daemon.language.text import shorten
from jevd.daemon.matching.grades import same_grade
from jevd.protocol.screen import Control

_OR_A_MODEL = "or give the daemon a model (TYPESAFE_API_KEY, or JEVD_LLM_MODEL)"
SPELL_IT_OUT = f"Spell out the steps, as in `open Orders, type Ada into Name and click Save`, {_OR_A_MODEL}"
_NEAREST = 4
_ALIKE = 50  # of 100. Under that, the way to the nearest would only mislead.


def cannot(scene: Scene, clause: Clause, why: str) -> str:
    written = scene.question.redact(scene.question.goal.inputs.shown(clause.written))
    return f"The local decider stopped at `{shorten(written, 160)}`: {why}."


def unreadable(clause: Clause, free: Free) -> str:
    wording = nearest_wording(clause) if free == Free() else None
    return (
        f"it {free.why}. " + (f"The nearest wording that it reads is `{wording}`. " if wording else "") + SPELL_IT_OUT
    )


def listed(scene: Scene, texts: Iterable[str]) -> str:
    return ", ".join(f'"{shorten(scene.question.redact(text), 120)}"' for text in texts)


def not_found(scene: Scene, missing: Missing) -> str:
    question, screen = scene.question, scene.screen
    name = question.redact(question.goal.inputs.shown(missing.what))
    why = f'the screen has no {missing.kind} "{shorten(name, 80)}"' if name else f"the screen has no {missing.kind}"
    shown = missing.among or [text for each in screen.controls for text in (name_of(each), *each.row[:4])]
    if missing.kind in ("row", "record"):
        why += " (a record goes by its whole name; for another cell, say `the row where COLUMN is …`)"
        shown = [name for row in screen.index.rows.all for name in screen.index.rows.naming(row)] or shown
    elif any(same_grade(name, each) for each in shown if each):
        why += " of that kind or in that place"
    # The secret itself is not compared: what is nearest to it would say something about it.
    nearest = process.extract(
        name or missing.kind,
        list(dict.fromkeys(filter(None, shown))),
        scorer=fuzz.WRatio,
        processor=utils.default_process,
        limit=_NEAREST,
    )
    nearest.sort(key=lambda each: each[0] != name)  # signs all score alike
    if nearest:
        why += f". Nearest: {listed(scene, (text for text, _, _ in nearest))}"
        like = [each for each in screen.controls if name_of(each) == nearest[0][0] and not each.covered]
        # By whole words: any short label is nearly a part of a long name.
        is_alike = fuzz.token_set_ratio(name or missing.kind, nearest[0][0], processor=utils.default_process) >= _ALIKE
        is_alike |= name == nearest[0][0]
        if is_alike and missing.kind not in ("row", "record", "entry") and (wordings := _wordings(scene, like[:2])):
            # A namesake may be another record's, so its wording never comes without its place.
            place = same_grade(name, nearest[0][0]) and (like[0].section or place_of(like[0], question.redact))
            where = f" stands in {listed(scene, [place])}, and" if place else ""
            why += f". The first{where} is reached by {wordings}"
    if screen.fault:
        why += f". Look at the app first: {question.redact(screen.fault)}"
    if errors := screen.errors:
        why += f". The app says {listed(scene, errors[:2])}"
    return why


def blocked(scene: Scene, missing: Missing) -> str:
    control, left_out = missing.blocked, scene.question.left_out
    if control is None:
        why = next(
            (each.why for each in left_out if each.control is None and each.label == "key"), "it is not on offer"
        )
        return f"{missing.what} cannot be pressed: {why}"
    given = next((each.why for each in left_out if each.control == control.id), None)
    otherwise = "it is read-only" if control.read_only else f"that cannot be done to a {control.role}"
    return f"{listed(scene, [name_of(control) or control.role])} is there, but {given or otherwise}"


def ambiguous(scene: Scene, act: Act) -> str:
    if act.option.control is None or not act.rivals:
        return "that name is in the row, but not in the cell that names it. Say `… in the row where COLUMN is NAME`"
    return several(scene, (act.option.control, *act.rivals))


def several(scene: Scene, controls: Sequence[Control]) -> str:
    wordings = _wordings(scene, controls)
    places = [(name_of(each) or each.role, place_of(each, scene.question.redact)) for each in controls[:_NEAREST]]
    shown = listed(scene, (f"{name} in {place}" if place else name for name, place in places))
    return f"{len(controls)} controls fit: {shown}. Say which{f': {wordings}' if wordings else ''}"


def _wordings(scene: Scene, controls: Sequence[Control]) -> str:
    wordings = Wordings(scene.screen, scene.question.redact, goal=scene.question.goal.template)
    return ", or ".join(f"`{each}`" for each in dict.fromkeys(filter(None, map(wordings.of, controls[:_NEAREST]))))
