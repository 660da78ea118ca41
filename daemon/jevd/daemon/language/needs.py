"""What an entry of the sentences may ask of a reading under `needs`, where a pattern alone cannot say it."""

from collections.abc import Callable

from jevd.daemon.language.commands import Text
from jevd.daemon.language.languages import Language
from jevd.daemon.language.lexicon import terms
from jevd.daemon.language.meanings import other_names
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.selectors import CONTROL_KINDS, PLACE_KINDS, Phrase
from jevd.daemon.language.slots import Said, Source, is_a_modifier
from jevd.daemon.language.tokens import tokens_of

_MOST_WORDS_OF_A_SHORT_NAME = 4
_BY_HAND = frozenset(("press", "fill", "choose", "set_state", "search", "keys", "sign_in", "attach", "drag"))


def is_a_place(fields: Fields) -> bool:
    """Whether its places say that they are places, as "the table" does and the "stock" of "Back in stock" does not."""
    return all(any(each.kind in PLACE_KINDS or each.quoted for each in place.phrase) for place in fields["places"])


def _is_of_kind(fields: Fields, kinds: frozenset[str] | set[str]) -> bool:
    return "control" in fields and any(each.kind in kinds for each in fields["control"])


def _is_a_plain_text(fields: Fields, language: Language, source: Source) -> bool:
    """A text to look for is quoted, or a name. "The welcome message" only describes one."""
    texts: list[Said] = [fields[each] for each in ("text", "second") if each in fields]
    open_ones = (each for each in texts if not each.text.is_given and not each.must_recall)
    return not any(
        each.doubt
        or (each.text.template[:1].islower() and " " in each.text.template)
        or any(token.kind == "quote" for token in tokens_of(each.text.template))
        or language.words("starts_a_step").starts(terms(each.text.template)[: 1 if " " in each.text.template else 0])
        or (language.words("describing").starts(terms(each.text.template)) and _goes_on_in_small(each.text))
        or language.words("explaining").within(terms(each.text.template))
        or language.words("judgements").has(terms(each.text.template))
        for each in open_ones
    )


def _goes_on_in_small(text: Text) -> bool:
    return text.template.partition(" ")[2].islower()


def _is_a_name(fields: Fields, language: Language, source: Source) -> bool:
    """The next item of a list: "and Blue", but not "and frobnicate it all"."""
    phrase: Phrase = next(each for each in fields.values() if isinstance(each, Phrase))
    is_prose = phrase.written[0].islower() and " " in phrase.written
    is_beside = any(place.relation == "beside" for each in phrase for place in each.places)
    is_a_record = any(each.name[:1].isupper() and other_names(each.noun, "record_kinds") for each in phrase)
    is_named = is_a_record or any(each.kind or each.noun_is_sure or each.quoted for each in phrase)
    return not is_prose or is_beside or is_named


def _has_a_short_control(fields: Fields, language: Language, source: Source) -> bool:
    """So that "Search button is visible" is no search, and "click Save when Next button is enabled" no check."""
    if fields["check"] not in ("control", "label") or not _is_of_kind(fields, CONTROL_KINDS):
        return False
    name = fields["control"].plainest().name
    is_short = len(name.split()) < _MOST_WORDS_OF_A_SHORT_NAME and len(name) < 24
    first = source.tokens[slice(*fields["span"])][:4]
    is_bare = not any(each.is_given for each in first[1:])
    return is_short and is_bare and not language.words("starts_a_step").starts(tuple(each.key for each in first))


def takes_a_label_for_its_verb(fields: Fields, language: Language, said: str) -> bool:
    """ "Select Display name" does not say that a select displays a name."""
    if "check" not in fields or not language.words("steps_and_kinds").starts(terms(said)):
        return False
    phrases = (fields.get("control"), *(each.phrase for each in fields.get("places", ())))
    own = [*(each.written for each in phrases if each), *([fields["text"].text.template] if "text" in fields else [])]
    return any(word.istitle() and not any(word in each for each in own) for word in said.split()[1:])


def _is_a_record(fields: Fields, language: Language, source: Source) -> bool:
    """A pronoun, or a row and nothing else: `"Draft" in bob's row` is a text."""
    phrase: Phrase = fields["of_record"]
    if any(
        place.relation == "in" and place.phrase.where(lambda row: row.kind == "row").readings
        for each in phrase
        for place in each.places
    ):
        return False
    if any(
        each.kind == "row" and not each.quoted and any(token.is_given for token in tokens_of(each.name))
        for each in phrase
    ):
        return False
    is_negated = language.words("negations").starts(terms(phrase.written))
    return not is_negated and any(
        each.kind == "it"
        or (each.kind == "row" and not (each.column or each.every or each.is_doubtful) and each.nth is None)
        for each in phrase
    )


def _tells_of_success(fields: Fields, language: Language, source: Source) -> bool:
    said = terms(fields["text"].text.template)
    return language.words("successes").ends(said) and not language.words("telling_more").within(said)


def _is_no_remark(fields: Fields, language: Language, source: Source) -> bool:
    """ "The order is late" may be said to a model."""
    if language.words("conditions").starts(tuple(each.key for each in source.tokens[slice(*fields["span"])])):
        return False
    is_quoted = "text" not in fields or fields["text"].text.is_given
    return bool(fields["check"] != "label" or is_quoted or fields.get("said_to"))


def _is_no_ability(fields: Fields, language: Language, source: Source) -> bool:
    """In "Cleo should be able to sign in", "able to sign in" is not a value that a screen would show."""
    said: Said | None = fields.get("text")
    if language.words("wishes").within(tuple(each.key for each in source.tokens[slice(*fields["span"])])):
        return said is not None and said.text.is_given
    return said is None or said.text.is_given or not language.words("abilities").starts(terms(said.text.template))


def _starts_with_no_preposition(fields: Fields, language: Language, source: Source) -> bool:
    text = fields["text"].text
    return text.is_given or not language.words("goes_on").has(tuple(text.template.split()[:1]))


def _has_no_preposition(fields: Fields, language: Language, source: Source) -> bool:
    """With no word between field and text, one within either shows that the cut is in the wrong place."""
    field = tuple(fields["field"].written.split()) if "field" in fields else ()
    is_clean = not language.words("goes_on").within(field) and not ("field" in fields and fields["text"].text.runs_on)
    return is_clean and _starts_with_no_preposition(fields, language, source)


def _has_no_word_between(fields: Fields, language: Language, source: Source) -> bool:
    """In "choose Draft for Status" the entry is not "Draft for"."""
    edges = (each.written.split()[at] for each in (fields["entry"], fields["field"]) for at in (0, -1))
    return not any(language.words("goes_on").has((each,)) for each in edges)


def _names_a_file(fields: Fields, language: Language, source: Source) -> bool:
    name = fields["file"].text if "file" in fields else None
    return name is None or name.is_given or ("." in name.template and " " not in name.template)


def _stands_out(text: Text) -> bool:
    """It is no plain word."""
    return text.is_given or any(each.isupper() or each.isdigit() or each in "@." for each in text.template)


def sets_its_text_off(fields: Fields, source: Source) -> bool:
    """By a space or quotes, as "Comment 填写“好”" does. "Delete 填空题" fills nothing."""
    if "field" in fields and "entry" in fields:
        return any(each.quoted for each in fields["entry"]) or f" {fields['entry'].written}" in source.template
    text = fields["text"].text if fields["command"] == "fill" and {"field", "text"} <= fields.keys() else None
    return text is not None and (text.is_given or source.template[text.start - 1].isspace())


def _tells_where(fields: Fields, language: Language) -> bool:
    """在弹窗中 is where the next step happens, and 在线客服 a name."""
    said = terms(fields["control"].written)
    ends_as_one = _is_of_kind(fields, PLACE_KINDS) or language.words("after_a_place").ends(said)
    return language.words("before_a_place").starts(said) and ends_as_one


def _begins_with_a_gerund(fields: Fields, language: Language, source: Source) -> bool:
    start: int = fields["span"][0]
    return source.tokens[start].key.endswith(language.words("gerund_endings").written)


NEEDS: dict[str, Callable[[Fields, Language, Source], bool]] = {
    "plain_text": _is_a_plain_text,
    "capital_text": lambda fields, *_: _stands_out(fields["text"].text),
    "a_control": lambda fields, *_: _is_of_kind(fields, CONTROL_KINDS),
    "a_short_control": _has_a_short_control,
    "a_field": lambda fields, *_: any(each.kind in ("textfield", "textarea", "box") for each in fields["field"]),
    "a_box": lambda fields, *_: _is_of_kind(fields, {"checkbox"}),
    "no_box": lambda fields, *_: not any(each.kind for each in fields.get("record", ())),
    "a_click": lambda fields, *_: fields["command"] == "press" and not fields.get("weak") and is_a_place(fields),
    "a_button": lambda fields, *_: _is_of_kind(fields, {"button", "link", "icon"}),
    "about_results": lambda fields, language, source: language.words("starts_a_check").starts(
        tuple(each.key for each in source.tokens[slice(*fields["span"])])
    ),
    "no_verb": lambda fields, language, _: not language.words("verbs_with_for").has((fields["entry"].written,)),
    "tells_of_success": _tells_of_success,
    "a_denial": lambda fields, *_: fields.get("negated", False),
    "not_only": lambda fields, *_: not fields.get("only"),
    "a_page": lambda fields, *_: _is_of_kind(fields, {"screen", "tab"}),
    "a_sure_step": lambda fields, *_: (
        (fields["command"] != "verify" and "field" not in fields) or not fields.get("weak")
    ),
    "no_open_text": lambda fields, *_: "text" not in fields or not fields["text"].text.runs_on,
    "given_text": lambda fields, *_: "text" not in fields or fields["text"].text.is_given,
    "a_deed": lambda fields, language, _: not language.words("no_deeds").has(terms(fields.get("verb", ""))),
    "a_tab": lambda fields, *_: _is_of_kind(fields, {"tab", "link", "option", "button"}),
    "a_record": _is_a_record,
    "a_deed_of_hand": lambda fields, *_: fields["command"] in _BY_HAND and not fields.get("opens"),
    "a_deed_in_a_place": lambda fields, *_: fields["command"] in _BY_HAND and is_a_place(fields),
    "a_side": lambda fields, *_: "direction" in fields,
    # "Go to the New tab" names a tab of the page.
    "a_switch": lambda fields, language, source: (
        "which" not in fields
        or not any(each.text.istitle() for each in source.tokens[fields["span"][0] + 1 : fields["span"][1]])
    ),
    "no_modifier": lambda fields, language, _: not is_a_modifier(fields["control"].plainest().name, language),
    "a_list": lambda fields, *_: _is_of_kind(fields, {"list"}),
    "a_screen": lambda fields, *_: any(each.kind == "screen" and each.name for each in fields["control"]),
    "a_place": lambda fields, *_: any(each.kind in PLACE_KINDS for each in fields["places"][0].phrase),
    "no_place": lambda fields, language, _: not _tells_where(fields, language),
    "a_field_as_place": lambda fields, *_: any(each.kind == "textfield" for each in fields["places"][0].phrase),
    "a_row": lambda fields, *_: any(each.kind == "row" for each in fields["places"][0].phrase),
    "a_record_elsewhere": lambda fields, *_: fields["elsewhere"].plainest().kind in ("", "row"),
    "a_part_that_should": lambda fields, *_: fields["check"] == "showing" and fields.get("said_to", False),
    "a_file_name": _names_a_file,
    "foreign_name": lambda fields, language, _: not language.script.match(fields["name"]),
    "a_name": _is_a_name,
    "a_gerund": _begins_with_a_gerund,
    "an_action": lambda fields, *_: not fields.get("has_no_subject"),
    "text_set_off": lambda fields, _, source: sets_its_text_off(fields, source),
    "its_own_verb": lambda fields, *_: fields["control"].written.lower() in other_names(fields["restated"]),
    "no_label": lambda fields, *_: not fields["may_be_a_label"],
    "no_remark": _is_no_remark,
    "no_ability": _is_no_ability,
    "no_preposition": _has_no_preposition,
    "no_bare_preposition": lambda fields, language, _: not language.words("goes_on").has((fields["field"].written,)),
    "no_word_between": _has_no_word_between,
    "no_leading_preposition": _starts_with_no_preposition,
    "small_noun": lambda fields, *_: fields.get("noun", "a").islower() or fields["text"].text.is_given,
    "small_field": lambda fields, *_: not fields["field"].written[0].isupper() or fields["text"].text.is_given,
    "two_cells": lambda fields, *_: "|" not in fields["field"].written + fields["text"].text.template,
}
