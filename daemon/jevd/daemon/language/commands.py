"""What a goal asks for, clause by clause. Once these are made, no code reads the goal's words."""

from typing import Literal

from msgspec import Struct

from jevd.daemon.language.selectors import Phrase, Place
from jevd.protocol.checks import Check
from jevd.protocol.literals import Direction, Operation
from jevd.protocol.recording import Span


class Text(Struct, frozen=True):
    """What to type."""

    template: str
    start: int = 0  # in the goal, with its quotes
    end: int = 0
    is_given: bool = True  # it is quoted, or a `{name}`
    runs_on: bool = False  # it may have taken in a remark, so only a field for prose takes it
    tails: tuple[str, ...] = ()  # what follows each "and" or comma in it, which may be the next field


class Press(Struct, frozen=True):
    target: Phrase
    gesture: Operation = "tap"
    direction: Direction | None = None
    opens: bool = False  # "open" or "go to", which is done if the target is open already
    times: int = 1
    given: bool = False  # "I am on…", which is also done if this is that screen
    expands: bool = False  # a tree's node is opened by its arrow
    held: str = ""  # the keys that are held down meanwhile, as in a chord
    sorts: bool = False  # "sort by Price" means that column's heading before any namesake


class Drag(Struct, frozen=True):
    target: Phrase
    to: Phrase
    direction: Direction | None = None  # the side of `to`; with none, onto it
    only_if_draggable: bool = False  # "move it to Done" may as well be done with a button


class Labelled(Struct, frozen=True):
    """A clause may be a button's very label, whatever it sounds like: "Clear completed", "Search trips"."""

    label: str


class Fill(Struct, frozen=True):
    field: Phrase | None
    text: Text
    needs_whole_label: bool = False  # no word stands between the field and the text
    repeats_password: bool = False  # also into the field that confirms it
    old: str | None = None  # what the field is said to hold now
    edge: Direction | None = None  # the text is added to what the field holds: up at its start, down at its end


class Choose(Struct, frozen=True):
    entry: Phrase
    field: Phrase | None = None
    needs_whole_label: bool = False
    filters: bool = False


class SetState(Struct, frozen=True):
    target: Phrase
    on: bool | None  # None: whichever it is not now
    verb: str = ""  # one that may be a button too, such as "enable"


class Keys(Struct, frozen=True):
    chord: str
    target: Phrase | None = None
    times: int = 1
    label: str = ""  # where the key's name is quoted or clicked, a button of that very name comes first
    only_in_a_field: bool = False  # "press End" may as well name a button


class Attach(Struct, frozen=True):
    file: Text
    field: Phrase | None = None


class Move(Struct, frozen=True):
    operation: Operation  # back, reload, visit, close_tab, wait, scroll or swipe
    direction: Direction | None = None
    to_the_end: bool = False  # for close_tab: the newest one
    address: str = ""


class SwitchTab(Struct, frozen=True):
    """To another tab of the browser: the one of that `name`, else `which`, else the `nth` to have been opened."""

    name: Phrase | None = None
    which: Literal["", "newest", "next", "previous", "other"] = ""
    nth: int = 0


class Answer(Struct, frozen=True):
    """Accept or decline what the app asks."""

    yes: bool
    optional: bool = False
    implied_by: Literal["", "delete", "remove"] = ""  # where the goal says no more than "delete bob"
    permission: bool = False  # only a request for one is meant


class Commit(Struct, frozen=True):
    """Send the form that is being filled. It is `implied` by "add" and "rename" where the goal says no more."""

    implied: bool = False


class Do(Struct, frozen=True):
    """A verb that should be a button: "save", "delete the user bob". `wording` is all of it, read as a label."""

    verb: str
    wording: Phrase
    record: Phrase | None = None


class Find(Struct, frozen=True):
    record: Phrase
    only_shows: bool = False  # "scroll to": it may be any text, and the next clause is not about it


class SignIn(Struct, frozen=True):
    user: Text
    password: Text | None = None


class ChangePassword(Struct, frozen=True):
    old: Text
    new: Text


class Search(Struct, frozen=True):
    text: Text
    field: Phrase | None = None  # or the list that is searched
    noun: str = ""


class Create(Struct, frozen=True):
    noun: str = ""
    name: Text | None = None  # with none, it only opens the form
    noun_is_sure: bool = False


class Rename(Struct, frozen=True):
    record: Phrase
    name: Text


class Give(Struct, frozen=True):
    """ "Add bob to Support", "remove her email", "grant him staff status". Either side may be the record."""

    what: Phrase
    whom: Phrase | None
    gives: bool
    verb: str = ""


class Sort(Struct, frozen=True):
    column: Phrase
    descending: bool


class Export(Struct, frozen=True):
    verb: str
    format: str


class Verify(Struct, frozen=True):
    """A check. Where a sentence names a control or a place, those phrases are read in place of the check's names."""

    check: Check
    subject: Phrase | None = None
    places: tuple[Place, ...] = ()
    seconds: float | None = None  # how long to wait for it, if not as long as for any check
    may_be_an_aim: bool = False  # "make sure X is ticked" may ask to tick it
    otherwise: tuple[Check, ...] = ()  # what else it may mean: "3 items" may be the very text
    of_every_row: bool = False  # "every row shows…", "only … is listed"
    may_only_describe: bool = False  # "保存成功" may be the message, or only say how it went
    called: str = ""  # the "owner" of `the row has the owner "Ada"`, which may be a column
    message: str = ""  # "error", "warning" or "status", where the text is said to be such a message
    is_listed: bool = False  # the text is said to be listed, so a message that names it will not do


class Remember(Struct, frozen=True):
    source: Phrase
    name: str


class Prohibition(Struct, frozen=True):
    """With no `verb`, it names a control. With no `about`, it covers all that has the verb."""

    verb: str = ""
    about: Phrase | None = None


class Nothing(Struct, frozen=True):
    """A clause that asks for no action: a heading, or "select nothing"."""


class Placed(Struct, frozen=True):
    """A command that names no control, with where it is to be done."""

    command: "Command"
    places: tuple[Place, ...]


class Free(Struct, frozen=True):
    """A clause that no pattern knows. Only a model can follow it."""

    why: str = "does not name a step that it knows"


Command = (
    Press
    | Drag
    | Labelled
    | Fill
    | Choose
    | SetState
    | Keys
    | Attach
    | Move
    | SwitchTab
    | Answer
    | Commit
    | Do
    | Find
    | SignIn
    | ChangePassword
    | Search
    | Create
    | Rename
    | Give
    | Sort
    | Export
    | Verify
    | Remember
    | Prohibition
    | Nothing
    | Placed
    | Free
)


class Clause(Struct, frozen=True):
    """`at` is counted as recordings count. A clause that is only implied has an empty span, where it falls due."""

    written: str
    at: Span
    readings: tuple[Command, ...]  # the most literal first
    start: int = 0  # in the goal
    end: int = 0
    # What it asks if the next one, two… clauses are really the rest of a name: "Save and continue".
    longer: tuple["Clause", ...] = ()
    condition: Verify | None = None
    follows_a_path: bool = False  # it stands after a ">"
    borrows_verb: bool = False  # it is the next item of a list
    language: str = ""
    line: int = 0  # in a Gherkin scenario, counted from 1

    @property
    def command(self) -> Command:
        """Its readings are all of one kind, but for the one that takes it as a label."""
        first = next((each for each in self.readings if not isinstance(each, Labelled)), self.readings[0])
        return first.command if isinstance(first, Placed) else first

    @property
    def is_implied(self) -> bool:
        return self.at.start == self.at.end
