"""Answering with what another service has said, with no second check or model in between."""

from typing import Any, Final

from fastapi import Response

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Json
from cuarenta_contracts.frames import PublicFrame
from cuarenta_contracts.lobby import Lobby
from cuarenta_contracts.notice import Notice
from cuarenta_contracts.puzzles import Puzzle
from cuarenta_contracts.ratings import OwnRatings
from cuarenta_contracts.tournaments import Tournament, Tournaments
from cuarenta_contracts.views import PublicView, View
from cuarenta_contracts.wire import encode

SCHEMAS: Final = "#/components/schemas/"


class PlayerStatistics(q.Statistics):
    """Over an account's ended matches that were dealt. `awards` are its own granted ones."""

    username: str
    bot: bool


PASSED_ON: Final = (
    q.Roster,
    q.Limits,
    q.Seasons,
    q.DailyLimit,
    q.Matches,
    q.PublicMatches,
    q.RivalTallies,
    Notice,
    View,
    PublicView,
    PublicFrame,
    PlayerStatistics,
    OwnRatings,
    Puzzle,
    Tournament,
    Tournaments,
    Lobby,
)


class EncodedResponse(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return encode(content)


def described_by(kind: type, status: int = 200) -> dict[int | str, Json]:
    """A route's `responses`, where its answer is a query's own."""
    assert kind in PASSED_ON
    schema = {"$ref": SCHEMAS + kind.__name__}
    return {status: {"content": {EncodedResponse.media_type: {"schema": schema}}}}
