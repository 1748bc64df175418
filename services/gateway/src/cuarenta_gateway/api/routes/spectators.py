"""A match as somebody with no seat may see it. Its id is all that it takes."""

from fastapi import APIRouter

from cuarenta_contracts.base import Json
from cuarenta_contracts.frames import PublicFrame

from .. import answers
from ..dependencies import After, MatchId, Parts
from ..responses import EncodedResponse, described_by
from .outlines import outline_of, players_in

router = APIRouter(prefix="/v1", tags=["spectators"])


@router.get("/matches/{id}/public", responses=described_by(PublicFrame))
async def watch_match(match: MatchId, gateway: Parts, after: After = 0) -> EncodedResponse:
    """The events with a `seq` above `after`, and the view. They show no card that wasn't played."""
    update = await gateway.dispatcher.read(match, None, after)
    return EncodedResponse(PublicFrame(update.events, update.view))


@router.get("/matches/{id}/public/players", response_model=answers.Players)
async def watched_players(match: MatchId, gateway: Parts) -> Json:
    """Who sits in each seat."""
    return {"players": await players_in(gateway, await outline_of(gateway, match))}
