"""The log: a match's or a tournament's events, beside the state that they fold to."""

import secrets
from typing import Annotated, Final, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response

from cuarenta_contracts.base import Json, RefusedError
from cuarenta_match.operations import stored_tournament_events
from cuarenta_match.past import latest_matches, match_at, tournament_at
from cuarenta_match.tournaments.domain.standings import standings
from cuarenta_match.tournaments.moderation import every_tournament

from ...console import plain
from ..operations.log import match_events
from .pages import Deployment, go_to, render, usernames

_LISTED: Final = 25

router = APIRouter(prefix="/log")


class Stream(NamedTuple):
    kind: str
    id: str
    events: list[Json]
    hides_cards: bool = False


async def _stream(request: Request, target: Deployment, id: str, cards: str = "") -> Stream:
    """`cards` names an earlier request to see a live match's, which holds no later events."""
    revealed: Stream | None = request.app.state.reveals.get(cards)
    if revealed and revealed.id == id:
        return revealed
    id = plain(id)
    async with target.database("match") as database:
        if events := await stored_tournament_events(database, id):
            return Stream("tournament", id, events)
    return Stream("match", id, *await match_events(target, id))


Asked = Annotated[Stream, Depends(_stream)]
Seq = Annotated[int | None, Query(ge=1)]


@router.get("")
async def latest(request: Request, target: Deployment) -> Response:
    async with target.database("match") as database:
        matches = await latest_matches(database, _LISTED)
        tournaments = [each async for each in every_tournament(database)]
    tournaments.sort(key=lambda each: -each["created_at"])
    return render(request, "log", matches=matches, tournaments=tournaments[:_LISTED])


@router.get("/find")
async def find(request: Request, id: str) -> Response:
    """A link will do for an id."""
    wanted = id.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower()
    if not wanted.replace("-", "").isalnum():
        raise RefusedError("invalid_request", "expected a match's or a tournament's id, or link.")
    return go_to(request, f"/log/{quote(wanted)}")


@router.get("/{id}")
async def show(request: Request, target: Deployment, stream: Asked, at: Seq = None) -> Response:
    return render(request, "stream", **await _state_at(target, stream, at))


@router.get("/{id}/state")
async def state(request: Request, target: Deployment, stream: Asked, at: Seq = None) -> Response:
    return render(request, f"log/{stream.kind}", **await _state_at(target, stream, at))


@router.post("/{id}/reveal")
async def reveal(request: Request, target: Deployment, id: str) -> Response:
    events, _ = await match_events(target, plain(id), reveal=True)
    cards = secrets.token_urlsafe(12)
    request.app.state.reveals[cards] = Stream("match", id, events)
    return go_to(request, f"/log/{quote(id)}", cards=cards)


async def _state_at(target: Deployment, stream: Stream, at: int | None) -> Json:
    """What a template needs to draw the state after the event `at`, or after the last."""
    last = stream.events[-1]["seq"]
    at = min(at or last, last)
    players, shown = list[str](), dict[str, object]()
    async with target.database("match") as database:
        if stream.kind == "match":
            if match := await match_at(database, stream.id, at):
                players = [who.id for _, who in match.players]
            shown["match"] = match
        else:
            if tournament := await tournament_at(database, stream.id, at):
                players = [player for entry in tournament.entries.values() for player in entry]
                shown["standings"] = standings(tournament)
            shown["tournament"] = tournament
    return shown | {"stream": stream, "at": at, "names": await usernames(target, players)}
