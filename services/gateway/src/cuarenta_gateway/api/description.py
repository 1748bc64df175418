"""The API as OpenAPI, and its WebSocket as AsyncAPI. `make specs` keeps both in docs/."""

import json
import re
from collections.abc import Sequence
from itertools import chain
from typing import Final, get_args

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from msgspec.json import schema_components
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from cuarenta_contracts.base import Json
from cuarenta_contracts.frames import ServerFrame, SpectatorFrame

from . import bodies
from .problems import Problem
from .responses import PASSED_ON, SCHEMAS

_CLIENT_FRAMES: Final = (bodies.FirstFrame, bodies.PlayFrame, bodies.PingFrame)
_SERVER_FRAMES: Final = get_args(ServerFrame)
_CHANNELS: Final[dict[str, dict[str, Sequence[type]]]] = {
    "stream": {"receive": _CLIENT_FRAMES, "send": _SERVER_FRAMES},
    "watch": {"receive": (bodies.WatchFrame, bodies.PingFrame), "send": get_args(SpectatorFrame)},
}
# No route's signature names these, so FastAPI doesn't find them.
_MODELS: Final[Sequence[type[BaseModel]]] = (
    Problem,
    bodies.WatchFrame,
    *_CLIENT_FRAMES,
)

_ABOUT: Final = """Play Cuarenta from any language. `POST /v1/guests` gives a token at once, to send
as `Authorization: Bearer <token>`. `POST /v1/matches` then starts a match.

Routes, fields and types are only ever added: pass over those you don't know. A match's WebSocket is
described at `/asyncapi.json`, and its frames are among the schemas here."""


class DescribedRoutes(FastAPI):
    def openapi(self) -> Json:
        if self.openapi_schema is None:
            self.openapi_schema = _openapi(self)
        return self.openapi_schema


def _openapi(routes: FastAPI) -> Json:
    document = get_openapi(title="Cuarenta", version="1", description=_ABOUT, routes=routes.routes)
    _, models = models_json_schema(
        [(model, "validation") for model in _MODELS], ref_template=SCHEMAS + "{model}"
    )
    _, structs = schema_components(
        [*PASSED_ON, *_SERVER_FRAMES, bodies.PartialRecord], ref_template=SCHEMAS + "{name}"
    )
    frames = {"ClientFrame": _one_of(_CLIENT_FRAMES), "ServerFrame": _one_of(_SERVER_FRAMES)}
    schemas = models["$defs"] | structs | frames | document["components"]["schemas"]
    for schema in schemas.values():
        # It is so by default. Said aloud, it lets any misspelt field pass TypeScript's check.
        if schema.get("additionalProperties") is not False:
            schema.pop("additionalProperties", None)
        for field in schema.get("properties", {}).values():
            _tell_default_in_words(field)
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


def _one_of(frames: Sequence[type]) -> Json:
    return {
        "description": "Told apart by their keys. Pass over a frame that you don't know.",
        "oneOf": [{"$ref": SCHEMAS + frame.__name__} for frame in frames],
    }


def _tell_default_in_words(field: Json) -> None:
    """Generators of clients take a field that has a `default` for one that is always there."""
    if (default := field.pop("default", None)) is not None:
        said = f"{field.get('description', '')} Default: {json.dumps(default)}"
        field["description"] = said.strip()


def asyncapi(openapi: Json) -> Json:
    """Its operations are the server's: it receives a client's frames, and sends its own."""
    names = {
        channel: [frame.__name__ for frames in by_action.values() for frame in frames]
        for channel, by_action in _CHANNELS.items()
    }
    schemas = _reached_from([*chain(*names.values())], openapi["components"]["schemas"])
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Cuarenta's WebSocket",
            "version": openapi["info"]["version"],
            "description": "`stream` is one seat at one match: send a FirstFrame first. `watch` is"
            " a spectator's: send a WatchFrame first. Frames are told apart by their keys: pass"
            " over any frame, event or field that you don't know.",
        },
        "defaultContentType": "application/json",
        "channels": {channel: _channel(channel, frames) for channel, frames in names.items()},
        "operations": {
            action if channel == "stream" else f"{action}_{channel}": {
                "action": action,
                "channel": {"$ref": f"#/channels/{channel}"},
                "messages": [
                    {"$ref": f"#/channels/{channel}/messages/{frame.__name__}"} for frame in frames
                ],
            }
            for channel, by_action in _CHANNELS.items()
            for action, frames in by_action.items()
        },
        "components": {"schemas": {name: _for_asyncapi(schemas[name]) for name in sorted(schemas)}},
    }


def _channel(name: str, frames: Sequence[str]) -> Json:
    return {
        "address": f"/v1/matches/{{id}}/{name}",
        "description": "It closes with 1000 when the match is over, with 1008 after a refusal for"
        " good, and with 1009 after a frame that is too large. After 1011 to 1013, connect again"
        " with the last `seq` seen.",
        "parameters": {"id": {"description": "The match's id"}},
        "messages": {
            frame: {"name": frame, "payload": {"$ref": SCHEMAS + frame}} for frame in frames
        },
        "bindings": {"ws": {"method": "GET"}},
    }


def _reached_from(names: Sequence[str], schemas: Json) -> Json:
    reached, due = {}, list(names)
    while due:
        if (name := due.pop()) not in reached:
            reached[name] = schemas[name]
            due += re.findall(rf'"{SCHEMAS}(.+?)"', json.dumps(schemas[name]))
    return reached


def _for_asyncapi(schema: Json) -> Json:
    """OpenAPI's `discriminator` means something else there, and each tag is a `const` anyway."""
    return {key: value for key, value in schema.items() if key != "discriminator"}
