"""Tournaments and strangers in the simulation, with bad weather from their start to their end."""

import asyncio
from collections import Counter

import pytest
from msgspec.structs import asdict

from bench.chaos.checker import read_log
from cuarenta_contracts.commands import SeatPlayers
from cuarenta_season.tournaments import process_manager

from .simulation import Player, Weather, check
from .simulation.seeds import in_a_tournament

ROUGH = Weather(lost=0.1, late=0.1, repeated=0.3, crash=0.01, failure=0.05)


def crash_season_often(world):
    def crashes(process, step):
        chance = 0.25 if step == "publish commands" else 0.03  # That step is a rare one.
        return process.name == "season" and world.happens(step, chance)

    world.crashes = crashes


def test_a_tournament_makes_each_match_once_and_loses_no_result(stage):
    crashes = Counter()

    async def story(world):
        world.restart("match", turn_seconds=900)
        world.weather = ROUGH
        crash_season_often(world)
        await asyncio.wait_for(in_a_tournament(world), 600)
        world.weather, world.crashes = Weather(), lambda *_: False
        crashes.update(world.mishaps)
        return await check(world)

    for seed in range(6):
        assert stage.run(story, seed) == [], seed
    assert all(crashes[step] for step in ("begin", "commit", "committed", "publish commands"))


def test_the_checker_notices_a_match_that_is_made_twice(stage, monkeypatch):
    due = process_manager.commands_due

    def with_a_twin(state):
        for command in due(state):
            yield command
            yield SeatPlayers(**asdict(command) | {"match_id": f"twin{command.match_id}"})

    async def story(world):
        await in_a_tournament(world)
        return {violation.promise for violation in await check(world)}

    monkeypatch.setattr(process_manager, "commands_due", with_a_twin)
    assert "tournaments" in stage.run(story)


@pytest.mark.parametrize("seats", [2, 4])
def test_strangers_who_ask_until_they_are_answered_have_one_seat_each(stage, seats):
    async def story(world):
        world.restart("gateway", lapse_seconds=900)
        world.weather, players = ROUGH, [Player(world, f"p{n}", "guest") for n in range(9)]

        async def ask(player):
            await asyncio.sleep(world.dice.uniform(0, 6))
            await player.find_strangers(seats)

        await asyncio.gather(*map(ask, players))
        await asyncio.sleep(10)
        log = await read_log(world.databases["match"])
        seated = [(id, n, who.id) for id, each in log.items() for n, who in each.match.players]
        assert sorted(seated) == sorted((p.seat.match_id, p.seat.number, p.who.id) for p in players)

    for seed in range(3):
        stage.run(story, seed)


def test_an_outage_costs_a_stranger_neither_the_turn_nor_the_reserve(stage):
    async def story(world):
        await asyncio.sleep(5)
        players = [Player(world, "ana"), Player(world, "beto")]
        await asyncio.gather(*(player.find_strangers() for player in players))

        async def stored():
            [history] = (await read_log(world.databases["match"])).values()
            return history.match

        async def play_after(seconds):
            await asyncio.sleep(seconds)
            seat = (await stored()).game.turn
            player = next(each for each in players if each.seat.number == seat)
            playing = asyncio.create_task(player.play(1))
            await asyncio.sleep(1)
            playing.cancel()
            return (await stored()).reserve[seat]

        await asyncio.sleep(25)
        world.stop("gateway")
        await asyncio.sleep(100)
        world.start("gateway")
        assert await play_after(25) == 30
        assert await play_after(40) == pytest.approx(19, abs=1)
        await asyncio.sleep(57)
        assert (await stored()).status == "playing"
        await asyncio.sleep(6)
        assert (await stored()).status == "abandoned"

    stage.run(story)
