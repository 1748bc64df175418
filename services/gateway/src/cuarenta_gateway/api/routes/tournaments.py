"""Tournaments. Match decides everything about them, and each change is answered with the whole."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Annotated, Final, TypeAlias

from fastapi import APIRouter, Depends, Path, Response

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.queries import PlayerQuestion

from ...parts import Gateway
from .. import bodies, spreadsheet
from ..dependencies import AccountId, Caller, Key, Parts, clean_id
from ..problems import invalid
from ..responses import EncodedResponse, described_by
from . import qr_codes
from .matches import check_seats

router = APIRouter(prefix="/v1", tags=["tournaments"])

_THE_TOURNAMENT: Final = described_by(t.Tournament)


async def _tournament_id(id: Annotated[str, Path()]) -> str:
    return clean_id(id, "tournament")


_Id: TypeAlias = Annotated[str, Depends(_tournament_id)]
_Send: TypeAlias = Callable[[t.Action], Awaitable[EncodedResponse]]


async def _send(
    gateway: Gateway, id: str, player: str, key: str, action: t.Action
) -> EncodedResponse:
    gateway.rates.spend("tournament changes", player)
    command_id = gateway.ids.command(player, type(action).__name__, key)
    named = await gateway.tournaments.command(t.TournamentCommand(command_id, id, player, action))
    return EncodedResponse(named.encoded, 201 if isinstance(action, t.Create) else 200)


async def _sender(player: AccountId, id: _Id, gateway: Parts, key: Key = "") -> _Send:
    return partial(_send, gateway, id, player, key)


_Sender: TypeAlias = Annotated[_Send, Depends(_sender)]


@router.post("/tournaments", status_code=201, responses=described_by(t.Tournament, 201))
async def create_tournament(
    body: bodies.NewTournament, player: AccountId, gateway: Parts, key: Key = ""
) -> EncodedResponse:
    """Make a tournament, as its organiser. That doesn't enter the caller."""
    check_seats("seats", body.ruleset, body.seats)
    if body.rounds and body.format != "swiss":
        raise invalid("rounds", "a knockout's rounds follow from its entries")
    terms = t.Terms(**body.model_dump(exclude={"name"}))
    id = gateway.ids.unique("tournament", player, key)
    return await _send(gateway, id, player, key, t.Create(body.name, terms))


@router.get("/tournaments/{id}", responses=_THE_TOURNAMENT)
async def read_tournament(id: _Id, gateway: Parts) -> EncodedResponse:
    """Its entries, tables and standings."""
    return EncodedResponse((await gateway.tournaments.read(id)).encoded)


@router.get("/tournaments/{id}/qr.svg", response_class=Response, responses=qr_codes.DESCRIBED)
async def tournament_as_qr_code(id: _Id, gateway: Parts, draw: qr_codes.Drawer) -> Response:
    """The tournament's link, for a phone's camera."""
    await gateway.tournaments.read(id)
    return draw(f"/torneo/{id}")


@router.get("/me/tournaments", responses=described_by(t.Tournaments))
async def own_tournaments(caller: Caller, gateway: Parts) -> EncodedResponse:
    """Up to 50 that the caller organises or has entered: the unfinished first, then the newest."""
    question = PlayerQuestion(player=caller.player.id)
    return EncodedResponse(await gateway.peers.ask(t.OWN_TOURNAMENTS, question))


@router.post("/tournaments/{id}/entries", responses=_THE_TOURNAMENT)
async def enter_tournament(
    send: _Sender, gateway: Parts, body: bodies.Entry | None = None
) -> EncodedResponse:
    """Enter. A pair is entered once each of the two has named the other."""
    if body is None or body.partner is None:
        return await send(t.Enter())
    if (partner := await gateway.names.find(body.partner)) is None or partner.banned:
        raise invalid("partner", "no account has that username")
    return await send(t.Enter(partner.id))


@router.delete("/tournaments/{id}/entries", responses=_THE_TOURNAMENT)
async def withdraw_from_tournament(send: _Sender) -> EncodedResponse:
    """Withdraw the caller's entry, or their proposal to a partner. A live match is lost."""
    return await send(t.Withdraw())


@router.delete("/tournaments/{id}/entries/{entry}", responses=_THE_TOURNAMENT)
async def remove_entry(
    send: _Sender, entry: Annotated[int, Path(ge=0, le=bodies.LARGEST_SEQ)]
) -> EncodedResponse:
    """As the organiser, take out the entry with this number. A live match is lost."""
    return await send(t.Remove(entry))


@router.post("/tournaments/{id}/start", responses=_THE_TOURNAMENT)
async def start_tournament(send: _Sender) -> EncodedResponse:
    """As the organiser, close the entries and make the draw. The rounds then follow."""
    return await send(t.Start())


@router.post("/tournaments/{id}/settlements", responses=_THE_TOURNAMENT)
async def settle_table(body: bodies.Settlement, send: _Sender) -> EncodedResponse:
    """As the organiser, give an undecided match to one side."""
    return await send(t.Settle(clean_id(body.match), 1 if body.winner else 0))


@router.post("/tournaments/{id}/cancel", responses=_THE_TOURNAMENT)
async def cancel_tournament(send: _Sender) -> EncodedResponse:
    """As the organiser, end it with no winner. Live matches may be played out, and don't count."""
    return await send(t.Cancel())


@router.get(
    "/tournaments/{id}/results.csv", response_class=Response, responses=spreadsheet.DESCRIBED
)
async def tournament_results_as_csv(id: _Id, gateway: Parts) -> Response:
    """A row for each match, for a spreadsheet."""
    rows = []
    for each in (await gateway.tournaments.read(id)).tournament.tables:
        sides = [_together(each.players[side::2]) for side in (0, 1)]
        winner = None if each.winner is None else sides[each.winner]
        rows.append(
            (each.round, each.table, each.game, *sides, winner, each.decided_by, each.match)
        )
    columns = ("round", "table", "game", "side_0", "side_1", "winner", "decided_by", "match")
    return _download(f"results-{id}", columns, rows)


@router.get(
    "/tournaments/{id}/standings.csv", response_class=Response, responses=spreadsheet.DESCRIBED
)
async def tournament_standings_as_csv(id: _Id, gateway: Parts) -> Response:
    """A row for each entry, for a spreadsheet."""
    numbers = ("points", "losses", "buchholz", "sonneborn_berger", "withdrawn")
    rows = [
        (row.rank, _together(row.players), *(getattr(row, name) for name in numbers))
        for row in (await gateway.tournaments.read(id)).tournament.standings
    ]
    return _download(f"standings-{id}", ("rank", "players", *numbers), rows)


def _together(players: Sequence[str | None]) -> str:
    """No username holds & or ?, so neither can be taken for part of one."""
    return " & ".join(name or "?" for name in players)


def _download(name: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Response:
    content = spreadsheet.header(columns) + spreadsheet.lines(rows)
    return Response(content, headers=spreadsheet.saved_as(name), media_type=spreadsheet.MEDIA_TYPE)
