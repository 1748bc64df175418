"""What routes take from a request, each checked in one place."""

import re
from typing import Annotated, Final, TypeAlias

from fastapi import Depends, Header, Path, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from cuarenta_contracts.base import Json, RefusedError

from ..accounts.sessions import Session, unauthorized
from ..parts import Gateway
from ..rates import address_of
from .bodies import LARGEST_SEQ

_ID: Final = re.compile(r"[a-z0-9_-]{1,64}")


def not_found(what: str = "match") -> RefusedError:
    return RefusedError("not_found", f"There is no such {what}.")


def clean_id(text: str, what: str = "match") -> str:
    if not _ID.fullmatch(id := text.strip().lower()):
        raise not_found(what)
    return id


async def _gateway(connection: HTTPConnection) -> Gateway:
    gateway: Gateway = connection.app.state.gateway
    return gateway


Parts: TypeAlias = Annotated[Gateway, Depends(_gateway)]


class _Token(HTTPBearer):
    """It finds the session too, since each further dependency would slow every request."""

    def __init__(self, required: bool) -> None:
        super().__init__(scheme_name="HTTPBearer", auto_error=False)
        self._required = required

    async def __call__(self, request: Request) -> Session | None:  # type: ignore[override]
        try:
            if (bearer := await super().__call__(request)) is None:
                raise unauthorized()
            return await (await _gateway(request)).sessions.authenticate(bearer.credentials)
        except RefusedError:
            if self._required:
                raise
            return None


async def _address(connection: HTTPConnection) -> str:
    return address_of(connection.scope)


async def _match_id(id: Annotated[str, Path()]) -> str:
    return clean_id(id)


Caller: TypeAlias = Annotated[Session, Depends(_Token(required=True))]


async def _account(caller: Caller) -> str:
    if caller.player.kind != "account":
        raise RefusedError("account_required", "A guest can't do that: make an account first.")
    return caller.player.id


AccountId: TypeAlias = Annotated[str, Depends(_account)]
Visitor: TypeAlias = Annotated[Session | None, Depends(_Token(required=False))]
Address: TypeAlias = Annotated[str, Depends(_address)]
MatchId: TypeAlias = Annotated[str, Depends(_match_id)]
Key: TypeAlias = Annotated[str, Header(alias="Idempotency-Key", max_length=255)]
After: TypeAlias = Annotated[int, Query(ge=0, le=LARGEST_SEQ)]
Limit: TypeAlias = Annotated[int, Query(ge=1, le=100)]
Cursor: TypeAlias = Annotated[str, Query(max_length=200, description="The last page's `next`")]

TOKEN_OPTIONAL: Final[Json] = {"security": [{}]}
