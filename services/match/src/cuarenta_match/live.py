"""The live matches, for the operator. It needs the database alone, and no running service."""

from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_runtime.database import Database, chunks

from .log.store import MatchStore
from .projections.tables import matches, seats, timers
from .projections.timers import TIMERS_OF_LIVE


async def live_matches(database: Database, player: str | None = None) -> list[Json]:
    """The oldest first, with no card. A damaged one has its `fault` in place of its details."""
    live = (
        select(matches.c.id, matches.c.started_at)
        .join(timers, timers.c.match_id == matches.c.id)
        .where(timers.c.awaiting.in_(TIMERS_OF_LIVE))
        .order_by(matches.c.started_at)
    )
    if player:
        live = live.where(
            matches.c.id.in_(select(seats.c.match_id).where(seats.c.player == player))
        )
    async with database.read() as connection:
        started = {row.id: row.started_at for row in await connection.execute(live)}
    store, found = MatchStore(database), list[Json]()
    for some in chunks([*started], 100):
        logs = await store.read(some)
        for id in some:
            about = {"id": id, "started_at": started[id]}
            if fault := logs[id].fault:
                found.append(about | {"fault": fault, "players": []})
            elif (match := logs[id].match) and not match.over:
                about |= {
                    "changed_at": match.changed_at,
                    "status": match.status,
                    "ruleset": match.start.ruleset,
                    "scores": [*match.game.scores],
                    "strangers": match.start.strangers,
                    "tournament": match.start.tournament,
                    "players": [who and {"id": who.id, "kind": who.kind} for who in match.seats],
                }
                found.append(about)
    return found
