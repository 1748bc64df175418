"""The season's table, with names put to its ids."""

from fastapi import APIRouter

from cuarenta_contracts import queries as q

from ...parts import Gateway
from .. import answers
from ..needs import Caller, Cursor, Limit, Parts, clean_id

router = APIRouter(prefix="/v1", tags=["seasons"])


@router.get("/seasons")
async def seasons(gateway: Parts) -> q.Seasons:
    return await gateway.peers.ask(q.SEASONS, q.Nothing())


@router.get("/seasons/{season}/standings")
async def standings(
    season: str, gateway: Parts, limit: Limit = 50, cursor: Cursor = ""
) -> answers.Standings:
    question = q.PageQuestion(season=clean_id(season, "season"), limit=limit, cursor=cursor)
    page = await gateway.peers.ask(q.STANDINGS, question)
    return answers.Standings(
        season=page.season.id,
        starts_at=page.season.starts_at,
        ends_at=page.season.ends_at,
        players=page.players,
        rows=await _named(gateway, page.rows),
        next=page.next,
    )


@router.get("/seasons/{season}/me")
async def own_row(season: str, caller: Caller, gateway: Parts) -> answers.OwnRow:
    question = q.RowQuestion(season=clean_id(season, "season"), player=caller.player.id)
    found = await gateway.peers.ask(q.OWN_ROW, question)
    rows = await _named(gateway, [found.row] if found.row else [])
    return answers.OwnRow(season=found.season.id, row=rows[0] if rows else None)


async def _named(gateway: Gateway, rows: list[q.Row]) -> list[answers.Row]:
    """A deleted account's row is left out even before season has heard."""
    names = await gateway.registry.usernames(row.player for row in rows)
    return [
        answers.Row(username=names[row.player], **vars(row)) for row in rows if row.player in names
    ]
