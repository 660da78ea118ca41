"""A check: one statement about the app, which code evaluates."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

CheckKind = Literal[
    "text",
    "no_text",
    "title",
    "url",
    "screen",
    "control",
    "label",
    "rows",
    "order",
    "column",
    "showing",
    "download",
    "state",
    "http",
    "script",
]
Comparison = Literal["equals", "contains", "starts", "ends", "pattern"]
Amount = Annotated[int, Meta(ge=0, le=2**31)]

ANY_LIST = "*"
STATES = ("checked", "enabled", "selected", "focused", "expanded")
COUNTS = ("count", "at_least", "at_most")
_PLACES = ("row", "section")
_OF_DATA = ("path", "equals", "changes_by")
_COMPANIONS: dict[CheckKind, tuple[str, ...]] = {
    "text": (*_PLACES, *COUNTS, "match", "any_case"),
    "no_text": (*_PLACES, "match", "any_case"),
    "title": ("match", "negated"),
    "url": ("match", "negated"),
    "screen": ("negated",),
    "control": ("value", *STATES, *_PLACES, *COUNTS, "match", "negated"),
    "label": ("value", *_PLACES, "match", "any_case", "negated"),
    "rows": (*COUNTS, "negated"),
    "order": ("negated",),
    "column": ("sorted", "negated"),
    "showing": ("negated",),
    "download": ("contains", "any_case", "negated"),
    "state": _OF_DATA,
    "http": (*_OF_DATA, "headers"),
    "script": _OF_DATA,
}
_NEEDED: dict[CheckKind, tuple[str, ...]] = {"label": ("value",), "rows": COUNTS, "column": ("sorted",)}


class Check(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Exactly one of the fields from `text` to `script`, which is its kind, with the fields that go with that."""

    text: str | None = None
    no_text: str | None = None
    title: str | None = None
    url: str | None = None
    screen: str | None = None
    control: str | None = None
    label: str | None = None
    rows: str | None = None
    order: Annotated[tuple[str, ...], Meta(min_length=2)] | None = None
    column: str | None = None
    showing: Literal["dialog", "error", "status", "busy"] | None = None
    download: str | None = None
    state: str | None = None
    http: str | None = None
    script: str | None = None
    row: str | None = None
    section: str | None = None
    value: str | None = None
    checked: bool | None = None
    enabled: bool | None = None
    selected: bool | None = None
    focused: bool | None = None
    expanded: bool | None = None
    count: Amount | None = None
    at_least: Amount | None = None
    at_most: Amount | None = None
    sorted: Literal["ascending", "descending"] | None = None
    match: Comparison | None = None
    any_case: bool = False
    negated: bool = False
    contains: Annotated[str, Meta(min_length=1)] | None = None
    headers: dict[str, str] | None = None
    path: str | None = None
    equals: Any | UnsetType = UNSET
    changes_by: int | float | None = None
    after_reload: bool = False

    def __post_init__(self) -> None:
        kinds = [kind for kind in _COMPANIONS if self._has(kind)]
        if len(kinds) != 1:
            found = f"this one has {' and '.join(kinds)}" if kinds else "this one has none"
            raise ValueError(f"a check needs exactly one of {', '.join(_COMPANIONS)}; {found}")
        kind = kinds[0]
        if not all(each.strip() for each in self.order or [self.subject]):
            raise ValueError(f"`{kind}` is empty, so the check would say nothing")
        for name in dict.fromkeys(name for names in _COMPANIONS.values() for name in names):
            if self._has(name) and name not in _COMPANIONS[kind]:
                raise ValueError(f"`{name}` does not go with a `{kind}` check")
        if kind in _NEEDED and not any(map(self._has, _NEEDED[kind])):
            raise ValueError(f"a `{kind}` check needs {' or '.join(f'`{each}`' for each in _NEEDED[kind])}")
        if "equals" in _COMPANIONS[kind] and self._has("equals") == self._has("changes_by"):
            raise ValueError(f"a `{kind}` check needs either `equals` or `changes_by`")

    def _has(self, name: str) -> bool:
        return getattr(self, name) is not {"equals": UNSET, "any_case": False, "negated": False}.get(name)

    @property
    def kind(self) -> CheckKind:
        return next(kind for kind in _COMPANIONS if self._has(kind))

    @property
    def subject(self) -> str:
        """The text, label, URL, extension or script that the check is about."""
        subject: str = ", ".join(self.order) if self.order else getattr(self, self.kind)
        return subject

    @property
    def on_screen(self) -> bool:
        return self.kind not in ("state", "http", "script")
