"""Signing in, and changing one's password."""

from jevd.daemon.core.screen import name_of
from jevd.daemon.deciders.local.fill import type_into
from jevd.daemon.deciders.local.forms import submit_button, then_sent
from jevd.daemon.deciders.local.outcomes import Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.reveal import step_to
from jevd.daemon.deciders.local.routines.fields import form_fields, is_called, text_fields
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.selectors import Phrase, any_of
from jevd.daemon.matching.grades import Grade


def _called(name: str) -> Phrase:
    return any_of(phrases(f"same.{name}").written)


def sign_in(scene: Scene, command: to.SignIn) -> Outcome:
    fields = form_fields(scene)
    secrets = [each for each in fields if each.secret or is_called(each, "password")]
    # A form to register may stand beside it; that one asks for the password twice.
    secrets = [each for each in secrets if sum(other.form == each.form for other in secrets) == 1]
    password = scene.one_of(secrets, Grade.SAME_WORDS)
    if password:
        before = [each for each in fields[: fields.index(password.control)] if each.form == password.control.form]
        users = [each for each in before if is_called(each, "users")][-1:] or before[-1:]
    else:
        way_in = scene.find(
            _called("sign_in"), lambda each: each.role == "link" or (leads_somewhere(each) and not fields)
        )
        if not scene.acted and (act := step_to(scene, way_in)):
            return act
        shown = (scene.screen.title, *scene.screen.index.headings, *map(name_of, scene.screen.controls))
        asks_who = any(phrases("signing_in").within(terms(each)) for each in shown)
        users = [each for each in fields if asks_who and is_called(each, "users")]
    user = scene.one_of(users, Grade.SAME_WORDS)
    last = password or user
    if last is None or (user is None and not scene.did("fill")):
        return Missing("", "sign-in form")
    if password and command.password is None and "password" not in scene.question.goal.inputs.secrets:
        return Stop("value_missing", "the form asks for a password. Give it with --secret password=ENV_NAME")
    given = command.password.template if command.password else "{password}"
    for field, text in ((user, command.user.template), (password, given)):
        typed = field and type_into(scene, field, text, completes=False)
        if typed and not isinstance(typed, Holds):
            return typed
    return _send(scene, last, has_password=password is not None)


def _send(scene: Scene, last: Found, *, has_password: bool) -> Outcome:
    form = scene.screen.form_of(last.control)
    own = form if any(each.submits for each in form) else scene.screen.controls
    button = scene.find(_called("sign_in"), lambda each: each.role in ("button", "clickable") and each in own)
    button = button if button and not button.rivals else submit_button(scene, field=last.control)
    if not has_password and button and scene.did("tap", button.control):
        return Missing("", "password field")
    return scene.act(button or last, "tap" if button else "enter", completes=has_password)


def change_password(scene: Scene, command: to.ChangePassword) -> Outcome:
    fields = [each for each in text_fields(scene) if each.secret]
    old = [each for each in fields if is_called(each, "current")]
    if len(old) != 1:
        return step_to(scene, scene.find(_called("change_password"), leads_somewhere)) or Missing(
            "old password", "field"
        )
    for field in fields:
        text = command.old if field in old else command.new
        typed = type_into(scene, Found(field, Grade.NEARLY), text.template, completes=False)
        if not isinstance(typed, Holds):
            return typed
    return then_sent(scene, Holds(), old[0])
