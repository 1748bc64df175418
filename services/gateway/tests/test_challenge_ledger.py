"""The ledger of challenges, where a request dies half way or a day goes by."""

from types import SimpleNamespace

import pytest
from sqlalchemy import insert, select

from cuarenta_contracts.base import Occupant, RefusedError
from cuarenta_contracts.challenges import (
    ACQUAINTANCE,
    CHALLENGES,
    Acquaintance,
    Challenge,
    Challenges,
)
from cuarenta_gateway.accounts.tables import accounts
from cuarenta_gateway.challenges.ledger import Ledger
from cuarenta_gateway.challenges.tables import challenges
from cuarenta_gateway.service import BLUEPRINT
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.queries import LocalPeers, QueryHandler
from tests.support.databases import database, database_url

__all__ = ["database", "database_url"]

ANA, DAY = Occupant("ana", "account"), 24 * 3600


@pytest.fixture
async def world(database):
    """`states` has what match says of each of Ana's challenges to Beto, by the match's id."""
    await migrate(database, "gateway", BLUEPRINT.migrations)
    beto = dict.fromkeys(("id", "username", "username_key", "password_hash"), "beto")
    async with database.write() as connection:
        await connection.execute(insert(accounts), beto | {"created_at": 0})
    world = SimpleNamespace(now=1000, states={})

    async def answer(question):
        known = [each for each in world.states.items() if each[0] in question.match_ids]
        return Challenges([Challenge(id, id, ANA, "beto", "quito", it, 1000) for id, it in known])

    async def never_met(_):
        return Acquaintance(have_met=False)

    peers = LocalPeers([QueryHandler(CHALLENGES, answer), QueryHandler(ACQUAINTANCE, never_met)])
    world.ledger = Ledger(database, peers, lambda: world.now)
    return world


async def test_challenges_that_never_reached_match_count_for_nothing(world):
    for attempt in range(5):
        await world.ledger.admit(f"lost {attempt}", ANA, "beto")
        assert await world.ledger.waiting_for("beto") == []
        with pytest.raises(RefusedError, match="still waiting"):  # It may yet arrive.
            await world.ledger.admit("other", ANA, "beto")
        world.now += 60


async def test_a_cancelled_challenge_still_counts_once_its_match_is_deleted(world):
    for id in "abc":
        await world.ledger.admit(id, ANA, "beto")
        world.states = {id: "waiting"}
        assert [each.code for each in await world.ledger.waiting_for("beto")] == [id]
        world.states, world.now = {}, world.now + 3600
    with pytest.raises(RefusedError, match="has not taken 3"):
        await world.ledger.admit("a", ANA, "beto")


async def test_a_challenge_is_forgotten_after_a_day_unless_it_still_waits(world, database):
    async def noted_after(seconds):
        world.now += seconds
        await world.ledger.purge()
        async with database.read() as connection:
            return sorted(await connection.scalars(select(challenges.c.match_id)))

    for id, state in (("a", "ended"), ("b", "waiting")):
        await world.ledger.admit(id, ANA, "beto")
        world.states[id] = state
    assert await noted_after(DAY - 1) == ["a", "b"]
    assert await noted_after(2) == ["b"]
    world.states["b"] = "ended"
    assert await noted_after(1) == []
