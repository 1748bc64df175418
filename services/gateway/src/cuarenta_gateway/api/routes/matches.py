"""Starting, playing and reading a match."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Json

from ...live.long_poll import wait_for_turn
from .. import answers, bodies
from ..guard import hold_open
from ..needs import Caller, Key, MatchId, Parts
from ..problems import invalid

router = APIRouter(prefix="/v1", tags=["matches"])


@router.get("/rivals")
async def rivals(gateway: Parts) -> q.Roster:
    return await gateway.roster.get()


@router.post("/matches", status_code=201, response_model=answers.View)
async def start_match(body: bodies.NewMatch, caller: Caller, key: Key, gateway: Parts) -> Json:
    if body.friend == (body.rival is not None):
        raise invalid("rival", 'give either a rival\'s id or "friend": true')
    rival = None if body.rival is None else body.rival.strip().lower()
    if rival is not None and all(rival != each.id for each in (await gateway.roster.get()).rivals):
        raise invalid("rival", "expected an id from GET /v1/rivals")
    return await gateway.actions.start(caller.player, rival, body.cut, key)


@router.get("/matches/{id}", response_model=answers.View)
async def view_match(
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    request: Request,
    wait: Literal["turn"] | None = None,
) -> Json:
    if wait:
        return await wait_for_turn(
            gateway.followers, match, caller, lambda: hold_open(request.scope)
        )
    question = q.SeatQuestion(match_id=match, player=caller.player.id)
    return (await gateway.peers.ask(q.SEAT, question)).view


@router.get("/matches/{id}/events", response_model=answers.Events)
async def events(
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    after: Annotated[int, Query(ge=0, le=bodies.LARGEST_SEQ)] = 0,
) -> Json:
    question = q.SeatQuestion(match_id=match, player=caller.player.id, after=after)
    return {"events": (await gateway.peers.ask(q.SEAT, question)).events}


@router.post("/matches/{id}/plays", response_model=answers.View)
async def play(body: bodies.Play, caller: Caller, match: MatchId, key: Key, gateway: Parts) -> Json:
    return await gateway.actions.play(match, caller.player, body.card, body.take, body.seq, key)


@router.post("/matches/{id}/cut", response_model=answers.View)
async def cut(body: bodies.Cut, caller: Caller, match: MatchId, key: Key, gateway: Parts) -> Json:
    return await gateway.actions.cut(match, caller.player, body.text, key)


@router.post("/matches/{id}/abandon", response_model=answers.View)
async def abandon(caller: Caller, match: MatchId, key: Key, gateway: Parts) -> Json:
    return await gateway.actions.abandon(match, caller.player, key)
