"""What one clause asks for. All text here is masked, and may have several readings until a screen is seen."""

from dataclasses import dataclass

from jevd.protocol.literals import Direction, Operation

Pairs = tuple[tuple[str, str], ...]  # the ways to read a clause as (field, value); "" where it names no field


@dataclass(frozen=True)
class Tap:
    target: str
    gesture: Operation = "tap"
    direction: Direction | None = None
    opens: bool = False  # "open" or "go to", which is done if the target is open already
    explores: bool = False  # it may be behind a tab or a collapsed section
    within: str = ""  # the record that the clause before found


@dataclass(frozen=True)
class Do:
    """A verb that should be a button: "save", "delete the user bob"."""

    verb: str
    rest: str = ""
    within: str = ""


@dataclass(frozen=True)
class Find:
    record: str


@dataclass(frozen=True)
class Fill:
    pairs: Pairs
    guessed: Pairs = ()  # readings with no word between field and value, which need the field's whole label
    repeats_password: bool = False  # also into the field that confirms it


@dataclass(frozen=True)
class Choose:
    phrase: str
    pairs: Pairs


@dataclass(frozen=True)
class Filter:
    phrase: str
    pairs: Pairs


@dataclass(frozen=True)
class Toggle:
    target: str
    on: bool | None  # None: whichever it is not now
    verb: str = ""
    within: str = ""


@dataclass(frozen=True)
class Upload:
    pairs: Pairs


@dataclass(frozen=True)
class PressEnter:
    field: str = ""


@dataclass(frozen=True)
class SignIn:
    user: str
    password: str  # "" if the clause gives none


@dataclass(frozen=True)
class ChangePassword:
    old: str
    new: str


@dataclass(frozen=True)
class Search:
    text: str
    pairs: Pairs = ()


@dataclass(frozen=True)
class Create:
    verb: str
    what: str


@dataclass(frozen=True)
class Rename:
    pairs: Pairs  # (record, new name)


@dataclass(frozen=True)
class Compose:
    """Type into the form that a "reply" or "forward" opened."""

    text: str
    recipient: bool


@dataclass(frozen=True)
class Commit:
    """Send the form that is being filled. It is `implied` by "add" and "rename" where the goal says no more."""

    implied: bool = False


@dataclass(frozen=True)
class Answer:
    """Accept or decline what the app asks."""

    yes: bool
    optional: bool = False
    implied: bool = False  # by "delete bob", where the goal says no more


@dataclass(frozen=True)
class See:
    text: str  # "" for any error


@dataclass(frozen=True)
class Move:
    operation: Operation  # back, wait, scroll or swipe
    direction: Direction | None = None
    to_the_end: bool = False


@dataclass(frozen=True)
class Nothing:
    """A clause that asks for no action: a prohibition, or "select nothing"."""

    negated: bool = False


@dataclass(frozen=True)
class Unknown:
    why: str = "does not name a step that it knows"


Intent = (
    Tap
    | Do
    | Find
    | Fill
    | Choose
    | Filter
    | Toggle
    | Upload
    | PressEnter
    | SignIn
    | ChangePassword
    | Search
    | Create
    | Rename
    | Compose
    | Commit
    | Answer
    | See
    | Move
    | Nothing
    | Unknown
)
