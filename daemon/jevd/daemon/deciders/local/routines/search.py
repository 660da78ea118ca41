"""Searching."""

from dataclasses import replace

from jevd.daemon.deciders.local.fill import type_into
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.reveal import step_to, to_collection
from jevd.daemon.deciders.local.routines.fields import is_called, is_search, text_fields
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means
from jevd.daemon.language.selectors import Phrase, any_of, named
from jevd.daemon.matching.grades import Grade
from jevd.protocol.screen import Control


def search(scene: Scene, command: to.Search) -> Outcome:
    fields, text = text_fields(scene), command.text.template
    if command.field and (field := scene.find(command.field, lambda each: each in fields)):
        return _search_with(scene, replace(field, grade=max(field.grade, Grade.NEARLY)), text)
    # What is searched, as in "search the users for bob", must be what this screen lists.
    listed = command.noun or (command.field.plainest().name if command.field else "")
    if way := to_collection(scene, listed):
        return way
    if listed and not (
        scene.places.subject.is_about(listed)
        or means(listed, "record_nouns")
        or (command.text.is_given and command.noun)
    ):
        return Missing(listed, "list to search")
    boxes = [each for each in fields if is_search(each)]
    # A sidebar's filter gives way to the page's own search.
    boxes = [each for each in boxes if is_called(each, "same.search") and each.zone != "navigation"] or boxes
    # A reading that has taken words off the text has shown that they are no part of it.
    grade = Grade.NEARLY if command.field or command.noun else Grade.PART
    if field := scene.one_of(boxes or (fields if len(fields) == 1 else []), grade):
        return _search_with(scene, field, text)

    def unfolds_a_field(control: Control) -> bool:
        """A plain Search button beside other fields would send them."""
        is_apart = control.expanded is False or control.zone is not None or "header" in control.landmarks
        return leads_somewhere(control) and (is_apart or not fields)

    return step_to(scene, scene.find(named("search", "icon"), unfolds_a_field)) or Missing("", "search field")


def filter_by(scene: Scene, text: Phrase) -> Outcome | None:
    """Where nothing offers it as an entry, a box that calls itself a filter takes it as a text."""
    boxes = [each for each in text_fields(scene) if is_called(each, "same.filter") and each.zone != "navigation"]
    field, plain = scene.one_of(boxes, Grade.KEY), text.plainest()
    is_a_text = plain.name and (plain.quoted or len(terms(text.written)) == 1)
    return _search_with(scene, field, plain.name) if field and is_a_text else None


def _search_with(scene: Scene, field: Found, text: str) -> Outcome:
    typed, following = type_into(scene, field, text, completes=False), scene.upcoming
    is_pressed_next = isinstance(following, to.Press) and means(
        following.target.plainest().name, "same.search", "proceeding"
    )
    if is_pressed_next or following in (to.Keys("Enter"), to.Commit()):
        return replace(typed, completes=True) if isinstance(typed, Act) else typed
    if not isinstance(typed, Holds):
        return typed
    if field.control.form is None:
        button = scene.find(
            any_of(phrases("same.search", "same.go").written), lambda each: each.role == "button", Grade.NEARLY
        )
        if button and not button.rivals and not scene.did("tap", button.control):
            return scene.act(replace(button, grade=field.grade), "tap")
    return scene.act(field, "enter")
