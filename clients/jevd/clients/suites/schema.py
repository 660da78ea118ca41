"""The JSON Schema of a suite file, for editors. `python -m jevd.clients.suites.schema` prints it."""

import json
from typing import Any

import msgspec

from jevd.clients.suites.format import SuiteFile

_CHECK_FIELDS = {
    "text": "This text is shown.",
    "no_text": "This text is not shown.",
    "title": "The title equals this.",
    "url": "The URL contains this.",
    "screen": "The title or the main heading names this screen.",
    "control": "The label of a control, which must be in the state given.",
    "label": "A field, a caption or a column, which must show `value`.",
    "rows": "The name of a list or table, or * for any, which must have that many rows.",
    "order": "These texts are shown in this order.",
    "column": "The heading of a column, which must be `sorted`.",
    "showing": "A dialog, an error, a status message or a sign of work is shown.",
    "download": "A file of this name, with * for any text, was downloaded.",
    "state": "A Flutter app's service extension, whose reply must match.",
    "http": "A URL, or a /path on the target, whose JSON must match.",
    "script": "A JavaScript expression, whose value must match.",
    "row": "Look only in the row of this record.",
    "section": "Look only under this heading.",
    "count": "There are exactly this many.",
    "at_least": "There are this many or more.",
    "at_most": "There are this many or fewer.",
    "match": "How the text is compared. A `pattern` is a regular expression.",
    "any_case": "Capitals and small letters count alike.",
    "negated": "The opposite holds.",
    "contains": "The download has this text in it.",
    "headers": "Sent with an `http` check. They may hold secrets, as in `Bearer {token}`.",
    "path": "A JMESPath expression that picks from the JSON.",
    "equals": "The value that it must have.",
    "changes_by": "By how much the number must have changed.",
    "after_reload": "Reload first, to catch a change that was shown and not stored.",
}


def suite_schema() -> dict[str, Any]:
    _, types = msgspec.json.schema_components([SuiteFile], ref_template="#/definitions/{name}")
    types = _as_it_is_read(types)
    for field, description in _CHECK_FIELDS.items():
        types["Check"]["properties"][field]["description"] = description
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **types.pop("SuiteFile"),
        "title": "jevd suite",
        "anyOf": [{"required": [each]} for each in ("tests", "features", "groups", "include")],
        "patternProperties": {"^x-": {"description": "Ignored: a place for YAML anchors."}},
        "definitions": types,
    }


def _as_it_is_read(part: Any) -> Any:
    """An editor takes an unquoted `007` or `no` for a number or a boolean, where jevd reads the text."""
    if isinstance(part, list):
        return [_as_it_is_read(each) for each in part if each != {"type": "null"}]
    if not isinstance(part, dict):
        return part
    read = {key: _as_it_is_read(value) for key, value in part.items() if key != "default"}
    if read.get("type") == "string":
        read["type"] = ["string", "number", "boolean"]
    if len(read.get("anyOf", ())) == 1:
        read |= read.pop("anyOf")[0]
    return read


if __name__ == "__main__":
    print(json.dumps(suite_schema(), indent=2))
