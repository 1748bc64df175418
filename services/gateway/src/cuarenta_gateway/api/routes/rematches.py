"""Rematches. Their ids follow from the ended match's, so all who ask meet at the same one."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter
from msgspec import Raw

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Json, RefusedError
from cuarenta_contracts.views import View
from cuarenta_rules import TEMPORADA

from ...accounts.sessions import Session
from ...parts import Gateway
from .. import answers, bodies
from ..dependencies import Caller, MatchId, Parts
from ..responses import EncodedResponse, described_by
from .invites import take_seat
from .outlines import awaited_at, leaver_in, outline_of, own_seat, record_in, seat_in, view_for

router = APIRouter(prefix="/v1", tags=["friends"])


@router.post("/matches/{id}/rematch", responses=described_by(View))
async def ask_for_rematch(caller: Caller, match: MatchId, gateway: Parts) -> EncodedResponse:
    """Offer another match to the same players, or accept an offer."""
    rematch, free_id = await _rematch_of(gateway, match)
    stands = _stands(rematch)
    # One that stands needs nothing of the old match, which between guests may be deleted by now.
    if rematch and stands and seat_in(rematch, caller) is not None:
        return EncodedResponse(await view_for(gateway, rematch.match_id, caller))
    if rematch and _offer(rematch, caller) == "theirs":
        return EncodedResponse(await _accept(gateway, rematch, caller))

    own_seat(ended := await outline_of(gateway, match), caller)
    if stands or leaver_in(ended, caller):
        raise RefusedError("no_rematch", "A rival has your seat: start a new match.")
    return EncodedResponse(await _make_offer(gateway, ended, free_id, caller))


async def _accept(gateway: Gateway, rematch: q.MatchOutline, caller: Session) -> Raw:
    if rematch.held_for:
        wanted = bodies.Joining(ruleset=rematch.ruleset)
        return await take_seat(gateway, rematch, caller, wanted, "")
    return await gateway.actions.rematch(rematch.match_id, caller.player, None, rematch.cut)


async def _make_offer(
    gateway: Gateway, ended: q.MatchOutline, free_id: str | None, caller: Session
) -> Raw:
    record_in(ended)
    others = [who for who in ended.seats if who and who.id != caller.player.id]
    keeps_seats = ended.ruleset != TEMPORADA.id
    if not all(ended.seats) or (others[0].kind == "rival" and not keeps_seats):
        raise RefusedError("no_rematch", "Only a friend match has one: start a new match.")
    accounts = [who.id for who in others if who.kind == "account"]
    if len(await gateway.names.of(accounts)) < len(accounts):
        raise RefusedError("no_rematch", "The other player's account is gone.")
    if free_id is None:
        raise RefusedError("no_rematch", "Too many offers were cancelled: send a new invite.")
    if keeps_seats:
        return await gateway.actions.rematch_in_same_seats(free_id, caller.player, ended)
    return await gateway.actions.rematch(free_id, caller.player, others[0].id, ended.cut)


@router.get("/matches/{id}/rematch", response_model=answers.Rematch)
async def read_rematch(caller: Caller, match: MatchId, gateway: Parts) -> Json:
    """Whether a rematch has been offered or begun."""
    rematch, _ = await _rematch_of(gateway, match)
    offer, offered_by = rematch and _offer(rematch, caller), None
    left_out = bool(rematch and _stands(rematch) and not offer and seat_in(rematch, caller) is None)
    try:
        own_seat(outline := await outline_of(gateway, match), caller)
        left_out = left_out or leaver_in(outline, caller) is not None
        if rematch and (host := rematch.seats[rematch.host]):
            offered_by = [who and who.id for who in outline.seats].index(host.id)
    except RefusedError:
        if not offer:
            raise
    return {
        "offered_by": offered_by,
        "status": rematch and rematch.status,
        "offer": offer,
        "begun": rematch is not None and all(rematch.seats),
        "left_out": left_out,
    }


async def _rematch_of(gateway: Gateway, match: str) -> tuple[q.MatchOutline | None, str | None]:
    """The rematch that waits or was begun, or else a cancelled one; and the id for a new offer."""
    offers = gateway.ids.rematches(match)
    # Sorted, so that replicas which list their secrets in another order agree on the latest.
    ids = [id for offer in offers for id in sorted(offer)]
    listed = await gateway.peers.ask(q.LISTED, q.MatchIds(match_ids=ids))
    taken = {*listed.unused, *listed.others}
    free_id = next((offer[0] for offer in offers if taken.isdisjoint(offer)), None)
    with suppress(RefusedError):  # It has just been deleted.
        if found := listed.others or listed.unused:
            return await outline_of(gateway, max(found, key=ids.index)), free_id
    return None, free_id


def _stands(rematch: q.MatchOutline | None) -> bool:
    """Whether it waits or was begun, so that no other can be offered."""
    return rematch is not None and (all(rematch.seats) or rematch.status == "waiting")


def _offer(rematch: q.MatchOutline, caller: Session) -> Literal["yours", "theirs"] | None:
    if rematch.status != "waiting":
        return None
    if seat_in(rematch, caller) is not None:
        return "yours"
    held = awaited_at(rematch).values()
    return "theirs" if caller.player.id in (rematch.reserved_for, *held) else None
