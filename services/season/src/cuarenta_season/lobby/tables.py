"""The lobby's table, which has a row for each match from its start until its end."""

from msgspec import Struct
from sqlalchemy import Column, MetaData, Table, Text

from cuarenta_contracts.wire import decode


class LiveMatch(Struct):
    """`players` has their ids by seat, as far as they are known, and `scores` goes by side."""

    ruleset: str
    seats: int
    tournament: str | None
    players: dict[int, str] = {}
    scores: dict[int, int] = {}
    plays: int = 0
    dealt_at: float | None = None


def read_match(state: str) -> LiveMatch:
    return decode(LiveMatch, state.encode())


# `state` is a `LiveMatch`, in JSON.
live_matches = Table(
    "season_live_matches",
    MetaData(),
    Column("match_id", Text, primary_key=True),
    Column("state", Text, nullable=False),
)
