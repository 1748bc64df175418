"""What the pages share. The templates escape every value, so users' text stays text."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Final
from urllib.parse import urlencode

from fastapi import Depends, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from cuarenta_gateway.accounts.names import Names
from cuarenta_rivals.roster import ROSTER

from ...console import plain
from ..target import Target

RIVALS: Final = {rival.id: rival.name for rival in ROSTER}

_TEMPLATES: Final = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["when"] = lambda at: f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"
_TEMPLATES.filters["json"] = lambda value: plain(json.dumps(value, ensure_ascii=False))
_TEMPLATES.globals["rivals"] = RIVALS


async def _target(request: Request) -> Target:
    target: Target = request.app.state.target
    return target


Deployment = Annotated[Target, Depends(_target)]
Field = Annotated[str, Form()]


def render(request: Request, template: str, status: int = 200, **values: object) -> Response:
    page = _TEMPLATES.get_template(f"{template}.html")
    return HTMLResponse(page.render(root=request.app.state.root, **values), status)


def problem(request: Request, status: int, message: str) -> Response:
    return render(request, "problem", status, message=message[:1].upper() + message[1:])


def go_to(request: Request, path: str, **query: str) -> Response:
    """After a form, so that reloading the page repeats no change."""
    address = f"{request.app.state.root}{path}?{urlencode(query)}"
    return RedirectResponse(address.removesuffix("?"), 303)


async def usernames(target: Target, players: Iterable[str]) -> dict[str | None, str]:
    async with target.database("gateway") as database:
        return await Names(database).of(players, banned_too=True)
