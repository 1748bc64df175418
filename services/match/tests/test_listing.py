"""Tournaments were `listed` before the directory had a column for it."""

from sqlalchemy import text

from cuarenta_contracts.tournaments import Terms
from cuarenta_eventsourcing.store import Append, EventStore
from cuarenta_match.service import BLUEPRINT
from cuarenta_match.tournaments.domain.events import Created
from cuarenta_match.tournaments.streams import new_commit, stream_id
from cuarenta_runtime.migrations import migrate


async def test_the_migration_lists_those_whose_first_event_says_so(database):
    await migrate(database, "match", BLUEPRINT.migrations, "0011")
    for id, listed in (("public", True), ("private", False)):
        created = Created("rosa", Terms("swiss", "quito", 2, manual=True, listed=listed))
        await EventStore(database).append(
            [Append(stream_id(id), 0, [new_commit("create", 0, [created])])], {}
        )
        async with database.write() as connection:
            row = "INSERT INTO match_tournaments VALUES (:id, 'open', 0, 0, 'rosa', 1)"
            await connection.execute(text(row), {"id": id})
    await migrate(database, "match", BLUEPRINT.migrations)
    async with database.read() as connection:
        listed = await connection.scalars(text("SELECT id FROM match_tournaments WHERE listed"))
    assert listed.all() == ["public"]
