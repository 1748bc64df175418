"""The season's table, with names put to its ids."""

from collections.abc import AsyncIterator
from typing import Annotated, Final, TypeAlias

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from msgspec.structs import asdict

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Json

from ...parts import Gateway
from .. import answers, spreadsheet
from ..dependencies import Caller, Cursor, Limit, MatchId, Parts, clean_id, not_found
from ..responses import EncodedResponse, described_by

router = APIRouter(prefix="/v1", tags=["seasons"])

_Bots: TypeAlias = Annotated[
    bool,
    Query(description="False leaves out the bots' rows. Ranks and `players` still count them."),
]
_COLUMNS: Final = ("rank", "username", "points", "wins", "losses", "abandoned", "played", "bot")
_Beaten: TypeAlias = Annotated[
    bool, Query(description="True adds two columns: that rival's name and its level.")
]
_BEATEN_COLUMNS: Final = ("strongest_beaten", "strongest_beaten_level")
_REFILLS: Final = 10  # How often a page that bots have left short is filled up from the next rows.


@router.get("/seasons", responses=described_by(q.Seasons))
async def seasons(gateway: Parts) -> EncodedResponse:
    """The seasons, the current one first."""
    return EncodedResponse(await gateway.peers.ask(q.SEASONS, q.Nothing()))


@router.get("/seasons/{season}/standings", response_model=answers.Standings)
async def standings(
    season: str, gateway: Parts, limit: Limit = 50, cursor: Cursor = "", bots: _Bots = True
) -> EncodedResponse:
    """A page of the table. `season` is an id, or `current`."""
    question = q.PageQuestion(season=clean_id(season, "season"), limit=limit, cursor=cursor)
    page = await gateway.peers.ask(q.STANDINGS, question)
    rows = await _named(gateway, page.rows, bots)
    for _ in range(0 if bots else _REFILLS):
        if len(rows) == limit or page.next is None:
            break
        rest = q.PageQuestion(season=page.season.id, limit=limit - len(rows), cursor=page.next)
        page = await gateway.peers.ask(q.STANDINGS, rest)
        rows += await _named(gateway, page.rows, bots)
    return EncodedResponse(
        {
            "season": page.season.id,
            "starts_at": page.season.starts_at,
            "ends_at": page.season.ends_at,
            "players": page.players,
            "rows": rows,
            "next": page.next,
            "daily_limit": page.daily_limit,
        }
    )


@router.get("/seasons/{season}/me", response_model=answers.OwnRow)
async def own_row(season: str, caller: Caller, gateway: Parts) -> Json:
    """The caller's row, which is null until a match has counted."""
    question = q.RowQuestion(season=clean_id(season, "season"), player=caller.player.id)
    found = await gateway.peers.ask(q.OWN_ROW, question)
    rows = await _named(gateway, [found.row] if found.row else [])
    return {"season": found.season.id, "row": rows[0] if rows else None}


@router.get(
    "/seasons/{season}/standings.csv",
    response_class=StreamingResponse,
    responses=spreadsheet.DESCRIBED,
)
async def standings_as_csv(
    season: str,
    gateway: Parts,
    sheet: spreadsheet.AskedSheet,
    bots: _Bots = True,
    strongest_beaten: _Beaten = False,
) -> StreamingResponse:
    """The whole table, for a spreadsheet."""
    question = q.PageQuestion(season=clean_id(season, "season"), limit=500)
    first = await gateway.peers.ask(q.STANDINGS, question)

    columns = _COLUMNS + _BEATEN_COLUMNS if strongest_beaten else _COLUMNS

    async def lines(page: q.Page) -> AsyncIterator[str]:
        yield sheet.header(columns)
        while True:
            rows = await _named(gateway, page.rows, bots)
            yield sheet.lines([row[column] for column in columns] for row in map(_flat, rows))
            if page.next is None:
                return
            following = q.PageQuestion(season=first.season.id, limit=500, cursor=page.next)
            page = await gateway.peers.ask(q.STANDINGS, following)

    saved_as = spreadsheet.saved_as(first.season.id)
    return StreamingResponse(lines(first), media_type=spreadsheet.MEDIA_TYPE, headers=saved_as)


@router.get("/me/daily-limit", responses=described_by(q.DailyLimit))
async def daily_limit(caller: Caller, gateway: Parts) -> EncodedResponse:
    """How many more of the caller's matches count for the season today."""
    question = q.PlayerQuestion(player=caller.player.id)
    return EncodedResponse(await gateway.peers.ask(q.DAILY_LIMIT, question))


@router.get("/matches/{id}/result")
async def result(caller: Caller, match: MatchId, gateway: Parts) -> answers.Result:
    """What an ended match has earned in the season."""
    question = q.EarningsQuestion(player=caller.player.id, match_ids=[match])
    if (earned := (await gateway.peers.ask(q.EARNINGS, question)).by_match.get(match)) is None:
        raise not_found("result")
    return answers.Result(**asdict(earned))


def _flat(row: Json) -> Json:
    beaten = row["strongest_beaten"]
    cells = (beaten.name, beaten.level) if beaten else (None, None)
    return row | dict(zip(_BEATEN_COLUMNS, cells, strict=True))


async def _named(gateway: Gateway, rows: list[q.Row], bots: bool = True) -> list[Json]:
    """Names in place of ids. A deleted or banned account is left out even before season knows."""
    accounts = await gateway.names.accounts(row.player for row in rows)
    shown = {each.id: each for each in accounts if not each.banned and (bots or not each.bot)}
    named = [asdict(row) for row in rows if row.player in shown]
    for row in named:
        account = shown[row.pop("player")]
        row |= {"username": account.username, "bot": account.bot}
    return named
