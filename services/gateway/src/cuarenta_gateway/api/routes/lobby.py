"""The lobby."""

from fastapi import APIRouter

from cuarenta_contracts.lobby import Lobby

from ..dependencies import Parts
from ..responses import EncodedResponse, described_by

router = APIRouter(prefix="/v1", tags=["lobby"])


@router.get("/lobby", responses=described_by(Lobby))
async def lobby(gateway: Parts) -> EncodedResponse:
    """Who waits for each game, up to 50 live tables to watch, and up to 30 listed tournaments."""
    return EncodedResponse(await gateway.lobby.encoded())
