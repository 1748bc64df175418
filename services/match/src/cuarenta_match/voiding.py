"""Ending live matches for nobody, with the database alone and no running service.

A running owner finds the new event when it next compares its followers with the log.
"""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select

from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.commands import VoidMatch
from cuarenta_eventsourcing.store import ConflictError
from cuarenta_rules import Refusal
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.storage.copying import allow_long_work

from .domain.decisions import decide
from .log.store import MatchStore
from .log.streams import Change
from .projections.rows import rows_after
from .projections.tables import matches
from .settings import MatchSettings


class Voided(NamedTuple):
    """The `unreadable` matches are left as they were, and can't be played either."""

    matches: int
    unreadable: list[str]


async def void_match(database: Database, match_id: str, settings: MatchSettings) -> None:
    (change,) = await _void(MatchStore(database), [match_id], settings)
    if fault := change.stream.fault:
        raise RefusedError("unreadable", f"match {match_id} is damaged: {fault}")
    if change.match is None:
        raise RefusedError("not_found", f"there is no match {match_id!r}.")
    if not change.commits:
        raise RefusedError("match_over", f"match {match_id} is over already.")


async def void_live_matches(database: Database, settings: MatchSettings) -> Voided:
    """For a log that has been taken back in time.

    A match there may have gone on to its end before, and an ended match's record shows its seed to
    anybody. So its hands, and every deal still to come, can't be taken for secret.
    """
    unended = select(matches.c.id).where(matches.c.ended_at.is_(None))
    async with database.snapshot(patience=None) as connection:
        await allow_long_work(connection)
        live = list(await connection.scalars(unended))
    store, changes = MatchStore(database), list[Change]()
    for some in chunks(live, 100):
        changes += await _void(store, some, settings)
    unreadable = [change.stream.id for change in changes if change.stream.fault]
    return Voided(sum(bool(change.commits) for change in changes), unreadable)


async def _void(store: MatchStore, ids: Sequence[str], settings: MatchSettings) -> list[Change]:
    """Load, decide and append, as for any command. After a conflict it does all three again."""
    while True:
        changes = [Change(stream) for stream in (await store.load(ids)).values()]
        for change in changes:
            command = VoidMatch(id=secrets.token_hex(16), match_id=change.stream.id)
            if not isinstance(events := decide(change.match, command, secrets.token_hex), Refusal):
                change.accept(command.id, round(time.time(), 6), events)
        with suppress(ConflictError):
            await store.append(changes, rows_after(changes, settings))
            return changes
