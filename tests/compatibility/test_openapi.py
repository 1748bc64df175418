"""The API only grows. `samples/openapi.json` is the description that clients may rely on."""

import json
from pathlib import Path

import pytest

from cuarenta_gateway.api.app import create_routes
from cuarenta_gateway.api.description import asyncapi

PROMISED = Path(__file__).with_name("samples") / "openapi.json"
DOCS = Path(__file__).parents[2] / "docs"
LOWER, UPPER = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")
# A client meets these only at a quito table, where it sits only if it names that ruleset.
ASKED_FOR = {"dos_por_dar", "from_30"}


def breaks(old, new):
    """Each way in which a client written against `old` could fail against `new`."""
    for frames, sent in (("ClientFrame", True), ("ServerFrame", False)):
        if frames in old["components"]["schemas"]:
            pair = (inlined({"$ref": frames}, description) for description in (old, new))
            yield from narrowed(*pair, frames, sent)
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            place = f"{method} {path}"
            if (now := new["paths"].get(path, {}).get(method)) is None:
                yield f"{place}: gone"
                continue
            if is_open(before) and not is_open(now):
                yield f"{place}: needs a token"
            yield from narrowed(request_of(before, old), request_of(now, new), place, sent=True)
            for status, answer in before["responses"].items():
                if status not in now["responses"]:
                    yield f"{place}: no {status}"
                else:
                    pair = body_of(answer, old), body_of(now["responses"][status], new)
                    yield from narrowed(*pair, f"{place} {status}", sent=False)


def is_open(operation):
    return {} in operation.get("security", [{}])


def request_of(operation, description):
    """Its parameters and its body, as one object."""
    parts = {each["name"]: each for each in operation.get("parameters", [])}
    properties = {name: inlined(each["schema"], description) for name, each in parts.items()}
    if body := operation.get("requestBody"):
        parts["body"], properties["body"] = body, body_of(body, description)
    required = [name for name, each in parts.items() if each.get("required")]
    return {"properties": properties, "required": required}


def body_of(message, description):
    contents = list(message.get("content", {}).values())
    return inlined(contents[0]["schema"], description) if contents else {}


def inlined(schema, description):
    if isinstance(schema, list):
        return [inlined(each, description) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        schema = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return {key: inlined(value, description) for key, value in schema.items()}


def narrowed(old, new, place, sent):
    """All that a client `sent` must still be accepted; all that it gets must be as it expects."""
    if "oneOf" in new:
        # Clients pass over a kind that they don't know, so a union may gain some.
        kinds = {each["title"]: each for each in new["oneOf"]}
        for before in old.get("oneOf", []):
            if before["title"] not in kinds:
                yield f"{place}: no {before['title']}"
            else:
                yield from narrowed(before, kinds[before["title"]], place, sent)
        return
    given, taken = (old, new) if sent else (new, old)
    takers = {each.get("type"): each for each in taken.get("anyOf", [taken])}
    for giver in given.get("anyOf", [given]):
        if (taker := takers.get(giver.get("type"), takers.get(None))) is None:
            yield f"{place}: type"
            continue
        before, now = (giver, taker) if sent else (taker, giver)
        if "enum" in taker and not set(giver.get("enum", [None])) <= {*taker["enum"], *ASKED_FOR}:
            yield f"{place}: values"
        for bound in (*LOWER, *UPPER):
            sign = 1 if bound in UPPER else -1
            if (
                bound in taker
                and sign * giver.get(bound, sign * float("inf")) > sign * taker[bound]
            ):
                yield f"{place}: {bound}"
        for name in set(taker.get("required", [])) - set(giver.get("required", [])):
            yield f"{place}.{name}: required"
        for name, schema in before.get("properties", {}).items():
            if name not in now.get("properties", {}):
                yield f"{place}.{name}: gone"
            else:
                yield from narrowed(schema, now["properties"][name], f"{place}.{name}", sent)
        if "items" in before:
            yield from narrowed(before["items"], now.get("items", {}), f"{place}[]", sent)


def test_the_published_files_are_what_the_code_gives():
    routes = create_routes().openapi()
    for name, described in {"openapi": routes, "asyncapi-socket": asyncapi(routes)}.items():
        assert json.loads((DOCS / f"{name}.json").read_bytes()) == described, "run `make specs`"


def test_nothing_promised_is_broken():
    assert list(breaks(json.loads(PROMISED.read_bytes()), create_routes().openapi())) == []


@pytest.mark.parametrize(
    ("where", "value", "complaint"),
    [
        (("paths", "/v1/guests"), {}, "post /v1/guests: gone"),
        (("paths", "/v1/rivals", "get", "security"), [{"HTTPBearer": []}], "needs a token"),
        (("View", "properties", "seq", "type"), "string", "200.seq: type"),
        (("View", "properties", "status", "enum"), ["playing", "paused"], "200.status: values"),
        (("View", "required"), [], "200.hand: required"),
        (("Token", "properties"), {}, "201.token: gone"),
        (("NewMatch", "required"), ["cut"], "body.cut: required"),
        (("Cut", "properties", "text", "maxLength"), 10, "body.text: maxLength"),
        (("AwardEvent", "properties"), {}, "events[].score: gone"),
        (("Fact", "oneOf"), [], "facts[]: no WinsFact"),
        (("FirstFrame", "required"), ["token", "after"], "ClientFrame.after: required"),
        (("View", "properties", "new"), {"type": "string"}, None),
        (("Cut", "properties", "text", "maxLength"), 1000, None),
    ],
)
def test_a_break_is_noticed_and_an_addition_is_not(where, value, complaint):
    old, new = (json.loads(PROMISED.read_bytes()) for _ in range(2))
    part = new if where[0] == "paths" else new["components"]["schemas"]
    for key in where[:-1]:
        part = part[key]
    part[where[-1]] = value
    found = list(breaks(old, new))
    assert any(complaint in each for each in found) if complaint else found == []
