"""Following the gateway's deletions and bans, on both databases."""

from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select

from cuarenta_contracts.accounts import REMOVALS, BanChange, Removals
from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.queries import LocalPeers, QueryHandler
from cuarenta_season.accounts import forgotten
from cuarenta_season.removals import follow_removals
from cuarenta_season.service import BLUEPRINT, projectors_for
from cuarenta_season.settings import SeasonSettings
from cuarenta_season.standings.results import Result
from cuarenta_season.standings.tables import standings
from cuarenta_season.statistics.projection import Statistics

NOW = 1798164268.0
WINS = [Result(f"m-{player}", player, NOW, "nina", "win", 3) for player in ("ana", "bea")]


@pytest.fixture
async def projectors(database):
    await migrate(database, "season", BLUEPRINT.migrations)
    projectors = projectors_for(database, LocalPeers(), SeasonSettings(secret="-" * 32))
    await count_wins(projectors["standings"])
    return projectors


async def count_wins(projector):
    async with projector.writing() as transaction:
        await projector.projection.store(transaction, WINS)


async def follow(database, projectors, deleted=(), bans=()):
    async def removals(_):
        return Removals([*deleted], [*bans])

    gateway = LocalPeers([QueryHandler(REMOVALS, removals)])
    await follow_removals(database, gateway, [*projectors.values()])


async def players_in(database, table):
    async with database.read() as connection:
        return set(await connection.scalars(select(table.c.player)))


async def test_a_batch_prepared_before_a_deletion_brings_nobody_back(
    database, projectors, monkeypatch
):
    write = database.write

    @asynccontextmanager
    async def write_and_then_a_late_batch(*patience):
        async with write(*patience) as connection:
            yield connection
        with monkeypatch.context() as plainly:
            plainly.setattr(database, "write", write)
            await count_wins(projectors["standings"])

    monkeypatch.setattr(database, "write", write_and_then_a_late_batch)
    await follow(database, projectors, deleted=["ana"])
    assert await players_in(database, standings) == {"bea"}


async def test_a_deletion_that_fails_half_way_is_not_noted_as_done(
    database, projectors, monkeypatch
):
    async def fail(*_):
        raise UnavailableError("down")

    monkeypatch.setattr(Statistics, "remove", fail)
    with pytest.raises(UnavailableError):
        await follow(database, projectors, deleted=["ana"])
    assert not await players_in(database, forgotten)


async def test_the_same_answer_hides_a_banned_account_until_the_ban_is_lifted(database, projectors):
    await follow(database, projectors, bans=[BanChange("ana", True, NOW)])
    assert await players_in(database, standings) == {"bea"}
    await follow(database, projectors, bans=[BanChange("ana", False, NOW + 1)])
    assert await players_in(database, standings) == {"ana", "bea"}
