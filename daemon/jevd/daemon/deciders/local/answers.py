"""Answering what the app asks."""

from jevd.daemon.core.confirmations import ALLOW_PERMISSION, ASKING_ZONES, DENY_PERMISSION, is_a_question, question_on
from jevd.daemon.core.screen import name_of
from jevd.daemon.deciders.local.outcomes import Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import Terms, groups, phrases, terms
from jevd.daemon.language.meanings import means, stemmed
from jevd.daemon.language.risk_words import declines, destroys, says, writes
from jevd.daemon.language.text import position_of
from jevd.daemon.matching.grades import Grade
from jevd.protocol.screen import Control


def answer(scene: Scene, command: to.Answer) -> Outcome:
    keyed = _permission_buttons(scene, command.yes)
    if command.permission or (keyed and not command.implied_by):
        words = phrases("allowing" if command.yes else "denying")
        found = scene.one_of(
            keyed or [each for each in _choices(scene)[0] if words.has(terms(each.label))], Grade.NEARLY
        )
        return scene.act(found, "tap") if found else Missing("", "request for a permission")
    if not command.yes:
        found = closing_button(scene)
        return scene.act(found, "tap") if found else Missing("", "button that surely declines")
    asked = _asked(scene)
    if command.implied_by and not _has_just_asked(scene, asked):
        return Holds()
    if command.implied_by == "remove" and any(map(_deletes, filter(is_a_question, asked))):
        return Stop("not_offered", "the app asks whether to delete, and the goal says only to remove")
    controls, in_dialog = _choices(scene)
    declining = _declining(controls, asked)
    buttons = [each for each in controls if each not in declining and (in_dialog or each.role != "link")]
    if in_dialog and any(each.role == "button" for each in buttons):  # its title bar may take a press too
        buttons = [each for each in buttons if each.role != "clickable" or means(each.label, "agreeing")]
    agreeing = [each for each in buttons if phrases("agreeing").starts(terms(each.label)) or _has(each, "same.confirm")]
    if found := scene.one_of(agreeing or _repeating(scene, buttons, asked) or buttons * in_dialog, Grade.NEARLY):
        return scene.act(found, "tap")
    return Holds() if command.optional and scene.did("wait") else Missing("", "question to confirm")


def as_permission_answer(scene: Scene, command: to.Command) -> to.Answer | None:
    """Under the system's request for the camera, "allow the camera permission" is an answer. Elsewhere it is a deed."""
    match command:
        case to.Do() if means(command.verb, "allowing", "denying"):
            yes, named = means(command.verb, "allowing"), command.record
        case to.Give(gives=True):  # read as giving a permission to the camera
            yes, named = True, command.whom or command.what
        case _:
            return None
    if not _permission_buttons(scene, yes):
        return None
    asked = [terms(each.text) for each in scene.screen.texts]
    is_meant = named is None or any(
        topic.within(terms(named.written)) and any(map(topic.within, asked))
        for topic in groups("permission_topics").values()
    )
    return to.Answer(yes, permission=True) if is_meant else None


def _permission_buttons(scene: Scene, yes: bool) -> list[Control]:
    key = ALLOW_PERMISSION if yes else DENY_PERMISSION
    return [each for each in scene.screen.controls if each.key == key and each.zone == "dialog"]


def closing_button(scene: Scene) -> Found | None:
    """Never one that carries out what is asked about."""
    (controls, in_dialog), asked = _choices(scene), _asked(scene)
    declining = _declining(controls, asked)
    worded = [each for each in declining if not means(name_of(each), "same.close") and terms(each.label)]
    # A notice has one way out, and asks nothing.
    is_a_notice = in_dialog and len(controls) == 1 and not any(map(is_a_question, asked))
    only = [each for each in controls if is_a_notice and means(each.label, "acknowledging")]
    # Icon sets call their cross "clear", and so does a field's own.
    crosses = [each for each in controls[:1] if in_dialog and each.label.islower() and means(each.label, "drawn.cross")]
    before_fields = crosses == [each for each in scene.screen.controls if each.zone in ASKING_ZONES][:1]
    return scene.one_of(worded or declining[:1] * in_dialog or declining or only or crosses * before_fields)


def _choices(scene: Scene) -> tuple[list[Control], bool]:
    controls = [each for each in scene.screen.controls if leads_somewhere(each) and not each.covered]
    in_dialog = [each for each in controls if each.zone in ASKING_ZONES]
    return in_dialog or controls, bool(in_dialog)


def _asked(scene: Scene) -> list[str]:
    return question_on(scene.screen, scene.last.screen if scene.last else scene.screen)


def _declining(controls: list[Control], asked: list[str]) -> list[Control]:
    """Under "Cancel this order?", Cancel is the deed, unless another button plainly agrees."""
    says_no = [each for each in controls if declines(name_of(each)) or _starts_with_no(each)]
    has_a_yes = any(says(each.label, "agreeing") or writes(each.label) for each in controls if each not in says_no)
    topics = [stemmed(each) for each in asked if is_a_question(each) or each == asked[0]]
    return says_no if has_a_yes else [each for each in says_no if not _echoes(each, topics)]


def _starts_with_no(control: Control) -> bool:
    """ "No, keep it", but not "No, delete it"."""
    return phrases("refusing").starts(terms(control.label)) and not writes(control.label)


def _echoes(control: Control, topics: list[Terms]) -> bool:
    is_a_plain_no = phrases("negating").starts(terms(control.label))
    return not is_a_plain_no and any(position_of(stemmed(control.label), each) is not None for each in topics)


def _has(control: Control, name: str) -> bool:
    return phrases(name).within(terms(control.label))


def _deletes(text: str) -> bool:
    return phrases("same.delete").within(phrases("keeps_the_record").removed_from(terms(text)))


def _has_just_asked(scene: Scene, asked: list[str]) -> bool:
    """Whether the last step, which was to delete something, brought up a question."""
    control = scene.last.option.control if scene.last else None
    if control is None or control.zone in ASKING_ZONES:
        return False
    was_to_delete = destroys(name_of(control)) or _has(control, "same.delete") or means(control.label, "proceeding")
    return (was_to_delete or not terms(control.label)) and any(is_a_question(each) or destroys(each) for each in asked)


def _repeating(scene: Scene, buttons: list[Control], asked: list[str]) -> list[Control]:
    """After "Delete", the question's own button often says "Delete" again. Another row's "Delete" is not that."""
    last = scene.last
    if (
        last is None
        or last.option.control is None
        or not asked
        or not (verb := terms(name_of(last.option.control))[:1])
    ):
        return []
    before = {(each.label, each.row) for each in last.screen.controls}
    is_elsewhere = last.screen.url != scene.screen.url
    same = [each for each in buttons if terms(name_of(each))[:1] == verb]
    return [each for each in same if each.zone in ASKING_ZONES or is_elsewhere or (each.label, each.row) not in before]
