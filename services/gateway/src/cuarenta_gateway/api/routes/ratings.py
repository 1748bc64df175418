"""The ratings, with names put to their ids."""

from typing import Annotated, Final

from fastapi import APIRouter, Query

from cuarenta_contracts import ratings as q
from cuarenta_contracts.base import Json

from ...parts import Gateway
from .. import answers
from ..dependencies import Cursor, Limit, Parts
from ..problems import invalid
from ..responses import EncodedResponse, described_by
from .players import account_named

router = APIRouter(prefix="/v1", tags=["ratings"])

_HISTORY: Final = 200
_READS: Final = 10  # How often a page that deleted accounts have left short is filled up.


@router.get("/ratings", response_model=answers.Ratings)
async def ratings(
    gateway: Parts,
    seats: Annotated[int, Query(description="2 for one against one, or 4 for pairs")] = 2,
    limit: Limit = 50,
    cursor: Cursor = "",
) -> Json:
    """A page of the ratings among strangers, best first."""
    if seats not in (2, 4):
        raise invalid("seats", "expected 2 or 4")
    rows: list[Json] = []
    following: str | None = cursor
    for _ in range(_READS):
        question = q.RatingsQuestion(seats, limit - len(rows), following)
        page = await gateway.peers.ask(q.RATINGS, question)
        rows, following = rows + await _named(gateway, page.rows), page.next
        if len(rows) == limit or following is None:
            break
    return {"rows": rows, "next": following}


@router.get("/players/{username}/ratings", responses=described_by(q.OwnRatings))
async def own_ratings(username: str, gateway: Parts) -> EncodedResponse:
    """An account's ratings, each with its latest 200 matches."""
    account = await account_named(gateway, username)
    question = q.OwnRatingsQuestion(player=account.id, history=_HISTORY, with_rank=True)
    return EncodedResponse(await gateway.peers.ask(q.OWN_RATINGS, question))


async def _named(gateway: Gateway, rows: list[q.Rated]) -> list[Json]:
    accounts = await gateway.names.accounts(row.player for row in rows)
    shown = {each.id: each for each in accounts if not each.banned}
    return [
        {
            "username": account.username,
            "rating": row.rating,
            "provisional": row.provisional,
            "played": row.played,
            "bot": account.bot,
        }
        for row in rows
        if (account := shown.get(row.player))
    ]
