import re
from pathlib import Path

import jsonschema
import msgspec
import pytest

from jevd.protocol import errors, methods, openrpc
from jevd.protocol.events import EVENT_TYPES
from tests.fixtures.history import finished, observed, queued
from tests.fixtures.wire import QUICK_RUN

DOCUMENT = openrpc.document()
SCHEMAS = DOCUMENT["components"]["schemas"]


def validator(schema):
    return jsonschema.Draft7Validator({"allOf": [schema], "components": DOCUMENT["components"]})


def test_the_committed_document_is_current():
    committed = (Path(__file__).parents[2] / "protocol/openrpc.json").read_text()
    is_current = committed == openrpc.document_text()
    assert is_current, "Run: python -m jevd.protocol.openrpc > protocol/openrpc.json"


def test_it_has_the_fields_that_openrpc_requires():
    assert re.fullmatch(r"1\.\d+\.\d+", DOCUMENT["openrpc"])
    assert {"title", "version"} <= DOCUMENT["info"].keys()
    assert [method["name"] for method in DOCUMENT["methods"]] == list(methods.METHODS)
    assert all(re.fullmatch(r"[\w.-]+", name) for name in SCHEMAS)
    for method in DOCUMENT["methods"]:
        assert all({"name", "schema"} <= each.keys() for each in [*method["params"], method["result"]])
        required = [each["required"] for each in method["params"]]
        assert required == sorted(required, reverse=True), f"{method['name']}: required parameters come first"


def test_each_schema_is_draft_7_and_each_reference_resolves():
    for schema in SCHEMAS.values():
        jsonschema.Draft7Validator.check_schema(schema)
    text = openrpc.document_text()
    assert set(re.findall(r'"\$ref": "(.*)"', text)) <= {f"#/components/schemas/{name}" for name in SCHEMAS}
    assert "prefixItems" not in text


def test_it_lists_each_error_and_event():
    assert {each["code"] for each in DOCUMENT["components"]["errors"].values()} == errors.RpcError.by_code.keys()
    assert len(SCHEMAS["Event"]["anyOf"]) == len(EVENT_TYPES)


@pytest.mark.parametrize(
    ("more", "is_valid"), [({}, True), ({"decider": "gpt"}, False), ({"goals": []}, False), ({"goal": "x"}, False)]
)
def test_a_schema_judges_a_request_as_the_daemon_does(more, is_valid):
    submit = next(method for method in DOCUMENT["methods"] if method["name"] == "run.submit")
    assert validator(submit["x-params"]).is_valid(QUICK_RUN | more) == is_valid


@pytest.mark.parametrize("make", [queued, observed, finished])
def test_events_fit_their_schema(make):
    event = msgspec.json.decode(msgspec.json.encode(make("r_1")))
    assert validator(SCHEMAS["Event"]).is_valid(event)
    assert not validator(SCHEMAS["Event"]).is_valid(event | {"seq": "first"})
