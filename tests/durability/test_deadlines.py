"""The deadline that a player is shown is the one that is applied, whatever has happened."""

import asyncio
from contextlib import suppress

import pytest
from msgspec.json import decode

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import COMMANDS

from .test_sequences import on_turn, play_once, stored

IDLE_SECONDS = 120


async def outage(world):
    world.stop("gateway")
    await asyncio.sleep(200)
    world.start("gateway")


async def restart(world):
    world.stop("match")
    await asyncio.sleep(200)
    world.start("match", "match")


async def rebalance(world):
    for replica in world.replicas("match"):
        world.broker.rebalance(COMMANDS, to=replica)
        await asyncio.sleep(3)


async def clock_set_back(world):
    world.clock_error = -3600


@pytest.mark.parametrize("mishap", [outage, restart, rebalance, clock_set_back])
def test_every_replica_shows_the_deadline_at_which_the_player_forfeits(stage, mishap):
    async def story(world):
        world.restart("match", idle_seconds=IDLE_SECONDS)
        await asyncio.sleep(5)
        ana = await on_turn(world)
        await asyncio.sleep(60)
        await mishap(world)
        await asyncio.sleep(6)

        views = []
        for replica in world.replicas("match"):
            world.broker.rebalance(COMMANDS, to=replica)
            await asyncio.sleep(0.2)
            views.append(await ana.read(ana.seat.match_id))
        [deadline] = {decode(update.view)["deadline"] for update in views}
        if mishap is rebalance:
            assert deadline == ana.view["deadline"]
        else:
            assert IDLE_SECONDS - 7 <= deadline - world.clock() <= IDLE_SECONDS
        await asyncio.sleep(deadline - world.clock() + 3)
        match = await stored(world, ana)
        assert match.status == "abandoned" and match.changed_at >= deadline

    stage.run(story)


@pytest.mark.parametrize("error", [-60, 60])
@pytest.mark.parametrize("service", ["gateway", "match", "ai-rivals", "season"])
def test_one_services_wrong_clock_forfeits_no_player_who_keeps_trying(stage, service, error):
    async def story(world):
        world.restart("match", idle_seconds=30)
        ana = await on_turn(world)
        for offset in (error, 0):
            world.clock_errors[service] = offset
            for _ in range(3):
                await asyncio.sleep(15)
                with suppress(UnavailableError):
                    await play_once(ana)
                    await ana.play(0)
                assert (await stored(world, ana)).status != "abandoned"

    # The first seed deals four of a kind, which ends the match before the story does.
    stage.run(story, seed=1)
