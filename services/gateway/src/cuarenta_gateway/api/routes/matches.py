"""Starting, playing and reading a match."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Request

from cuarenta_contracts import queries as q
from cuarenta_contracts.commands import ChangeSeat, HandOverSeat, RemoveRival
from cuarenta_contracts.views import Progress, View
from cuarenta_rules import RULESETS

from ...live.dispatch import read_view
from ...live.long_poll import wait_for_turn
from ...parts import Gateway
from ...rates import address_of
from ...strangers.matchmaker import HungUpError
from ...strangers.waiting_room import Game
from .. import answers, bodies
from ..dependencies import After, Caller, Key, MatchId, Parts
from ..fairness import make_room
from ..guard import hold_open
from ..problems import invalid
from ..responses import EncodedResponse, described_by
from .challenges import send_challenge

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
    body: bodies.NewMatch, caller: Caller, gateway: Parts, request: Request, key: Key = ""
) -> EncodedResponse:
    """Start a match with rivals or friends, in seat 0, or take any seat among strangers."""
    others = _others_in(body)
    if body.invitee is not None and (body.anyone or others != [None]):
        raise invalid("invitee", 'a challenge is for a table of two, with "friend": true')
    if body.anyone:
        make_room(request.scope)
        ticket = await gateway.ids.unique(
            "ticket", caller.player.id, key, gateway.tickets.placement
        )
        game = Game(body.ruleset, len(others) + 1)
        try:
            # The body has been read, so all that can still come is word that the client has gone.
            view = await gateway.matchmaker.seat(ticket, caller.player, game, request.receive)
        except HungUpError:
            return EncodedResponse({}, 499)  # Nobody reads it. Proxies call a hang-up by this code.
        return EncodedResponse(view, 201)
    await _check_rivals(gateway, "others" if body.others else "rival", others)
    host, address = caller.player, address_of(request.scope)
    if body.invitee is None:
        view = await gateway.actions.start(host, others, body.cut, key, body.ruleset, address)
    else:
        view = await send_challenge(gateway, host, body.invitee, body, key, address)
    return EncodedResponse(view, 201)


def _others_in(body: bodies.NewMatch) -> list[str | None]:
    """For seats 1 and up, a rival's id or `None` for a person."""
    if body.friend + body.anyone + (body.rival is not None) + (body.others is not None) != 1:
        raise invalid(
            "rival", 'give one of a rival\'s id, "friend": true, "anyone": true and "others"'
        )
    if body.anyone and body.cut:
        raise invalid("cut", "strangers are dealt with no cut")
    if body.seats is not None:
        check_seats("seats", body.ruleset, body.seats)
    if body.others is None:
        return [body.rival] * ((body.seats or 2) - 1)
    check_seats("others", body.ruleset, seats := len(body.others) + 1)
    if body.seats not in (None, seats):
        raise invalid("seats", f"`others` makes it {seats}, not {body.seats}")
    return [None if each == "friend" else each for each in body.others]


def check_seats(field: str, ruleset: str, seats: int) -> None:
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


@router.delete("/matches/{id}/rivals/{seat}", responses=described_by(View))
async def remove_rival(
    seat: Annotated[int, Path(ge=0, le=3)],
    caller: Caller,
    match: MatchId,
    gateway: Parts,
    key: Key = "",
) -> EncodedResponse:
    """As the host of a table that still waits, free the seat of a rival."""
    return EncodedResponse(
        await gateway.actions.at_seat(RemoveRival, match, caller.player, seat, key)
    )


@router.post("/matches/{id}/seat", responses=described_by(View))
async def change_seat(
    body: bodies.SeatChoice, caller: Caller, match: MatchId, gateway: Parts, key: Key = ""
) -> EncodedResponse:
    """Move to a free seat, at a friends' table that still waits."""
    view = await gateway.actions.at_seat(ChangeSeat, match, caller.player, body.seat, key)
    return EncodedResponse(view)


@router.post("/matches/{id}/takeovers", responses=described_by(View))
async def hand_over_seat(
    body: bodies.SeatChoice, caller: Caller, match: MatchId, gateway: Parts, key: Key = ""
) -> EncodedResponse:
    """At a friends' table of four, have a rival play on for somebody whose connection is lost."""
    view = await gateway.actions.at_seat(HandOverSeat, match, caller.player, body.seat, key)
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

    async def hold(first: Progress) -> float:
        await gateway.attendance.note_read(match, caller.player.id, first)
        return hold_open(request.scope)

    if wait:
        view = await wait_for_turn(gateway.followers, match, caller, hold)
    else:
        view = (await gateway.arrivals.read(match, caller.player))[0].view
    await gateway.attendance.note_read(match, caller.player.id, read_view(view))
    return EncodedResponse(view)


@router.get("/matches/{id}/events", response_model=answers.Events)
async def events(
    caller: Caller, match: MatchId, gateway: Parts, after: After = 0
) -> EncodedResponse:
    """The events with a `seq` above `after`, as the caller's seat saw them."""
    update, view = await gateway.arrivals.read(match, caller.player, after)
    await gateway.attendance.note_read(match, caller.player.id, view)
    return EncodedResponse({"events": update.events})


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
    """Leave the match. With `only_if=waiting`, only while friends or strangers still wait."""
    view = await gateway.actions.abandon(match, caller.player, key, bool(only_if))
    if read_view(view).strangers:
        await gateway.tickets.close_seat(match, caller.player.id)
    return EncodedResponse(view)
