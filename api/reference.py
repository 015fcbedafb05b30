"""The OpenAPI schema, and the same rearranged for the reference page."""

from functools import cache
from typing import Any

from django.utils.module_loading import import_string
from drf_spectacular.settings import spectacular_settings

from api.fields import MAX_ID

Node = dict[str, Any]

PROBLEM = {
    "description": "400: a field is wrong. 401, 403, 404: not yours to see. 411: no Content-Length. "
    "413: too large. 422: refused, with the reason in `detail`. 429: too many requests.",
    "content": {"application/json": {"schema": {"type": "object"}}},
}


@cache
def openapi_schema() -> Node:
    import_string("api.tokens.BearerScheme")  # importing it registers it
    schema = spectacular_settings.DEFAULT_GENERATOR_CLASS().get_schema(public=True)
    for operations in schema["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = PROBLEM
    return schema


def operations() -> list[Node]:
    return [
        {
            "method": method.upper(),
            "path": path,
            "description": operation.get("description", ""),
            "parameters": [one["name"] for one in operation.get("parameters", []) if one["in"] != "path"],
            "sends": _body_shape(operation.get("requestBody", {})),
            "answers": [
                (code, _body_shape(reply)) for code, reply in operation["responses"].items() if code < "4"
            ],
        }
        for path, methods in openapi_schema()["paths"].items()
        for method, operation in methods.items()
    ]


def shapes() -> list[tuple[str, list[Node]]]:
    return [
        (name, [_field(key, field, shape) for key, field in shape["properties"].items()])
        for name, shape in openapi_schema()["components"]["schemas"].items()
        if "properties" in shape
    ]


def _body_shape(body: Node) -> str:
    return next((_type_of(content["schema"]) for content in body.get("content", {}).values()), "")


def _field(name: str, field: Node, shape: Node) -> Node:
    is_optional = name not in shape.get("required", [])
    notes = [field.get("description", ""), _limits_of(field), "Read only." * field.get("readOnly", False)]
    return {"name": name, "type": _type_of(field), "is_optional": is_optional, "note": " ".join(notes)}


def _limits_of(field: Node) -> str:
    for least, most, unit in (
        ("minLength", "maxLength", " characters"),
        ("minItems", "maxItems", " items"),
        ("minimum", "maximum", ""),
    ):
        if field.get(most, MAX_ID) < MAX_ID:
            return (
                f"{field[least]:,} to {field[most]:,}{unit}."
                if least in field
                else f"Up to {field[most]:,}{unit}."
            )
    return ""


def _type_of(node: Node) -> str:
    if "allOf" in node:
        return _type_of(node["allOf"][0])
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        return " | ".join(openapi_schema()["components"]["schemas"][name].get("enum", [name]))
    if node.get("type") == "array":
        return f"list of {_type_of(node['items'])}"
    return node.get("format", node.get("type", "")) + " or null" * node.get("nullable", False)
