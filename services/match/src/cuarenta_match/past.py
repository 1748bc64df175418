"""Going back in time: the state after any event is the fold of the events up to it."""

from contextlib import suppress

from msgspec import MsgspecError, json
from msgspec.structs import replace
from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_eventsourcing.store import EventStore
from cuarenta_runtime.database import Database

from .domain.match import Match, apply
from .log.store import MatchStore
from .projections.tables import matches
from .tournaments.domain.events import Event
from .tournaments.domain.evolution import fold
from .tournaments.domain.state import State
from .tournaments.streams import stream_id


async def match_at(database: Database, match_id: str, seq: int) -> Match | None:
    """`None` if the log doesn't reach `seq`, or is damaged before it."""
    match = None
    for commit in (await MatchStore(database).read([match_id]))[match_id].commits:
        if commit.seq <= seq:
            events = commit.events[: seq - commit.seq + 1]
            match = apply(match_id, match, replace(commit, events=events))
    return match if match and match.seq == seq else None


async def tournament_at(database: Database, id: str, seq: int) -> State | None:
    """`None` if the log doesn't reach `seq`, or is damaged before it."""
    state = None
    with suppress(MsgspecError, LookupError, ValueError):
        for commit in await EventStore(database).read([stream_id(id)]):
            if commit.seq <= seq:
                events = json.decode(commit.events, type=list[Event])
                state = fold(id, state, events[: seq - commit.seq + 1], commit.at)
    return state if state and state.seq == seq else None


async def latest_matches(database: Database, count: int) -> list[Json]:
    row = matches.c
    latest = select(row.id, row.status, row.rival, row.started_at).order_by(row.started_at.desc())
    async with database.read() as connection:
        return [dict(each) for each in (await connection.execute(latest.limit(count))).mappings()]
