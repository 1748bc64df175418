"""The JavaScript client's methods, and the table of routes from which `request` gets its types.

A method takes the path's values in order, then the body or the query as one object, and then the
call's options. The schemas' own types are openapi-typescript's work: see scripts/js-types.js.
"""

import json
import re
from collections.abc import Iterator

from .routes import (
    ENDS_THE_TOKEN,
    NOTICE,
    PATH_DEFAULTS,
    ROUTES,
    Field,
    Route,
    Schema,
    choices_of,
    name_of,
)

# connection.js has these, which take or give something handier than the route's own JSON.
BY_HAND = ("enter", "events", "join", "play", "rivals", "seat_rival", "settle_table")
PLAIN = {"integer": "number"}


def camel_case(name: str) -> str:
    return re.sub("_(.)", lambda letter: letter[1].upper(), name)


def type_of(schema: Schema | None) -> str:
    if schema is None:
        return "null"
    if name := name_of(schema):
        return f"api.{name}"
    if "anyOf" in schema:
        return " | ".join(map(type_of, schema["anyOf"]))
    if schema["type"] == "array":
        return f"({type_of(schema['items'])})[]"
    choices = " | ".join(map(json.dumps, choices_of(schema)))
    return choices or str(PLAIN.get(schema["type"], schema["type"]))


def query_type(fields: list[Field]) -> str:
    """A null is allowed, and left out, so that a page's `next` can be passed on as it is."""
    entries = (
        f"{field.name}: {type_of(field.schema)}"
        if field.required
        else f"{field.name}?: {type_of(field.schema).removesuffix(' | null')} | null"
        for field in fields
    )
    return f"{{{', '.join(entries)}}}"


def parameters_of(route: Route) -> Iterator[tuple[str, str, bool]]:
    """The source of each, its type, and whether it may be left out."""
    for field in route.parameters("path"):
        default = PATH_DEFAULTS.get(field.name)
        source = f'{field.name} = "{default}"' if default else field.name
        yield source, "Id" if field.name == "id" else type_of(field.schema), bool(default)
    if route.body:
        yield "body", f"api.{route.body}", not route.needs_a_body
    if query := route.parameters("query"):
        yield "query", query_type(query), not any(field.required for field in query)
    yield "options", "Patience" if route.method == "GET" else "CallOptions", True


def call_of(route: Route) -> str:
    path = re.sub(r"{(\w+)}", r"${segment(\1)}", route.path)
    path = f'"{path}"' if path == route.path else f"`{path}`"
    if route.parameters("query"):
        path = f"withQuery({path}, query)"
    body = "body" if route.body else "undefined"
    key = "keyOf(options)" if route.takes_a_key else "options?.key"
    if route.method == "GET":
        key = "undefined"
    return f'this.request("{route.method}", {path}, {body}, {key}, options)'


def method(route: Route) -> str:
    parameters, call = list(parameters_of(route)), call_of(route)
    doc = [route.doc]
    for source, kind, optional in parameters:
        name = source.split()[0]
        doc.append(f"@param {{{kind}}} {f'[{name}]' if optional else name}")
    doc.append(f"@returns {{Promise<{type_of(route.answer)}>}}")
    if route.gives_a_token:
        call += ".then((answer) => this.#takeToken(answer))"
    if route.name in ENDS_THE_TOKEN:
        call += ".then(() => this.#dropToken())"
    signature = f"{camel_case(route.name)}({', '.join(source for source, *_ in parameters)})"
    return "  /** {} */\n  {} {{\n    return {};\n  }}".format("\n   * ".join(doc), signature, call)


def methods() -> str:
    generated = "\n\n".join(method(route) for route in ROUTES if route.name not in BY_HAND)
    return f"""// {NOTICE}

import {{ segment, withQuery }} from "./paths.js";
import {{ keyOf, Transport }} from "./transport.js";

/** @import {{ Id }} from "./paths.js" */
/** @import {{ CallOptions, Patience }} from "../request.js" */
/** @import * as api from "../types/api.js" */

/** A method for each route. An answer that brings a token, or ends one, also sets `token`. */
export class Routes extends Transport {{
{generated}

  /** @template {{api.Token}} Answer @param {{Answer}} answer */
  #takeToken(answer) {{
    this.token = answer.token;
    return answer;
  }}

  #dropToken() {{
    this.token = null;
    return null;
  }}
}}
"""


def route_table() -> str:
    def row(route: Route) -> str:
        body = f"api.{route.body}" if route.body else "unknown"
        if route.body and not route.needs_a_body:
            body += " | null | undefined"
        answer = type_of(route.answer)
        return f'  "{route.method} {route.path}": {{ body: {body}; answer: {answer} }};'

    rows = "\n".join(map(row, ROUTES))
    imports = 'import type * as api from "./api.js";'
    return f"// {NOTICE}\n\n{imports}\n\nexport interface RouteTable {{\n{rows}\n}}\n"
