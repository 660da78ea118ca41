"""The OpenRPC document, made from the types. `python -m jevd.protocol.openrpc` prints it."""

from typing import Any

import msgspec

from jevd.protocol import PROTOCOL, VERSION
from jevd.protocol.errors import RpcError
from jevd.protocol.events import AnyEvent
from jevd.protocol.methods import METHODS, Method


def document() -> dict[str, Any]:
    methods = list(METHODS.values())
    types = [*(method.result for method in methods), *(method.params for method in methods), AnyEvent]
    schemas, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    components["Event"] = {"title": "Event", "anyOf": schemas[-1]["anyOf"]}
    return {
        "openrpc": "1.3.2",
        "info": {"title": "jevd", "version": VERSION, "x-protocol": PROTOCOL},
        "methods": [_method(method, result, components) for method, result in zip(methods, schemas, strict=False)],
        "x-notifications": [{"name": "event", "params": {"$ref": "#/components/schemas/Event"}}],
        "components": {
            "schemas": components,
            "errors": {
                kind.__name__: {"code": code, "message": kind.__doc__} for code, kind in RpcError.by_code.items()
            },
        },
    }


def _method(method: Method[Any, Any], result: dict[str, Any], components: dict[str, Any]) -> dict[str, Any]:
    params = components[method.params.__name__]
    required_first = sorted(params["properties"].items(), key=lambda each: each[0] not in params["required"])
    return {
        "name": method.name,
        "summary": method.summary,
        "paramStructure": "by-name",
        "params": [
            {"name": name, "required": name in params["required"], "schema": schema} for name, schema in required_first
        ],
        "result": {"name": "result", "schema": result},
        "x-params": {"$ref": f"#/components/schemas/{method.params.__name__}"},
    }


def document_text() -> str:
    return msgspec.json.format(msgspec.json.encode(document()), indent=2).decode() + "\n"


if __name__ == "__main__":
    print(document_text(), end="")
