"""Reading a match from the match service on a caller's behalf."""

from msgspec import Raw

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Json, RefusedError

from ...accounts.sessions import Session
from ...parts import Gateway
from ..dependencies import not_found


async def outline_of(gateway: Gateway, match_id: str) -> q.MatchOutline:
    return await gateway.peers.ask(q.OUTLINE, q.MatchQuestion(match_id=match_id))


async def view_for(gateway: Gateway, match_id: str, caller: Session) -> Raw:
    return (await gateway.dispatcher.read(match_id, caller.player.id)).view


def seat_in(outline: q.MatchOutline, caller: Session | None) -> int | None:
    """By id alone, since a guest who signs up keeps the id and the seat."""
    ids = [who and who.id for who in outline.seats]
    return ids.index(caller.player.id) if caller and caller.player.id in ids else None


def leaver_in(outline: q.MatchOutline, caller: Session) -> q.Leaver | None:
    return next((each for each in outline.leavers if each.player.id == caller.player.id), None)


def own_seat(outline: q.MatchOutline, caller: Session) -> int:
    """The caller's seat, or the one that a rival took over from them."""
    if leaver := leaver_in(outline, caller):
        return leaver.seat
    if (seat := seat_in(outline, caller)) is None:
        raise not_found()
    return seat


def awaited_at(outline: q.MatchOutline) -> dict[int, str]:
    """By seat, the people for whom a rematch that keeps the seats still waits."""
    held = enumerate(outline.held_for if outline.status == "waiting" else ())
    return {seat: id for seat, id in held if id and outline.seats[seat] is None}


def record_in(outline: q.MatchOutline) -> Json:
    if outline.record is None:
        raise RefusedError("match_live", "The match isn't over yet.")
    return outline.record


async def players_in(gateway: Gateway, outline: q.MatchOutline) -> list[Json]:
    everybody = (*outline.seats, *(each.player for each in outline.leavers))
    awaited = awaited_at(outline)
    names = await gateway.names.of([*(who.id for who in everybody if who), *awaited.values()])
    players: list[Json] = [
        {
            "username": names.get(who.id) if who else None,
            "rival": who.id if who and who.kind == "rival" else None,
            "kind": who and who.kind,
        }
        for who in outline.seats
    ]
    for each in outline.leavers:
        left = {"username": names.get(each.player.id), "kind": each.player.kind, "play": each.play}
        players[each.seat]["took_over_from"] = left
    for seat, id in awaited.items():
        players[seat]["held_for"] = {"username": names.get(id)}
    return players
