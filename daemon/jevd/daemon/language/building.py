"""From the fields of a reading to its command. An entry of the sentences names its builder under `command`."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from jevd.daemon.language import commands as to
from jevd.daemon.language.checking import verify
from jevd.daemon.language.commands import Command, Text
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.selectors import Phrase, Place, Selector, named
from jevd.daemon.language.slots import UNCLEAR_END, Said

_MOST_TIMES = 20


class Unreadable(Exception):
    """The reading fits a pattern, and cannot be followed. It says why."""


class Builder:
    """`wording` is the whole step, read as a label. `end` is where the clause ends."""

    def __init__(self, fields: Fields, wording: Callable[[], Phrase | None], end: int) -> None:
        self.fields = fields
        self._wording = wording
        self._end = end
        self._places = fields.get("places", ())
        self._has_used_places = False

    def build(self) -> Command:
        command = _BUILDERS[self.fields["command"]](self)
        is_placed = self._places and not self._has_used_places and not isinstance(command, to.Prohibition | to.Free)
        return to.Placed(command, self._places) if is_placed else command

    def placed(self, name: str) -> Phrase:
        self._has_used_places = True
        phrase: Phrase = self.fields[name]
        return phrase.placed(*self._places) if self._places else phrase

    def field(self) -> Phrase | None:
        """In "In Name, type Ada" the place is the field."""
        if "field" in self.fields:
            return None if self.fields["field"].is_pronoun else self.placed("field")
        self._has_used_places = True
        return self._places[0].phrase.placed(*self._places[1:]) if self._places else None

    def wording(self) -> Phrase:
        self._has_used_places = True
        return (self._wording() or Phrase("", ())).placed(*self._places)

    def text(self, name: str = "text") -> Text:
        said: Said = self.fields[name]
        is_closed = said.text.end < self._end or self.fields.get("closed", False)
        if said.doubt or (said.has_remark and not is_closed):
            raise Unreadable(said.doubt or UNCLEAR_END)
        return replace(said.text, runs_on=False, tails=()) if is_closed else said.text

    def times(self) -> int:
        times: int = self.fields.get("times", 1)
        if not 0 < times <= _MOST_TIMES:
            raise Unreadable(f"repeats a step {times} times, and the most is {_MOST_TIMES}")
        return times

    def given(self, *names: str) -> dict[str, Any]:
        return {name: self.fields[name] for name in names if name in self.fields}


def _fill(it: Builder) -> Command:
    if it.fields.get("clears"):
        return to.Fill(it.field(), Text(""))
    if "text" not in it.fields:
        raise Unreadable("gives no text")
    field, text, noun = it.field(), it.text(), it.fields["text"].noun
    if noun and (field is None or not field.plainest().name):  # `enter the password "x" into both fields`
        every = field is not None and any(each.every for each in field)
        field = Phrase(noun, (Selector(noun, every=every), *(field or ())))
    if field is None and text.runs_on:
        raise Unreadable(UNCLEAR_END)
    old = it.fields["old"].text.template if "old" in it.fields else None
    return to.Fill(
        field, text, old=old, edge=it.fields.get("direction"), **it.given("needs_whole_label", "repeats_password")
    )


def _set_state(it: Builder) -> Command:
    on = None if it.fields.get("flips") else it.fields["checked"] != it.fields.get("negated", False)
    return to.SetState(it.placed("control"), on, it.fields.get("verb", ""))


def _drag(it: Builder) -> Command:
    """To the top is above the first row."""
    within = (Place("in", it.fields["list"]),) if "list" in it.fields else ()
    edge = Selector(kind="row", nth=0 if it.fields.get("direction") == "up" else -1, places=within)
    end = it.fields.get("to") or Phrase("", (edge,))
    return to.Drag(it.placed("control"), end, **it.given("direction", "only_if_draggable"))


def _keys(it: Builder) -> Command:
    if unknown := it.fields.get("unknown_key"):
        raise Unreadable(f'names a key that jevd does not know, "{unknown}"')
    return to.Keys(it.fields["chord"], it.field(), it.times(), **it.given("label", "only_in_a_field"))


def _switch_tab(it: Builder) -> Command:
    nth = it.fields["position"] - 1 if "position" in it.fields else it.fields.get("nth", 0)
    return to.SwitchTab(it.fields.get("title"), "newest" if nth < 0 else it.fields.get("which", ""), nth)


def _do(it: Builder) -> Command:
    verb, wording = it.fields["verb"], it.wording()
    if it.fields.get("only_as_worded"):
        return to.Press(wording.where(lambda each: each.name and not each.noun and not each.kind))
    if "record" in it.fields:
        return to.Do(verb, wording, it.placed("record"))
    return to.Do(verb, wording if wording.readings else named(verb))


def _create(it: Builder) -> Command:
    name = it.text() if "text" in it.fields else None
    noun = it.fields.get("noun", "") or (it.fields["text"].noun if name else "")
    return to.Create(noun, name, it.fields.get("noun_is_sure", False))


def _give(it: Builder) -> Command:
    what = it.fields.get("what") or named(it.fields["box"])
    return to.Give(what, it.fields.get("whom"), it.fields["gives"], it.fields.get("verb", ""))


def _verify(it: Builder) -> Command:
    it.field()  # a check takes its places itself
    try:
        return verify(it.fields)
    except ValueError as error:
        raise Unreadable(f"is a check that cannot be made: {error}") from None


def _remember(it: Builder) -> Command:
    return to.Remember(it.placed("control"), it.fields["as"])


_BUILDERS: dict[str, Callable[[Builder], Command]] = {
    "press": lambda it: to.Press(
        it.placed("control"),
        times=it.times(),
        **it.given("gesture", "direction", "opens", "expands", "given", "held", "sorts"),
    ),
    "drag": _drag,
    "fill": _fill,
    "choose": lambda it: to.Choose(it.fields["entry"], it.field(), **it.given("needs_whole_label", "filters")),
    "set_state": _set_state,
    "keys": _keys,
    "switch_tab": _switch_tab,
    "attach": lambda it: to.Attach(it.text(), it.field()),
    "move": lambda it: to.Move(**it.given("operation", "direction", "to_the_end", "address")),
    "answer": lambda it: to.Answer(**it.given("yes", "optional", "permission")),
    "commit": lambda it: to.Commit(),
    "do": _do,
    "find": lambda it: to.Find(it.placed("record"), **it.given("only_shows")),
    "sign_in": lambda it: to.SignIn(it.text("user"), it.text("password") if "password" in it.fields else None),
    "change_password": lambda it: to.ChangePassword(it.text("old"), it.text("password")),
    "search": lambda it: to.Search(it.text(), it.field(), it.fields.get("noun", "") or it.fields["text"].noun),
    "create": _create,
    "rename": lambda it: to.Rename(it.placed("record") if "record" in it.fields else named("", "it"), it.text()),
    "give": _give,
    "sort": lambda it: to.Sort(it.placed("control"), it.fields["descending"]),
    "export": lambda it: to.Export(it.fields["verb"], it.fields["format"]),
    "verify": _verify,
    "remember": _remember,
    "forbid": lambda it: to.Prohibition(it.fields.get("verb", ""), it.fields.get("about")),
    "nothing": lambda it: to.Nothing(),
    "free": lambda it: to.Free(**it.given("why")),
}
