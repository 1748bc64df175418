"""The Python client's methods, and the types of their answers.

A method takes the path's values, then the required fields of the body and the query, and then the
other fields by keyword.
"""

import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator

from .routes import (
    ENDS_THE_TOKEN,
    NOTICE,
    PATH_DEFAULTS,
    ROOT,
    ROUTES,
    SCHEMAS,
    Field,
    Route,
    Schema,
    choices_of,
    fields_of,
    name_of,
)

# client.py has these, which take or give something handier than the route's own JSON.
BY_HAND = ("enter", "events", "join", "play", "replay_record", "rivals", "sign_up", "view")
PLAIN = {"integer": "int", "number": "float", "string": "str", "boolean": "bool", "null": "None"}
# Several schemas describe a play. With one type, one of a view's `legal` can be passed anywhere.
SAME_AS = {"CardPlay": "Play", "LegalPlay": "Play"}
IN_EVENTS_PY = "Event"


def type_of(schema: Schema | None, prefix: str = "") -> str:
    """`prefix` goes before the name of each schema that it refers to."""
    if schema is None:
        return "None"
    if name := name_of(schema):
        return prefix + SAME_AS.get(name, name)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(type_of(each, prefix) for each in options)
    if choices := choices_of(schema):
        return f"Literal{choices}"
    if schema["type"] == "array":
        return f"list[{type_of(schema.get('items') or schema['prefixItems'][0], prefix)}]"
    if schema["type"] == "object":
        values = schema["additionalProperties"]
        return f"dict[str, {'Any' if values is True else type_of(values, prefix)}]"
    return PLAIN[schema["type"]]


def docstring(text: str) -> str:
    lines = textwrap.wrap(" ".join(text.split("\n\n")[0].split()), 86)
    return '"""' + "\n".join(lines) + ("\n" if len(lines) > 1 else "") + '"""'


def references(part: object) -> Iterator[str]:
    """The name of each schema that this part of the OpenAPI file refers to."""
    if isinstance(part, dict):
        if name := name_of(part):
            yield SAME_AS.get(name, name)
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from references(each)


def definition(name: str) -> str:
    schema = SCHEMAS[name]
    if "properties" not in schema:
        return f"{name}: TypeAlias = {type_of(schema)}"
    hints = {
        field.name: type_of(field.schema)
        if field.required
        else f"NotRequired[{type_of(field.schema)}]"
        for field in fields_of(name)
    }
    if any(map(keyword.iskeyword, hints)):  # A class can't have a field called `in`.
        entries = ", ".join(f"{field!r}: {hint}" for field, hint in hints.items())
        return f"{name} = TypedDict({name!r}, {{{entries}}})"
    lines = [docstring(schema["description"])] if "description" in schema else []
    lines += [f"{field}: {hint}" for field, hint in hints.items()]
    return block(f"class {name}(TypedDict)", lines)


def answers() -> str:
    definitions = {IN_EVENTS_PY: f"from .events import {IN_EVENTS_PY}"}

    def define(part: object) -> None:
        """Each type comes after those that it is made of."""
        for name in references(part):
            if name not in definitions:
                define(SCHEMAS[name])
                definitions[name] = definition(name)

    for route in ROUTES:
        define([route.answer, [field.schema for field in route.body_fields]])
    define({"$ref": "PartialRecord"})  # The one body that is passed whole.
    return module(
        "The API's JSON, typed. A newer server may add keys.",
        "from typing import Any, Literal, NotRequired, TypeAlias, TypedDict",
        *definitions.values(),
    )


def argument_name(route: Route, name: str) -> str:
    if name == "id" and route.path.startswith("/v1/matches/"):
        return "match_id"
    return f"{name}_" if keyword.iskeyword(name) else name


def signature(route: Route, fields: list[Field]) -> str:
    positional, named = ["self"], []
    for field in [*route.parameters("path"), *fields]:
        source = f"{argument_name(route, field.name)}: {type_of(field.schema, 'api.')}"
        if not field.required:
            named.append(f"{source.removesuffix(' | None')} | None = None")
        elif field.name in PATH_DEFAULTS:
            positional.append(f"{source} = {PATH_DEFAULTS[field.name]!r}")
        else:
            positional.append(source)
    parameters = ", ".join([*positional, *(["*", *named] if named else [])])
    return f"async def {route.name}({parameters}) -> {type_of(route.answer, 'api.')}"


def json_of(route: Route, fields: list[Field]) -> str:
    """A required field is sent even if it is None, as a settlement's `winner` may be."""
    required = [f"{f.name!r}: {argument_name(route, f.name)}" for f in fields if f.required]
    optional = ", ".join(f"{f.name}={f.name}" for f in fields if not f.required)
    if not required:
        return f"given({optional})"
    return "{" + ", ".join([*required, *([f"**given({optional})"] if optional else [])]) + "}"


def method(route: Route) -> str:
    body, query = route.body_fields, route.parameters("query")
    path = re.sub(r"{(\w+)}", lambda at: f"{{segment({argument_name(route, at[1])})}}", route.path)
    path = repr(path) if path == route.path else f"f{path!r}"
    if query:
        path = f"with_query({path}, {json_of(route, query)})"
    arguments = ", ".join([repr(route.method), path, *([json_of(route, body)] if body else [])])
    answer, call = type_of(route.answer, "api."), f"await self.request({arguments})"
    if answer == "None":
        lines = [call, *(["self.token = None"] if route.name in ENDS_THE_TOKEN else [])]
    elif answer == "str":
        lines = [f"return await self._download({path})"]
    elif route.gives_a_token:
        lines = [f"answer = cast({answer!r}, {call})", "self.token = answer['token']"]
        lines.append("return answer")
    else:
        lines = [f"return cast({answer!r}, {call})"]
    return block(signature(route, [*body, *query]), [docstring(route.doc), *lines])


def methods() -> str:
    doc = docstring("An answer that brings a token, or ends one, also sets `token`.")
    generated = [method(route) for route in ROUTES if route.name not in BY_HAND]
    return module(
        "A method for each route.",
        "from typing import Literal, cast",
        "from . import answers as api\n"
        "from .paths import given, segment, with_query\n"
        "from .transport import Transport",
        block("class Routes(Transport)", [doc, *generated]),
    )


def block(head: str, lines: list[str]) -> str:
    return f"{head}:\n" + textwrap.indent("\n".join(lines), "    ")


def module(doc: str, *parts: str) -> str:
    """Formatted as the project's other source is."""
    source = "\n\n".join([f"# {NOTICE}", docstring(doc), *parts])
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "generated.py"]
    return subprocess.check_output(ruff, input=source, encoding="utf-8", cwd=ROOT)
