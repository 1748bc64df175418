"""The generated files are up to date, and the Python client's types equal the API's."""

from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import cuarenta_client
from cuarenta_contracts.views import Progress, View
from cuarenta_gateway.api.app import create_routes
from scripts.clients.files import FILES as CLIENTS_FILES
from scripts.python_types import FILES, source_of

SCHEMAS = create_routes().openapi()["components"]["schemas"]
PLAIN = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def shape_of_type(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        fields = get_type_hints(kind).items()
        return frozenset(
            (name, name in kind.__required_keys__, shape_of_type(each)) for name, each in fields
        )
    if origin is Literal:
        return "one of", frozenset(parts)
    if origin in (Union, UnionType):
        return "any of", frozenset(map(shape_of_type, parts))
    if origin in (list, dict):
        return origin, shape_of_type(parts[-1])
    return PLAIN[kind]


def shape_of_schema(schema):
    if "$ref" in schema:
        return shape_of_schema(SCHEMAS[schema["$ref"].rpartition("/")[2]])
    if "properties" in schema:
        fields, required = schema["properties"].items(), schema["required"]
        return frozenset((name, name in required, shape_of_schema(each)) for name, each in fields)
    if "enum" in schema or "const" in schema:
        return "one of", frozenset(schema.get("enum") or [schema["const"]])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return "any of", frozenset(map(shape_of_schema, options))
    if schema["type"] == "array":
        return list, shape_of_schema(schema["items"])
    if schema["type"] == "object":
        return dict, shape_of_schema(schema["additionalProperties"])
    return schema["type"]


@pytest.mark.parametrize("name", ["Event", "Play", "Rival", "View"])
def test_a_type_has_the_fields_and_the_values_that_the_api_has(name):
    assert shape_of_type(getattr(cuarenta_client, name)) == shape_of_schema(SCHEMAS[name])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_generated_file_is_what_the_definitions_give(path):
    assert path.read_text(encoding="utf-8") == source_of(path), "run `make specs`"


@pytest.mark.parametrize("path", CLIENTS_FILES, ids=lambda path: path.name)
def test_a_clients_generated_file_is_what_the_openapi_file_gives(path):
    assert path.read_text(encoding="utf-8") == CLIENTS_FILES[path](), "run `make specs`"


def test_what_a_gateway_decodes_of_a_view_is_in_the_view():
    assert get_type_hints(Progress).items() <= get_type_hints(View).items()
