"""Clauses that stand for a few steps which go the same way in most apps: sign in, search, add, rename, reply."""

from dataclasses import replace

from jevd.daemon.core.screen import is_typeable, name_of
from jevd.daemon.core.words import stems, words
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.doubts import UNCLEAR_END, is_doubtful
from jevd.daemon.deciders.local.facets import facets
from jevd.daemon.deciders.local.filling import takes_a_value, type_into, type_written
from jevd.daemon.deciders.local.forms import commit, submit_button, then_sent
from jevd.daemon.deciders.local.masking import is_token
from jevd.daemon.deciders.local.matching import Match, best_of, find
from jevd.daemon.deciders.local.places import is_vouched_for
from jevd.daemon.deciders.local.reaching import leads_somewhere, missing, open_record, step_to, to_collection
from jevd.daemon.deciders.local.references import Reference, records, references
from jevd.daemon.deciders.local.scene import Act, Holds, Missing, Outcome, Scene, Stop
from jevd.daemon.deciders.local.tapping import do
from jevd.daemon.deciders.local.vocabulary import LIST_JOINT, PRONOUN, holds_words, pattern, whole, without_article
from jevd.protocol.screen import Control

_SIGN_IN = (Reference("sign in"), Reference("log in"))


def _fields(scene: Scene) -> list[Control]:
    return [
        each for each in scene.screen.controls if each.role == "textfield" and is_typeable(each) and not each.covered
    ]


def _is_called(control: Control, wording: str) -> bool:
    return holds_words(wording, " ".join(words(f"{control.label} {control.hint or ''} {control.key or ''}")))


def _is_search(control: Control) -> bool:
    return "search" in (control.input_type, control.zone) or _is_called(control, r"search\w*|filter|query|find|q")


def sign_in(scene: Scene, intent: to.SignIn) -> Outcome:
    fields = [each for each in _fields(scene) if not _is_search(each)]
    secrets = [each for each in fields if each.secret or _is_called(each, "password")]
    # A form to register may stand beside it; that one asks for the password twice.
    secrets = [each for each in secrets if sum(other.form == each.form for other in secrets) == 1]
    password = best_of(scene, secrets, names.SAME_WORDS)
    if password:
        before = [each for each in fields[: fields.index(password.control)] if each.form == password.control.form]
        users = [each for each in before if _is_called(each, r"user\w*|e ?mail|login")][-1:] or before[-1:]
    else:
        way_in = find(
            scene,
            _SIGN_IN,
            lambda each: (leads_somewhere(each) and each.form is None and not fields) or each.role == "link",
        )
        if not scene.acted and (act := step_to(scene, way_in)):
            return act
        asks_who = any(
            holds_words("(?:sign|log) ?in", each)
            for each in (*scene.index.headings, *map(name_of, scene.screen.controls))
        )
        users = [each for each in fields if asks_who and _is_called(each, r"user\w*|e ?mail|login")]
    user = best_of(scene, users, names.SAME_WORDS)
    if user is None and not (password and scene.did("fill")):
        return Missing("", "sign-in form")
    if password and not intent.password and "password" not in scene.question.goal.inputs.secrets:
        return Stop("value_missing", "the form asks for a password. Give it with --secret password=ENV_NAME")
    for field, text in ((user, intent.user), (password, intent.password)):
        typed = field and type_into(scene, field, scene.mask.value(text) or "{password}", completes=False)
        if typed and not isinstance(typed, Holds):
            return typed
    last = password or user
    assert last is not None
    form = scene.screen.form_of(last.control)
    button = find(
        scene,
        _SIGN_IN,
        lambda each: (
            each.role in ("button", "clickable") and (each in form or not any(other.submits for other in form))
        ),
    )
    button = button if button and not button.rivals else submit_button(scene, field=last.control)
    if password is None and button and scene.did("tap", button.control):
        return Missing("", "password field")
    return (button or last).act(scene, "tap" if button else "enter", completes=password is not None)


def change_password(scene: Scene, intent: to.ChangePassword) -> Outcome:
    fields = [each for each in _fields(scene) if each.secret]
    old = [each for each in fields if _is_called(each, "old|current|existing")]
    if len(old) != 1:
        way = find(scene, [Reference("change password")], leads_somewhere)
        return step_to(scene, way) or Missing("old password", "field")
    for field in fields:
        text = scene.mask.value(intent.old if field in old else intent.new)
        typed = type_into(scene, Match(field, names.SAME_STEMS), text, completes=False)
        if not isinstance(typed, Holds):
            return typed
    return then_sent(scene, Holds(), old[0])


def search(scene: Scene, intent: to.Search) -> Outcome:
    fields = _fields(scene)
    for name, value in intent.pairs:
        if field := find(scene, references(name), lambda each: each in fields):
            return _search_with(scene, field, value)
    text = intent.text
    for name, value in intent.pairs:
        place = [Reference(noun=without_article(name))]
        if way := to_collection(scene, place, unless_there=True):
            return way
        if stems(name) <= scene.index.topic | {"list", "box", "search"}:
            text = value
    record = next(
        (
            each
            for each in records(text)
            if each.noun and text.startswith(("the ", "a ", f"{each.noun} ")) and " " not in each.noun
        ),
        None,
    )
    if record and (way := to_collection(scene, [record], unless_there=True)):
        return way
    if (
        record
        and (text.startswith("the ") or is_token(record.name) or stems(record.noun) <= scene.index.topic)
        and is_vouched_for(scene, record)
    ):
        text = record.name
    boxes = [each for each in fields if _is_search(each)]
    # A sidebar's filter gives way to the page's own search.
    boxes = [each for each in boxes if _is_called(each, r"search\w*") and each.zone != "navigation"] or boxes
    if not boxes and len(fields) > 1 and (filled := facets(scene, text, fields)):
        return filled
    if field := best_of(scene, boxes or (fields if len(fields) == 1 else [])):
        return _search_with(scene, field, text)
    return step_to(scene, find(scene, [Reference("search", "icon")], leads_somewhere)) or Missing("", "search field")


def _search_with(scene: Scene, field: Match, text: str) -> Outcome:
    typed = type_into(scene, field, scene.mask.value(text), completes=False)
    following = scene.upcoming
    sends_it = isinstance(following, to.PressEnter | to.Commit) or (
        isinstance(following, to.Tap)
        and whole(r"(?:the )?(?:search|go|find)(?: button| icon)?", scene.raw(following.target))
    )
    if sends_it:
        return replace(typed, completes=True) if isinstance(typed, Act) else typed
    if not isinstance(typed, Holds):
        return typed
    if field.control.form is None:
        button = find(scene, [Reference("search"), Reference("go")], lambda each: each.role == "button")
        if button and not button.rivals and not scene.did("tap", button.control):
            return button.act(scene, "tap")
    return field.act(scene, "enter")


def find_record(scene: Scene, intent: to.Find) -> Outcome:
    readings = list(records(intent.record))
    if way := to_collection(scene, readings, unless_there=True):
        return way
    texts = [text for each in scene.screen.controls for text in (each.label, *each.detail, *each.row)]
    texts += scene.index.headings[:4]
    named = [scene.raw(each.name) for each in readings if not each.noun or is_vouched_for(scene, each)]
    if any(names.record_fit(name, text) for name in named for text in texts):
        return Holds()
    if find(scene, (each for each in references(intent.record) if each.kind == "row" and each.place)):
        return Holds()
    return missing(scene, intent.record, readings, "record")


def create(scene: Scene, intent: to.Create) -> Outcome:
    what = pattern(r"^(?:(?:a|an|the|another|one|two|three|four|five) )?(?:new )?(?=(?-i:[a-z]))").sub("", intent.what)
    if not scene.acted:
        pressed = do(scene, to.Do(intent.verb, intent.what))
        if isinstance(pressed, Act) and pressed.completes and pressed.option.operation == "tap":
            return pressed
    if whole(r"(?-i:[a-z]+)", what) and (what != intent.what or _opener(scene, what)):
        opener = _opener(scene, what)
        way = opener.act(scene, "tap") if opener else to_collection(scene, [Reference(noun=what)])
        return way or Missing(f"{intent.verb} {what}", "button")
    what = pattern(r" (?:to|in|on) (?:the|my) (?:\S+ )?list$| as an? (?:new )?(?:todo|task|item)$").sub("", what)
    named = [each for each in records(what) if each.noun and (what.startswith(each.noun) or what != intent.what)]
    is_a_name = is_token(what) or whole(r"(?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)*", what)
    if not named and is_a_name and (listed := _listed_kind(scene)):
        named = [Reference(what, noun=listed)]
    for record in named:
        if any(step.option.control and _opens(step.option.control, record.noun) for step in scene.acted):
            return _name_it(scene, record.noun, record.name)
        if act := step_to(scene, _opener(scene, record.noun)):
            return act
    if way := to_collection(scene, named):
        return way
    return _add_in_place(scene, intent, what, named) or Missing(f"{intent.verb} {intent.what}", "button")


def _add_in_place(scene: Scene, intent: to.Create, what: str, named: list[Reference]) -> Outcome | None:
    """With nothing to open, things are added in an empty field: one called as they are, or a list's only one."""
    fields = [each for each in _fields(scene) if not _is_search(each) and not each.secret]
    free = [each for each in fields if not each.value or scene.did("fill", each)]
    for record in named:
        field = find(scene, [Reference(record.noun)], lambda each: each in free)
        if field and field.fit >= names.SAME_STEMS and not is_doubtful(record.name):
            return type_into(scene, field, scene.mask.value(record.name))
    if len(fields) != 1 or not free:
        return None
    is_alone = not any(takes_a_value(each) and each not in free for each in scene.screen.form_of(free[0]))
    bare = what if is_alone and (what == intent.what or is_token(what)) else ""
    vouched = (each for each in named if is_vouched_for(scene, each if is_alone else replace(each, noun_is_sure=False)))
    name = next((each.name for each in vouched), bare)
    if not name or (name == what and holds_words("to (?:the|my)", name)):
        return None
    if is_doubtful(name) or (name == what and pattern(rf"(?:{LIST_JOINT})(?-i:[A-Z])").search(name)):
        return Stop("needs_model", f"it {UNCLEAR_END}")
    is_sent_now = is_alone and _needs_it_added(scene)
    typed = type_into(scene, Match(free[0], names.MORE_WORDS), scene.mask.value(name), completes=not is_sent_now)
    return commit(scene, to.Commit()) if is_sent_now and isinstance(typed, Holds) else typed


def _needs_it_added(scene: Scene) -> bool:
    """Whether the next clause is about the list, and not about the rest of what is being added."""
    match scene.upcoming:
        case to.Toggle(target) | to.Choose(target):
            return not find(scene, references(target), lambda each: takes_a_value(each) and not each.row)
        case to.Tap(target):
            return not find(scene, references(target), lambda each: each.role == "button" and not each.row)
    return False


def _listed_kind(scene: Scene) -> str:
    """On the list of groups, which has a link "Add group", a bare name is a group's."""
    screen = scene.acted[0].screen if scene.acted else scene.screen
    links = (each.label for each in screen.controls if each.role == "link" and not each.row and not each.zone)
    nouns = {found[1].casefold() for each in links if (found := whole(r"(?:add|new|create) (\w+)", each))}
    return nouns.pop() if len(nouns) == 1 and stems(*nouns) <= scene.index.topic else ""


def _opens(control: Control, noun: str) -> bool:
    return _is_called(control, "add|new|create") and stems(noun) <= stems(" ".join((control.label, *control.row)))


def _opener(scene: Scene, noun: str) -> Match | None:
    readings = [Reference(f"{verb} {noun}") for verb in ("add", "new", "create")]
    readings += [
        Reference("add", "verb", place=each, in_row=True) for each in (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies")
    ]
    match = find(scene, readings, leads_somewhere)
    return match if match and not match.control.submits else None


def _name_it(scene: Scene, noun: str, name: str) -> Outcome:
    fields = [each for each in _fields(scene) if not _is_search(each) and not each.secret]
    labels = [Reference(each) for each in (f"{noun} name", "name", "title", noun, "label", "subject")]
    field = find(scene, labels, lambda each: each in fields) or best_of(scene, fields)
    return type_written(scene, field, name) if field else Missing("name", "field")


def rename(scene: Scene, intent: to.Rename) -> Outcome:
    fields = [each for each in _fields(scene) if not _is_search(each)]
    for record, name in intent.pairs:
        if way := to_collection(scene, records(record), unless_there=True):
            return way
        noun = without_article(record)
        if whole(PRONOUN, record) or (
            noun != record and stems(noun) and stems(noun) <= scene.index.topic and noun.islower() and " " not in noun
        ):
            return _name_it(scene, "" if whole(PRONOUN, record) else noun, name)
        olds = [scene.raw(each.name) for each in records(record) if not each.noun or is_vouched_for(scene, each)]
        for least in (names.EXACT, names.SAME_WORDS):
            holding = [each for each in fields if any(names.record_fit(old, each.value or "") >= least for old in olds)]
            if field := best_of(scene, holding, least):
                return type_written(scene, field, name)
    for record, _ in intent.pairs:
        beside = find(
            scene,
            (Reference(verb, "verb", place=record) for verb in ("rename", "edit")),
            lambda each: leads_somewhere(each) and bool(each.row),
        )
        if act := step_to(scene, beside) or open_record(scene, record):
            return act
    record = intent.pairs[0][0]
    if find(scene, records(record), leads_somewhere) or scene.acted:
        return Missing(record, "field that holds")
    return missing(scene, record, list(records(record)), "record")


def compose(scene: Scene, intent: to.Compose) -> Outcome:
    fields = [each for each in _fields(scene) if not _is_search(each)]
    if intent.recipient:
        fitting = [each for each in fields if _is_called(each, "to|recipients?")]
        fitting = fitting or [each for each in fields if each.input_type != "multiline" and not each.value]
    else:
        fitting = [each for each in fields if each.input_type == "multiline"] or fields
    field = best_of(scene, fitting)
    return type_into(scene, field, scene.mask.value(intent.text)) if field else Missing("", "field to write in")
