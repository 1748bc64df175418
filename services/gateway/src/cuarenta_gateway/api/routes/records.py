"""Who played, and what is left afterwards: the record, the review and replays."""

from functools import partial
from typing import Final

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Json
from cuarenta_rules import read_record, replay

from ...accounts.sessions import unauthorized
from .. import answers
from ..dependencies import TOKEN_OPTIONAL, Address, Caller, MatchId, Parts, Visitor
from ..responses import SCHEMAS, EncodedResponse
from .outlines import leaver_in, outline_of, own_seat, players_in, record_in

router = APIRouter(prefix="/v1", tags=["records"])

_BYTES_PER_UNIT: Final = 8 * 1024
_ANY_RECORD: Final = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": SCHEMAS + "PartialRecord"}}},
    }
}


@router.get("/matches/{id}/players", response_model=answers.Players)
async def players(caller: Caller, match: MatchId, gateway: Parts) -> Json:
    """Who sits in each seat."""
    own_seat(outline := await outline_of(gateway, match), caller)
    seated = await players_in(gateway, outline)
    # Whom a table of two is held for is told here, to its host, and never to a spectator.
    if (awaited := outline.reserved_for) and outline.seats[1] is None:
        seated[1]["held_for"] = {"username": (await gateway.names.of([awaited])).get(awaited)}
    return {"players": seated}


@router.get("/matches/{id}/record", response_model=answers.Record, openapi_extra=TOKEN_OPTIONAL)
async def record(visitor: Visitor, match: MatchId, gateway: Parts) -> EncodedResponse:
    """An ended match's decks and plays. That of a kept match needs no token."""
    outline = await outline_of(gateway, match)
    if not outline.kept:
        if visitor is None:
            raise unauthorized()
        own_seat(outline, visitor)
    return EncodedResponse(record_in(outline) | {"players": await players_in(gateway, outline)})


@router.get("/matches/{id}/review", response_model=answers.Review)
async def review(caller: Caller, match: MatchId, gateway: Parts) -> EncodedResponse:
    """The coach's review of the caller's plays in an ended match."""
    seat = own_seat(outline := await outline_of(gateway, match), caller)
    question = q.ReviewQuestion(record=record_in(outline), seat=seat)
    gateway.rates.spend("reviews", caller.player.id)
    reviewed = await gateway.coach.review(caller.player.id, question)
    if leaver := leaver_in(outline, caller):
        reviewed = q.Review([each for each in reviewed.plays if each["play"] < leaver.play])
    return EncodedResponse(reviewed)


@router.post("/replays", response_model=answers.Replay, openapi_extra=_ANY_RECORD)
async def replay_record(request: Request, gateway: Parts, address: Address) -> Response:
    """Play a record through the rules, step by step. Nothing is stored."""
    content = await request.body()
    gateway.rates.spend("replays", address, cost=1 + len(content) // _BYTES_PER_UNIT)
    report = await gateway.replayer.run(partial(_report, content))
    return Response(report, media_type="application/json")


def _report(content: bytes) -> bytes:
    played = replay(read_record(content))
    return to_json(played.report() | {"steps": [step.to_json() for step in played.steps]})
