"""Tournaments. Match decides everything about them, and each change is answered with the whole."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Final, Literal, TypeAlias, cast

from fastapi import APIRouter, Depends, Path, Response

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.queries import PlayerQuestion

from ...accounts.insults import is_insult
from ...parts import Gateway
from .. import bodies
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
_EntryNumber: TypeAlias = Annotated[int, Path(ge=0, le=bodies.LARGEST_SEQ)]
_Send: TypeAlias = Callable[[t.Action], Awaitable[EncodedResponse]]


async def _send(
    gateway: Gateway, id: str, player: str, key: str, action: t.Action
) -> EncodedResponse:
    gateway.rates.spend("tournament changes", player)
    command_id, *aliases = gateway.ids.command(player, type(action).__name__, key)
    command = t.TournamentCommand(command_id, id, player, action, tuple(aliases))
    named = await gateway.tournaments.command(command)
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
    if body.listed and is_insult(body.name, gateway.settings.refused_words):
        raise invalid("listed", "the name has a word that isn't allowed in the lobby")
    terms = t.Terms(**body.model_dump(exclude={"name"}))
    id = await gateway.ids.unique("tournament", player, key, gateway.tournaments.read)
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
    return await send(t.Enter(await _account_named(gateway, "partner", body.partner)))


async def _account_named(gateway: Gateway, field: str, username: str) -> str:
    if (account := await gateway.names.find(username)) is None or account.banned:
        raise invalid(field, "no account has that username")
    return account.id


@router.delete("/tournaments/{id}/entries", responses=_THE_TOURNAMENT)
async def withdraw_from_tournament(send: _Sender) -> EncodedResponse:
    """Withdraw the caller's entry, or their proposal to a partner. A live match is lost."""
    return await send(t.Withdraw())


@router.delete("/tournaments/{id}/entries/{entry}", responses=_THE_TOURNAMENT)
async def remove_entry(send: _Sender, entry: _EntryNumber) -> EncodedResponse:
    """As the organiser, take out the entry with this number. A live match is lost."""
    return await send(t.Remove(entry))


@router.post("/tournaments/{id}/entries/{entry}/readmission", responses=_THE_TOURNAMENT)
async def readmit_entry(send: _Sender, entry: _EntryNumber) -> EncodedResponse:
    """As the organiser, let a removed entry enter again, or put one back in a running Swiss."""
    return await send(t.Readmit(entry))


@router.post("/tournaments/{id}/entries/{entry}/substitutions", responses=_THE_TOURNAMENT)
async def substitute_player(
    body: bodies.NewSubstitution, send: _Sender, entry: _EntryNumber, gateway: Parts
) -> EncodedResponse:
    """As the organiser, offer one place in a pair to a newcomer, who confirms by entering."""
    out = await _account_named(gateway, "out", body.out)
    return await send(t.Substitute(entry, out, await _account_named(gateway, "in", body.newcomer)))


@router.post("/tournaments/{id}/start", responses=_THE_TOURNAMENT)
async def start_tournament(send: _Sender) -> EncodedResponse:
    """As the organiser, make the draw. The first round then begins."""
    return await send(t.Start())


@router.post("/tournaments/{id}/settlements", responses=_THE_TOURNAMENT)
async def settle_table(body: bodies.Settlement, send: _Sender) -> EncodedResponse:
    """As the organiser, give a match to one side or to nobody. `correct` changes a result."""
    winner = cast("Literal[0, 1] | None", body.winner)
    return await send(t.Settle(clean_id(body.match), winner, body.correct))


@router.post("/tournaments/{id}/rounds", responses=_THE_TOURNAMENT)
async def begin_round(send: _Sender) -> EncodedResponse:
    """As the organiser, begin the round that waits."""
    return await send(t.BeginRound())


@router.post("/tournaments/{id}/pause", responses=_THE_TOURNAMENT)
async def pause_tournament(send: _Sender, body: bodies.Tables | None = None) -> EncodedResponse:
    """As the organiser, stop the clocks of all tables, or of one."""
    return await send(t.Pause(_match_in(body)))


@router.post("/tournaments/{id}/resume", responses=_THE_TOURNAMENT)
async def resume_tournament(send: _Sender, body: bodies.Tables | None = None) -> EncodedResponse:
    """As the organiser, start the clocks of all tables again, or of one."""
    return await send(t.Resume(_match_in(body)))


def _match_in(body: bodies.Tables | None) -> str | None:
    return None if body is None or body.match is None else clean_id(body.match)


@router.post("/tournaments/{id}/cancel", responses=_THE_TOURNAMENT)
async def cancel_tournament(send: _Sender) -> EncodedResponse:
    """As the organiser, end it with no winner. Its live matches are voided."""
    return await send(t.Cancel())
