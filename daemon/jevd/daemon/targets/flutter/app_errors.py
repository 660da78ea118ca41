"""From a `Flutter.Error` event to one line."""

from jevd.daemon.language.text import squeeze
from jevd.daemon.targets.flutter.vm import Json

_OWN_CALLS = ('service extension callback for "ext.flutter.marionette.', 'service extension callback for "ext.jevd.')


def message_of(error: Json) -> str | None:
    """None for a failure of one of jevd's own calls, which Flutter reports in the same way."""
    parts = [each for each in error.get("properties", []) if isinstance(each, dict)]
    if any(call in str(part.get("description")) for part in parts for call in _OWN_CALLS):
        return None
    summary = next((part.get("description") for part in parts if part.get("type") == "ErrorSummary"), None)
    # It is not shortened here: half of a secret would slip past the redactor.
    detail = summary or str(error.get("renderedErrorText", "")).strip().partition("\n")[0]
    return squeeze(f"{error.get('description', 'Exception')}: {detail}")
