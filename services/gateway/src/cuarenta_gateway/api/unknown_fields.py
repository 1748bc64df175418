"""A request that changes something is refused if it holds anything that its route doesn't read.

The models in `bodies.py` refuse their own unknown fields. This covers the query, and a body sent
to a route that takes none. A GET's query is left alone, since links gain parameters on their way.
"""

import json
from contextlib import suppress

from fastapi import Request
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.requests import HTTPConnection
from fastapi.routing import APIRoute

from .problems import unknown_field


async def refuse_unknown_fields(request: HTTPConnection) -> None:
    if not isinstance(request, Request) or request.method in ("GET", "HEAD"):
        return
    route: APIRoute = request.scope["route"]
    for name in request.query_params:
        if name not in _query_parameters_of(route):
            raise unknown_field(name, "the query")
    takes_body = route.body_field is not None or "requestBody" in (route.openapi_extra or {})
    if not takes_body and (fields := _fields_in(await request.body())):
        raise unknown_field(fields[0], "the body")


def _query_parameters_of(route: APIRoute) -> list[str]:
    parameters = get_flat_params(route.dependant)
    return [each.alias for each in parameters if isinstance(each.field_info, Query)]


def _fields_in(body: bytes) -> list[str]:
    with suppress(ValueError):
        if isinstance(content := json.loads(body), dict):
            return [*content]
    return []
