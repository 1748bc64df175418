"""Invites."""

from fastapi import APIRouter, Response
from msgspec import Raw

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.views import View

from ...accounts.sessions import Session
from ...parts import Gateway
from .. import answers, bodies
from ..dependencies import TOKEN_OPTIONAL, Caller, Key, Parts, Visitor, clean_id
from ..responses import EncodedResponse, described_by
from . import qr_codes
from .outlines import players_in, seat_in, view_for

router = APIRouter(prefix="/v1", tags=["friends"])


@router.get("/invites/{code}", openapi_extra=TOKEN_OPTIONAL)
async def read_invite(code: str, visitor: Visitor, gateway: Parts) -> answers.Invite:
    """Who invites, to what game, and which seats are free."""
    outline = await invited_to(gateway, code)
    players = [answers.Player(**each) for each in await players_in(gateway, outline)]
    host, seat, invitee = players[outline.host], seat_in(outline, visitor), outline.reserved_for
    may_know = visitor is not None and (seat is not None or visitor.player.id == invitee)
    names = await gateway.names.of([invitee] if may_know else [])
    return answers.Invite(
        host=(host.took_over_from or host).username,
        open=outline.status == "waiting",
        match=None if seat is None else outline.match_id,
        ruleset=outline.ruleset,
        seats=len(players),
        players=[each if each.kind else None for each in players],
        challenge=invitee is not None,
        invitee=names.get(invitee),
    )


@router.get("/invites/{code}/qr.svg", response_class=Response, responses=qr_codes.DESCRIBED)
async def invite_as_qr_code(code: str, gateway: Parts, draw: qr_codes.Drawer) -> Response:
    """The invite's link, for a phone's camera."""
    await invited_to(gateway, code)
    return draw(f"/invitacion/{clean_id(code)}")


@router.post("/invites/{code}", responses=described_by(View))
async def accept_invite(
    code: str, caller: Caller, gateway: Parts, body: bodies.Joining | None = None, key: Key = ""
) -> EncodedResponse:
    """Take a free seat. A table of any ruleset but temporada needs it named."""
    outline, wanted = await invited_to(gateway, code), body or bodies.Joining()
    return EncodedResponse(await take_seat(gateway, outline, caller, wanted, key))


async def take_seat(
    gateway: Gateway, outline: q.MatchOutline, caller: Session, wanted: bodies.Joining, key: str
) -> Raw:
    """A friend who has opened the link again, or tapped twice, gets the seat that they have."""
    match_id = outline.match_id
    if seat_in(outline, caller) in (None, outline.host):
        try:
            return await gateway.actions.join(
                match_id, caller.player, key, wanted.ruleset, wanted.seat
            )
        except RefusedError as refusal:
            if refusal.code != "already_seated":
                raise
    return await view_for(gateway, match_id, caller)


async def invited_to(gateway: Gateway, code: str) -> q.MatchOutline:
    return await gateway.peers.ask(q.INVITE, q.InviteQuestion(invite=clean_id(code, "invite")))
