"""The cause of a 503 is named where the trouble is, and reaches the gateway over its link."""

import asyncio

import pytest
from sqlalchemy import update

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_eventsourcing.tables import commits
from cuarenta_match.log.store import MatchStore

from .test_feed_sequences import execute
from .test_sequences import on_turn


async def cause_of(world, work):
    with pytest.raises((RefusedError, UnavailableError)) as raised:
        await world.call("gateway", lambda process: work(process.parts))
    return raised.value.cause


def test_each_trouble_of_match_has_its_cause(stage, monkeypatch):
    async def lose_the_database(*_):
        raise UnavailableError("gone", "database")

    async def story(world):
        ana = await on_turn(world)
        id, who = ana.seat.match_id, ana.who

        def read(parts):
            return parts.dispatcher.read(id, who.id)

        def leave(parts):
            return parts.actions.abandon(id, who, "")

        def start(parts):
            return parts.actions.start(who, [None], False, "")

        world.clock_errors["gateway"] = -60
        assert await cause_of(world, leave) == "timeout"
        world.clock_errors.clear()

        await execute(world, "match", update(commits).values(format=99))
        world.restart("match", max_live_matches=1)
        await asyncio.sleep(10)
        assert await cause_of(world, start) == "overload"
        assert await cause_of(world, leave) == await cause_of(world, read) == "unreadable"

        monkeypatch.setattr(MatchStore, "read", lose_the_database)
        assert await cause_of(world, read) == "database"

    stage.run(story)
