"""What an action is bound to, in the form that the page script checks."""

import base64
import functools
import mimetypes

from jevd.daemon.core.screen import name_of
from jevd.daemon.targets.browser.cdp import Json
from jevd.daemon.targets.target import Action
from jevd.protocol.screen import Control

_OFFICE, _OPEN_DOCUMENT = "application/vnd.openxmlformats-officedocument", "application/vnd.oasis.opendocument"
_MORE_MEDIA_TYPES = {
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".odt": f"{_OPEN_DOCUMENT}.text",
    ".ods": f"{_OPEN_DOCUMENT}.spreadsheet",
    ".odp": f"{_OPEN_DOCUMENT}.presentation",
    ".epub": "application/epub+zip",
    ".rtf": "application/rtf",
    ".7z": "application/x-7z-compressed",
    ".rar": "application/vnd.rar",
    ".apk": "application/vnd.android.package-archive",
    ".md": "text/markdown",
    ".ics": "text/calendar",
    ".js": "text/javascript",
    ".webp": "image/webp",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".ogg": "audio/ogg",
    ".mkv": "video/x-matroska",
}


def mark_of(id_: str) -> str:
    """The part of an id that names its document."""
    return id_.partition(".")[0]


def binding_of(action: Action, control: Control) -> Json:
    others = [each for each in action.screen.controls if each.id != control.id]
    alike = [each for each in others if each.label == control.label and each.role == control.role]
    fields = list(action.fields)
    ambiguous = any((each.row, each.href) == (control.row, control.href) for each in alike)
    if ambiguous:
        # Rows that read alike can differ only in what their fields hold.
        fields += [each for each in action.screen.controls if each.value is not None]
    return {
        "id": control.id,
        "role": control.role,
        "label": control.label,
        "key": control.key,
        "href": control.href,
        "checked": control.checked,
        "row": control.row,
        "section": (control.section or "") if ambiguous else None,
        "namesakes": [each.row for each in alike],
        "fields": [
            {"id": each.id, "name": name_of(each), "value": each.value, "checked": each.checked}
            for each in fields
            if mark_of(each.id) == mark_of(control.id)
        ],
    }


@functools.cache
def _media_types() -> mimetypes.MimeTypes:
    """Python's own table and a few more. Each system's differs: with Excel installed, a .csv is a spreadsheet."""
    types = mimetypes.MimeTypes()
    for ending, kind in _MORE_MEDIA_TYPES.items():
        types.add_type(kind, ending)
    return types


def file_of(action: Action) -> Json:
    assert action.file is not None
    kind = _media_types().guess_type(action.file.name)[0] or "application/octet-stream"
    return {"name": action.file.name, "type": kind, "content": base64.b64encode(action.file.content).decode()}
