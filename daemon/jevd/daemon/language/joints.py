"""The places where a clause may end. "And" and a comma may as well stand inside a name or a text."""

from dataclasses import dataclass

import regex

from jevd.daemon.language.lexicon import terms
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.reader import Reader
from jevd.daemon.language.slots import Source, is_a_modifier
from jevd.daemon.language.text import is_unspaced

_OTHER_THAN_WORDS = regex.compile(r"""[A-Za-z,]*[^\sA-Za-z,."'{]""")
_BULLETS = "-*•–·"
_AFTER_A_NUMBER = ".):、"


@dataclass
class Joint:
    ends_sentence: bool = False
    is_strong: bool = False  # no name or text runs across it
    lists: bool = False  # the next item of a list may follow
    only_continues: bool = False  # what follows is no step of its own
    is_tight: bool = False  # it may be part of a word
    is_bullet: bool = False
    then: tuple[str, ...] = ()  # what else may follow it

    def add(self, fields: Fields) -> None:
        self.ends_sentence |= fields.get("ends_sentence", False)
        self.is_strong |= fields.get("strong", False) or self.ends_sentence
        self.lists |= fields.get("lists", False)
        self.is_bullet |= fields.get("bullet", False)
        self.only_continues |= fields.get("only_continues", False)
        self.then += fields.get("then", ())


@dataclass
class Piece:
    """The tokens between two joints, with the joint before them."""

    start: int
    end: int
    joint: Joint


def pieces_of(source: Source, readers: list[Reader]) -> list[Piece]:
    tokens, pieces = source.tokens, list[Piece]()
    markers = _list_markers(source, readers)
    joint: Joint | None = Joint(ends_sentence=True, is_strong=True)
    at = whole_until = since = 0
    while at < len(tokens):
        found = markers.get(at) or (_joint_at(source, readers, at, since) if at >= whole_until else None)
        if found:
            end, fields = found
            joint = joint or Joint(is_tight=is_unspaced(tokens[at].text) and source.touch(at))
            joint.add(fields)
            if not fields.get("begins"):
                at = end
                continue
            whole_until = end
        if joint:
            pieces.append(Piece(at, at, joint))
            since = since if "path" in joint.then else at
        joint, at = None, at + 1
        pieces[-1].end = at
    if pieces and joint and not joint.ends_sentence and tokens[-1].kind == "word":
        pieces[-1].end = len(tokens)  # "click Now and Then"
    return pieces


def _joint_at(source: Source, readers: list[Reader], at: int, since: int) -> tuple[int, Fields] | None:
    """`since` is where the step before it began."""
    token, following = source.tokens[at], source.tokens[at + 1 : at + 2]
    if token.kind == "line":
        return at + 1, {"ends_sentence": True}
    is_within = following and source.touch(at + 1) and following[0].text.isascii() and following[0].kind != "line"
    if token.text in (".", ";") and is_within:
        return None  # .NET, a;b
    if token.text == "," and is_within and source.touch(at) and _OTHER_THAN_WORDS.match(source.template, token.end):
        return None  # a,b(c)
    before = source.tokens[at - 1] if at else token
    if before.text == "+" and at > 1 and source.touch(at):
        key = source.tokens[at - 2].text
        if token.kind == "mark" and any(is_a_modifier(key, each.language) for each in readers):
            return None  # Ctrl+,
    if token.key in ("!", "?") and before.kind != "quote":
        return None  # it may be part of the text
    is_short = len(before.text) == 1 and before.text.isupper()
    if token.text in (".", ",") and any(
        each.language.words("for_example").ends(terms(source.written(max(at - 2, 0), at + 1))) for each in readers
    ):
        return None
    is_short |= bool(following) and any(
        each.language.words("no_first_word").has((following[0].text,)) for each in readers
    )
    if token.text == "." and following and (is_short or any(_is_abbreviation(each, before.key) for each in readers)):
        return at + 1, {}
    so_far = tuple(each.key for each in source.tokens[max(since, at - 3) : at + 1])
    may_lead_up = at == since + 1 or is_unspaced(token.text)
    if may_lead_up and any(each.language.words("leading_up").ends(so_far) for each in readers):
        return None  # "find and click Save"
    joints = ((each, each.longest_at("joint", at)) for each in readers)
    found = [
        joint
        for each, joint in joints
        if joint
        and each.inside_words.isdisjoint((at, joint[0]))
        and ("after" not in joint[1] or _opens_with(each, joint[1]["after"], since, at))
        and ("unless" not in joint[1] or not each.language.words(joint[1]["unless"]).within(source.terms(since, at)))
        and ("after_a_quote" not in joint[1] or before.kind == "quote")
        and ("follows" not in joint[1] or each.language.words(joint[1]["follows"]).ends(so_far[:-1]))
    ]
    after_a_mark = (
        (at + 1, {"begins": True})
        if before.key in ("!", "?", "...", "…") and token.kind == "word" and not token.text.islower()
        else None
    )
    return max(found, key=lambda each: each[0], default=after_a_mark)


def _opens_with(reader: Reader, words: str, start: int, end: int) -> bool:
    return reader.language.words(words).within(
        tuple(each.key for each in reader.source.tokens[start : min(end, start + 3)])
    )


def _is_abbreviation(reader: Reader, key: str) -> bool:
    return reader.language.words("abbreviations").has((key,))


def _list_markers(source: Source, readers: list[Reader]) -> dict[int, tuple[int, Fields]]:
    """The bullets and numbers of a list, by where they begin."""
    tokens, markers = source.tokens, dict[int, tuple[int, Fields]]()
    starts = [at for at, each in enumerate(tokens) if each.kind != "line" and (not at or tokens[at - 1].kind == "line")]
    words = (each.longest_at("numbering", at) for each in readers for at in starts[:1])
    starts += [end + 1 for end, _ in filter(None, words) if [each.key for each in tokens[end : end + 2]] == [":", "1"]]
    for at in starts:
        if tokens[at].text in _BULLETS and not (source.touch(at + 1) and tokens[at + 1].text.isdigit()):
            markers[at] = (at + 1, {"ends_sentence": True, "bullet": True})
        elif end := _number_end(source, readers, at):
            markers[at] = (end, {"ends_sentence": True})
    if len(markers) == 1 and tokens[min(markers)].key == "1":  # "1) type Ada 2) press Save"
        number = 2
        for at in range(min(markers) + 2, len(tokens) - 2):
            stands_apart = not source.touch(at) or not tokens[at - 1].text.isascii() or tokens[at - 1].kind == "mark"
            if tokens[at].key == str(number) and stands_apart and (end := _number_end(source, readers, at)):
                markers[at], number = (end, {"ends_sentence": True}), number + 1
    return markers


def _number_end(source: Source, readers: list[Reader], start: int) -> int | None:
    tokens = source.tokens
    if tokens[start].text in "①②③④⑤⑥⑦⑧⑨⑩":
        return start + 1
    word = next(filter(None, (each.longest_at("numbering", start) for each in readers)), None)
    at = word[0] if word else start + (tokens[start].key == "(")
    if at + 1 >= len(tokens) or not (tokens[at].key.isdigit() and len(tokens[at].key) < 4):
        return None
    return at + 2 if tokens[at + 1].key in _AFTER_A_NUMBER else at + 1 if word else None
