"""Both clients have a method for each route of the OpenAPI file, and each works on a server."""

import json
import re
import shutil
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from cuarenta_client import Client
from scripts.clients.javascript import camel_case
from scripts.clients.routes import ROUTES
from tests.support.platform import Platform
from tests.support.platform_fixtures import UNLIMITED

from . import tour
from .node import PACKAGE, run

LIST_METHODS = """
import { Connection } from "cuarenta-client";

const names = [];
for (let each = Connection; each.prototype; each = Object.getPrototypeOf(each))
  names.push(...Object.getOwnPropertyNames(each.prototype));
console.log(JSON.stringify(names));
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """A seat can be handed to a rival at once."""
    env = UNLIMITED | {"CUARENTA_AWAY_SECONDS": 0.1}
    with Platform("embedded", tmp_path_factory.mktemp("tour"), env=env) as running:
        yield running.url


def not_called(requests):
    """The names of the routes that none of these, each a method and a path, was sent to."""
    return [
        route.name
        for route in ROUTES
        if not any(
            re.fullmatch(re.sub(r"{\w+}", "[^/]+", f"{route.method} {route.path}"), request)
            for request in requests
        )
    ]


def test_both_have_a_method_for_each_route_and_the_same_names(project):
    listed = run("node", "--input-type=module", "--eval", LIST_METHODS, cwd=project)
    javascript = set(json.loads(listed)) - {"constructor"}
    python = {camel_case(name) for name in dir(Client) if not name.startswith("_")}
    assert {camel_case(route.name) for route in ROUTES} - (javascript & python) == set()
    # Each has sockets in its language's own way, and Python keeps two earlier names.
    assert javascript - python == {"follow", "now"}
    assert python - javascript == {"table", "close", "startWith", "findStrangers"}


def test_the_readme_names_the_method_of_each_route():
    named = re.findall(r"`(\w+)", (PACKAGE / "README.md").read_text("utf-8"))
    assert {camel_case(route.name) for route in ROUTES} - set(named) == set()


async def test_the_python_methods_call_every_route(url):
    requests, tracing = set(), aiohttp.TraceConfig()

    async def note(_session, _context, request):
        if request.response.ok:
            requests.add(f"{request.method} {request.url.raw_path}")

    tracing.on_request_end.append(note)
    async with aiohttp.ClientSession(trace_configs=[tracing]) as session:
        for part in tour.PARTS:
            await part(partial(Client, url, session=session))
    assert not_called(requests) == [], "call these in tour.py"


def test_the_javascript_methods_call_every_route(url, project):
    shutil.copy(Path(__file__).with_name("tour.js"), project)
    requests = set(run("node", "tour.js", url, cwd=project).splitlines())
    assert not_called(requests) == [], "call these in tour.js"
