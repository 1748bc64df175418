"""Starting, playing and reading a match."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request

from cuarenta_contracts import queries as q
from cuarenta_contracts.views import View
from cuarenta_rules import RULESETS

from ...live.long_poll import wait_for_turn
from ...parts import Gateway
from ...rates import address_of
from .. import answers, bodies
from ..dependencies import Caller, Key, MatchId, Parts
from ..guard import hold_open
from ..problems import invalid
from ..responses import EncodedResponse, described_by
from .outlines import view_for

router = APIRouter(prefix="/v1", tags=["matches"])


@router.get("/rivals", responses=described_by(q.Roster))
async def rivals(gateway: Parts) -> EncodedResponse:
    """The rivals, easiest first."""
    return EncodedResponse(await gateway.roster.get())


@router.get("/limits", responses=described_by(q.Limits))
async def limits(gateway: Parts) -> EncodedResponse:
    """How long a turn may stand, and an invite wait."""
    return EncodedResponse(await gateway.peers.ask(q.LIMITS, q.Nothing()))


@router.post("/matches", status_code=201, responses=described_by(View, 201))
async def start_match(
    body: bodies.NewMatch, caller: Caller, gateway: Parts, key: Key = ""
) -> EncodedResponse:
    """Start a match with rivals, or one that waits for friends. The caller has seat 0."""
    others = _others_in(body)
    await _check_rivals(gateway, "others" if body.others else "rival", others)
    view = await gateway.actions.start(caller.player, others, body.cut, key, body.ruleset)
    return EncodedResponse(view, 201)


def _others_in(body: bodies.NewMatch) -> list[str | None]:
    """For seats 1 and up, a rival's id or `None` for a friend."""
    if body.friend + (body.rival is not None) + (body.others is not None) != 1:
        raise invalid("rival", 'give one of a rival\'s id, "friend": true and "others"')
    if body.seats is not None:
        _check_seats("seats", body.ruleset, body.seats)
    if body.others is None:
        return [body.rival] * ((body.seats or 2) - 1)
    _check_seats("others", body.ruleset, seats := len(body.others) + 1)
    if body.seats not in (None, seats):
        raise invalid("seats", f"`others` makes it {seats}, not {body.seats}")
    return [None if each == "friend" else each for each in body.others]


def _check_seats(field: str, ruleset: str, seats: int) -> None:
    try:
        RULESETS[ruleset].check_seats(seats)
    except ValueError as error:
        raise invalid(field, str(error)) from None


async def _check_rivals(gateway: Gateway, field: str, ids: Sequence[str | None]) -> None:
    named = {id for id in ids if id is not None}
    if named and named - {each.id for each in (await gateway.roster.get()).rivals}:
        raise invalid(field, "expected an id from GET /v1/rivals")


@router.post("/matches/{id}/rivals", responses=described_by(View))
async def seat_rival(
    body: bodies.RivalToSeat, caller: Caller, match: MatchId, gateway: Parts, key: Key = ""
) -> EncodedResponse:
    """As the host of a quito table, give a free seat to a rival. The last seat begins the match."""
    await _check_rivals(gateway, "rival", [body.rival])
    view = await gateway.actions.seat_rival(match, caller.player, body.rival, body.seat, key)
    return EncodedResponse(view)


@router.get("/matches/{id}", responses=described_by(View))
async def view_match(
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    request: Request,
    wait: Literal["turn"] | None = None,
) -> EncodedResponse:
    """The caller's view. `wait=turn` holds it, 25 s at most, until they must act or it is over."""
    if wait:
        hold = partial(hold_open, request.scope)
        return EncodedResponse(await wait_for_turn(gateway.followers, match, caller, hold))
    return EncodedResponse(await view_for(gateway, match, caller))


@router.get("/matches/{id}/events", response_model=answers.Events)
async def events(
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    after: Annotated[int, Query(ge=0, le=bodies.LARGEST_SEQ)] = 0,
) -> EncodedResponse:
    """The events with a `seq` above `after`, as the caller's seat saw them."""
    question = q.SeatQuestion(match_id=match, player=caller.player.id, after=after)
    return EncodedResponse({"events": (await gateway.peers.ask(q.SEAT, question)).events})


@router.post("/matches/{id}/plays", responses=described_by(View))
async def play(
    body: bodies.NewPlay,
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    request: Request,
    key: Key = "",
) -> EncodedResponse:
    """Make one of the view's `legal` plays. The answer comes once it is stored."""
    address = address_of(request.scope)
    return EncodedResponse(await gateway.actions.play(match, caller.player, body, key, address))


@router.post("/matches/{id}/cut", responses=described_by(View))
async def cut(
    body: bodies.Cut, caller: Caller, match: MatchId, gateway: Parts, key: Key = ""
) -> EncodedResponse:
    """Cut the deck with any text, which goes into the shuffle."""
    return EncodedResponse(await gateway.actions.cut(match, caller.player, body.text, key))


@router.post("/matches/{id}/abandon", responses=described_by(View))
async def abandon(
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    key: Key = "",
    only_if: Literal["waiting"] | None = None,
) -> EncodedResponse:
    """Leave the match. With `only_if=waiting`, only while a seat is still free."""
    return EncodedResponse(await gateway.actions.abandon(match, caller.player, key, bool(only_if)))
