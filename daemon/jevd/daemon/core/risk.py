"""How much an option risks: its tier, and whether it is ruled out."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import urlsplit

from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.words import squeeze, words
from jevd.protocol.literals import Operation, Tier
from jevd.protocol.requests import Risk
from jevd.protocol.screen import Control

_TIER_OF_OPERATION: dict[Operation, Tier] = {
    "scroll": "scroll",
    "search": "scroll",
    "hover": "scroll",
    "wait": "scroll",
    "fill": "fill",
    "select": "fill",
    "toggle": "fill",
    "upload": "fill",
    "back": "tap",
    "finish": "finish",
    "give_up": "finish",
}


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{phrases})\b")


# These commit wherever they stand, even on a link.
_DESTRUCTIVE = _any_of(
    "delete|remove|destroy|erase|discard|purge|wipe|revoke|deactivate|unsubscribe|terminate|pay|buy|purchase|"
    r"place (?:\w+ )?order|cancel (?:\w+ )?(?:order|subscription|booking|account|plan)|close (?:\w+ )?account"
)
# These commit on a button; on a link they mostly lead to a form.
_COMMITTING = _any_of(
    "save|submit|send|confirm|publish|post|apply|create|update|rename|book|reserve|transfer|approve|reject|accept|"
    "agree|allow|archive|subscribe|register|sign up|invite|claim|stop|empty|clear|reset|refund|donate|redeem|"
    r"checkout|check out|order now|complete|finish|add (?:\w+ ){0,4}to|add$"
)
_ALTERING = _any_of("change|set|add|join|enable|disable")
_UNDOABLE = _any_of("sign in|log in|login|signin|log on|search|find|filter|filters|look up")
_DECLINING = _any_of("cancel|close|dismiss|no|not now|back|keep|later|never mind|skip")
_SEARCH_FIELD = _any_of("search|find|filter|query")


def tier_of(option: Option, screen: Screen, risk: Risk) -> Tier:
    """From the user's patterns, the wording and the structure. A model's opinion is added by the gate."""
    control = option.control
    plain = _TIER_OF_OPERATION.get(option.operation)
    if control is None or plain == "scroll":
        return plain or "tap"
    if any(_matches(risk.submit, each) for each in _worked_controls(option, screen)):
        return "submit"
    if plain is not None:
        return plain
    if option.operation == "swipe":
        return "submit"  # a swipe on a row usually dismisses it
    if option.operation == "enter":
        button = _default_button(control, screen)
        commits = (
            _commits(button, screen) if button else not _is_sign_in_or_search(screen.form_of(control) or [control])
        )
    else:
        commits = _commits(control, screen)
    return "submit" if commits else "tap"


def is_never(option: Option, screen: Screen, risk: Risk) -> bool:
    if not risk.never:
        return False
    if option.operation == "select" and any(_pattern(each).search(option.text or "") for each in risk.never):
        return True
    return any(_matches(risk.never, control) for control in _worked_controls(option, screen))


def origin_of(url: str) -> str | None:
    """`scheme://host:port` in one spelling, or None for a URL that is not on the web."""
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    return f"{parts.scheme}://{f'[{parts.hostname}]' if ':' in parts.hostname else parts.hostname}:{port}"


def _worked_controls(option: Option, screen: Screen) -> list[Control]:
    """Enter in a field also presses the form's first submit button."""
    if option.control is None:
        return []
    button = _default_button(option.control, screen) if option.operation == "enter" else None
    return [option.control, button] if button else [option.control]


def _default_button(field: Control, screen: Screen) -> Control | None:
    return next((each for each in screen.form_of(field) if each.submits), None)


def _commits(control: Control, screen: Screen) -> bool:
    if control.role in ("textfield", "dropdown", "tab", "option"):
        return False
    wording = " ".join(words(name_of(control)))
    if _DESTRUCTIVE.search(wording):
        return True
    if control.role == "link" and control.zone != "dialog":
        return False
    if _UNDOABLE.search(wording):
        return bool(_COMMITTING.search(re.sub(r"\b(?:apply|clear|reset|submit)\b", "", wording)))
    if control.submits and _is_sign_in_or_search(screen.form_of(control)):
        return wording != "submit" and bool(_COMMITTING.search(wording) or _ALTERING.search(wording))
    if control.zone == "dialog":
        return not _DECLINING.match(wording)
    return control.submits or bool(_COMMITTING.search(wording)) or _ends_form(control, screen)


def _ends_form(control: Control, screen: Screen) -> bool:
    """A form with no submit button of its own, as in Flutter, is sent by the buttons after its last field."""
    form = screen.form_of(control)
    if control.role != "button" or not form or any(each.submits for each in form) or _is_sign_in_or_search(form):
        return False
    fields = [place for place, each in enumerate(form) if each.value is not None or each.checked is not None]
    return bool(fields) and form.index(control) > fields[-1] and not _DECLINING.match(" ".join(words(control.label)))


def _is_sign_in_or_search(form: list[Control]) -> bool:
    fields = [each for each in form if each.role == "textfield"]
    if len(fields) == 2 and [each.secret for each in fields] == [False, True]:
        return True
    return len(fields) == 1 and (
        "search" in (fields[0].input_type, fields[0].zone) or bool(_SEARCH_FIELD.search(name_of(fields[0]).casefold()))
    )


def _matches(patterns: Iterable[str], control: Control) -> bool:
    names = [squeeze(name) for name in (control.label, control.key, control.hint) if name]
    return any(_pattern(pattern).search(name) for pattern in patterns for name in names)


@lru_cache(maxsize=1024)
def _pattern(pattern: str) -> re.Pattern[str]:
    """Its words in their order, anywhere in the name, so that a label which gains a word stays under the rule."""

    def word(text: str) -> str:
        # An atomic group for each gap keeps matching linear, however many there are.
        first, *rest = map(re.escape, text.split("*"))
        if not rest:
            return rf"(?>.*?(?<![a-z0-9]){first}(?![a-z0-9]))"
        start = rf"(?>.*?(?<![a-z0-9]){first})" if first else ""
        return start + "".join(f"(?>.*?{part})" for part in rest if part)

    return re.compile("^" + "".join(map(word, pattern.split())), re.IGNORECASE | re.DOTALL)
