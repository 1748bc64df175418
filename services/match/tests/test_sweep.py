"""How replicas share the sweep, on both databases."""

from types import SimpleNamespace

import pytest
from sqlalchemy import insert

from cuarenta_match.projections.tables import timers
from cuarenta_match.service import BLUEPRINT
from cuarenta_match.settings import MatchSettings
from cuarenta_match.sweep import Sweep
from cuarenta_runtime.migrations import migrate

SETTINGS = MatchSettings(secret="-" * 32, sweep_seconds=2, resend_seconds=0.001)


class Replica:
    """It is its sweep's bus and its admission."""

    connected, seated_matches = True, 0

    def __init__(self, database):
        self._sweep = Sweep(database, self, self, SETTINGS, lambda: self._now)

    async def publish(self, messages):
        self._woken += [each.key for each in messages]

    async def wakes_at(self, now):
        self._now, self._woken = now, []
        await self._sweep.run()
        return self._woken


@pytest.fixture
async def replicas(database):
    """A rival is overdue at the one live match."""
    await migrate(database, "match", BLUEPRINT.migrations)
    async with database.write() as connection:
        await connection.execute(insert(timers).values(("m", 5, "rival", 0)))
    return SimpleNamespace(one=Replica(database), other=Replica(database))


async def test_one_replica_sweeps_and_the_other_takes_its_count(replicas):
    for now in (10, 11.9, 13.9):
        assert await replicas.one.wakes_at(now) == ["m"]
        assert await replicas.other.wakes_at(now + 1) == []
    assert replicas.other.seated_matches == 1


async def test_another_takes_over_from_one_that_has_stopped(replicas):
    await replicas.one.wakes_at(10)
    assert await replicas.other.wakes_at(12) == ["m"]


async def test_one_that_has_lost_kafka_leaves_the_sweep_to_another(replicas):
    replicas.one.connected = False
    assert await replicas.one.wakes_at(10) == []
    assert await replicas.other.wakes_at(10.5) == ["m"]


async def test_a_sweep_noted_by_a_clock_that_was_ahead_holds_up_nobody(replicas, database):
    await replicas.one.wakes_at(3600)
    async with database.write() as connection:
        await connection.execute(timers.update().values(due_at=0))
    assert await replicas.other.wakes_at(10) == ["m"]
