"""What routes take from a request, each checked in one place."""

import re
from typing import Annotated, Final, TypeAlias

from fastapi import Depends, Header, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from cuarenta_contracts.base import Json, RefusedError

from ..accounts.sessions import Session, unauthorized
from ..parts import Gateway
from ..rates import network_of

_BEARER: Final = HTTPBearer(auto_error=False)
_ID: Final = re.compile(r"[a-z0-9_-]{1,64}")


def not_found(what: str = "match") -> RefusedError:
    return RefusedError("not_found", f"There is no such {what}.")


def clean_id(text: str, what: str = "match") -> str:
    if not _ID.fullmatch(id := text.strip().lower()):
        raise not_found(what)
    return id


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


Parts: TypeAlias = Annotated[Gateway, Depends(_gateway)]
_Bearer: TypeAlias = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


async def _caller(gateway: Parts, bearer: _Bearer) -> Session:
    if bearer is None:
        raise unauthorized()
    return await gateway.sessions.authenticate(bearer.credentials)


async def _visitor(gateway: Parts, bearer: _Bearer) -> Session | None:
    try:
        return await _caller(gateway, bearer)
    except RefusedError:
        return None


async def _address(request: Request) -> str:
    return network_of(request.client.host if request.client else "")


async def _match_id(id: Annotated[str, Path()]) -> str:
    return clean_id(id)


async def _key(
    idempotency_key: Annotated[str, Header(alias="Idempotency-Key", max_length=255)] = "",
) -> str | None:
    return idempotency_key.strip() or None


Caller: TypeAlias = Annotated[Session, Depends(_caller)]
Visitor: TypeAlias = Annotated[Session | None, Depends(_visitor)]
Address: TypeAlias = Annotated[str, Depends(_address)]
MatchId: TypeAlias = Annotated[str, Depends(_match_id)]
Key: TypeAlias = Annotated[str | None, Depends(_key)]
Limit: TypeAlias = Annotated[int, Query(ge=1, le=100)]
Cursor: TypeAlias = Annotated[str, Query(max_length=200, description="The last page's `next`")]

TOKEN_OPTIONAL: Final[Json] = {"security": [{}]}
