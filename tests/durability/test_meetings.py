"""Strangers in the simulation, with bad weather from their start to their end."""

import asyncio
from collections import Counter

import pytest

from bench.chaos.checker import read_log

from .simulation import Player, Weather

ROUGH = Weather(lost=0.1, late=0.1, repeated=0.3, crash=0.01, failure=0.05)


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


@pytest.mark.parametrize("seats", [2, 4])
def test_all_who_keep_searching_are_dealt_in_once_among_others_who_never_come(stage, seats):
    async def story(world):
        world.restart("gateway", lapse_seconds=900)
        world.weather = ROUGH

        async def meet(number):
            await asyncio.sleep(world.dice.uniform(0, 12))
            return (await Player(world, f"p{number}", "guest").meet_strangers(seats))["id"]

        async def ask_and_leave(number):
            await asyncio.sleep(world.dice.uniform(0, 8))
            await (ghost := Player(world, f"g{number}", "guest")).find_strangers(seats)
            await asyncio.sleep(world.dice.uniform(0, 30))
            seat = (ghost.seat.match_id, ghost.who.id)
            await ghost.insist(lambda parts: parts.attendance.leave(*seat))

        async with asyncio.timeout(600):
            met = await asyncio.gather(*map(meet, range(8)), *map(ask_and_leave, range(3)))
        log = await read_log(world.databases["match"])
        dealt = {id: seats for id, each in log.items() if each.match.game.dealer is not None}
        assert Counter(filter(None, met)) == dealt

    for seed in range(4):
        stage.run(story, seed)


def test_an_outage_takes_nothing_of_the_time_to_turn_up(stage):
    async def story(world):
        world.restart("gateway", lapse_seconds=900)
        await asyncio.sleep(5)
        players = [Player(world, "ana"), Player(world, "beto")]
        await asyncio.gather(*(player.find_strangers() for player in players))
        world.stop("gateway")
        await asyncio.sleep(100)
        world.start("gateway")
        for wait, cause in ((15, None), (12, "no_show")):
            await asyncio.sleep(wait)
            [history] = (await read_log(world.databases["match"])).values()
            assert (history.match.ending and history.match.ending.cause) == cause

    stage.run(story)


def test_an_outage_costs_a_stranger_neither_the_turn_nor_the_reserve(stage):
    async def story(world):
        await asyncio.sleep(5)
        players = [Player(world, "ana"), Player(world, "beto")]
        await asyncio.gather(*(player.find_strangers() for player in players))
        for player in players:
            await player.read(player.seat.match_id)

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
