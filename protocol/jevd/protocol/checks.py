"""A check: one statement about the app, which code evaluates."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

CheckKind = Literal["text", "no_text", "title", "url", "control", "state", "http", "script"]

_COMPANIONS: dict[CheckKind, tuple[str, ...]] = {
    "text": (),
    "no_text": (),
    "title": (),
    "url": (),
    "control": ("value", "checked", "enabled", "row"),
    "state": ("path", "equals", "changes_by"),
    "http": ("path", "equals", "changes_by"),
    "script": ("path", "equals", "changes_by"),
}


class Check(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Exactly one of text, no_text, title, url, control, state, http and script, with the fields that go with it."""

    text: str | None = None
    no_text: str | None = None
    title: str | None = None
    url: str | None = None
    control: str | None = None
    state: str | None = None
    http: str | None = None
    script: str | None = None
    row: str | None = None
    value: str | None = None
    checked: bool | None = None
    enabled: bool | None = None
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
        if not self.subject.strip():
            raise ValueError(f"`{kind}` is empty, so the check would say nothing")
        for name in (*_COMPANIONS["control"], *_COMPANIONS["state"]):
            if self._has(name) and name not in _COMPANIONS[kind]:
                raise ValueError(f"`{name}` does not go with a `{kind}` check")
        if "equals" in _COMPANIONS[kind] and self._has("equals") == self._has("changes_by"):
            raise ValueError(f"a `{kind}` check needs either `equals` or `changes_by`")

    def _has(self, name: str) -> bool:
        return getattr(self, name) is not (UNSET if name == "equals" else None)

    @property
    def kind(self) -> CheckKind:
        return next(kind for kind in _COMPANIONS if self._has(kind))

    @property
    def subject(self) -> str:
        """The text, label, URL, extension or script that the check is about."""
        subject: str = getattr(self, self.kind)
        return subject

    @property
    def on_screen(self) -> bool:
        return self.kind not in ("state", "http", "script")
