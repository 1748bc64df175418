"""Tournaments in the simulation, through crashes, outages and each way that a match can end."""

import asyncio
from collections import Counter

import pytest
from msgspec.json import decode
from msgspec.structs import asdict
from sqlalchemy import delete, insert, update

from bench.chaos.checker import read_log
from cuarenta_contracts import tournaments as t
from cuarenta_contracts.commands import SeatPlayers, VoidMatch
from cuarenta_contracts.topics import COMMANDS
from cuarenta_gateway.accounts.tables import accounts, deleted
from cuarenta_match.tournaments import process_manager
from cuarenta_match.tournaments.domain.decisions import cancel
from cuarenta_match.tournaments.store import TournamentStore
from cuarenta_runtime.bus import Outgoing

from .simulation import Player, Weather, check
from .simulation.seeds import in_a_tournament

ROUGH = Weather(lost=0.1, late=0.1, repeated=0.3, crash=0.003, failure=0.05)


async def begun(world, *names, best_of=1, cut=True, **clock):
    players = [Player(world, name) for name in names]
    terms = t.Terms("knockout", "quito", 2, best_of, cut=cut, **clock)
    await players[0].command("copa", t.Create("Copa", terms))
    for player in players:
        await player.command("copa", t.Enter())
    await players[0].command("copa", t.Start())
    return players


async def as_served(player):
    await asyncio.sleep(8)
    return decode((await player.insist(lambda parts: parts.tournaments.read("copa"))).encoded)


async def ending_of(world, match_id):
    return (await read_log(world.databases["match"]))[match_id].match.ending


def test_it_makes_each_match_once_and_loses_no_result_while_match_crashes(stage):
    crashes = Counter()

    def crashes_often(process, step):
        is_a_write = process.name == "match" and step in ("begin", "commit", "committed")
        return is_a_write and process.world.happens(step, 0.03)

    async def story(world):
        world.restart("match", turn_seconds=900)
        world.weather, world.crashes = ROUGH, crashes_often
        await asyncio.wait_for(in_a_tournament(world), 600)
        world.weather, world.crashes = Weather(), lambda *_: False
        crashes.update(world.mishaps)
        return await check(world)

    for seed in range(6):
        assert stage.run(story, seed) == [], seed
    assert all(crashes[step] for step in ("begin", "commit", "committed"))


def test_the_checker_notices_a_match_that_is_made_twice(stage, monkeypatch):
    due = process_manager.commands_due

    def with_a_twin(*arguments):
        for command in due(*arguments):
            yield command
            yield SeatPlayers(**asdict(command) | {"match_id": f"twin{command.match_id}"})

    async def story(world):
        await in_a_tournament(world)
        return {violation.promise for violation in await check(world)}

    monkeypatch.setattr(process_manager, "commands_due", with_a_twin)
    assert "tournaments" in stage.run(story)


def test_it_is_played_to_its_end_while_season_and_kafka_are_down(stage):
    async def story(world):
        await asyncio.sleep(5)
        world.stop("season")
        world.broker.up = False
        await asyncio.wait_for(in_a_tournament(world), 120)
        world.broker.up = True
        world.start("season")
        return await check(world)

    assert stage.run(story) == []


LOSS = delete(accounts).where(accounts.c.id == "beto")
DELETION = [LOSS, insert(deleted).values(player="beto")]
BAN = [update(accounts).where(accounts.c.id == "beto").values(banned_at=1.0)]


@pytest.mark.parametrize("fate", [DELETION, BAN], ids=["deleted", "banned"])
def test_an_account_that_goes_is_expelled_with_no_message_and_no_season(stage, fate):
    async def story(world):
        world.stop("season")
        # With only two entries, its forfeits could end the tournament before it is expelled.
        ana, *_ = await begun(world, "ana", "beto", "carla", "dario", best_of=3)
        assert (await as_served(ana))["status"] == "running"
        async with world.databases["gateway"].write() as connection:
            for statement in fate:
                await connection.execute(statement)
        return await as_served(ana)

    found = stage.run(story)
    assert [row["players"] for row in found["standings"] if row["withdrawn"]] == [[None]]
    its_tables = [table for table in found["tables"] if None in table["players"]]
    assert {table["winner"] == 1 - table["players"].index(None) for table in its_tables} == {True}


def test_an_account_that_the_gateways_database_has_lost_keeps_its_entry(stage):
    async def story(world):
        ana, _ = await begun(world, "ana", "beto")
        async with world.databases["gateway"].write() as connection:
            await connection.execute(LOSS)
        return await as_served(ana)

    found = stage.run(story)
    assert found["status"] == "running" and not any(r["withdrawn"] for r in found["standings"])


def test_a_table_whose_match_is_voided_is_dealt_anew(stage):
    async def story(world):
        ana, _ = await begun(world, "ana", "beto")
        dealt = []
        for _ in range(3):
            [table] = (await as_served(ana))["tables"]
            dealt.append(table)
            void = VoidMatch(id="void", match_id=table["match"])
            world.broker.append(Outgoing(COMMANDS, void.match_id, void))
        assert len({table.pop("match") for table in dealt}) == 3
        assert dealt[0] == dealt[1] == dealt[2] and dealt[0]["decided_by"] is None

    stage.run(story)


@pytest.mark.parametrize("cause", ["no_show", "timed_out"])
def test_a_pause_stops_the_tournaments_own_clock_through_a_restart(stage, cause):
    async def story(world):
        clock = {"turn_seconds": 15, "reserve_seconds": 5, "arrival_seconds": 20}
        ana, beto = await begun(world, "ana", "beto", cut=False, **clock)
        [table] = (await as_served(ana))["tables"]
        for player in (ana, beto) if cause == "timed_out" else (ana,):
            await player.read(table["match"])
        await ana.command("copa", t.Pause())
        await asyncio.sleep(30)
        world.restart("match")
        await asyncio.sleep(60)
        view = decode((await ana.read(table["match"])).view)
        assert (view["paused"], view["deadline"], view["reserve"]) == (True, None, [5, 5])
        await ana.command("copa", t.Resume(table["match"]))
        await asyncio.sleep(18)
        assert await ending_of(world, table["match"]) is None
        await asyncio.sleep(12)
        return await ending_of(world, table["match"])

    assert stage.run(story).cause == cause


def test_a_substitution_and_a_cancellation_void_their_matches_in_rough_weather(stage):
    async def story(world):
        ana, *_ = players = [Player(world, name) for name in ("ana", "beto", "carla", "dora")]
        await ana.command("copa", t.Create("Copa", t.Terms("knockout", "quito", 4)))
        for at, player in enumerate(players):
            await player.command("copa", t.Enter(players[at ^ 1].who.id))
        await ana.command("copa", t.Start())
        world.weather = ROUGH
        await ana.command("copa", t.Substitute(1, "beto", "eva"))
        while not (await as_served(ana))["tables"]:
            pass
        await Player(world, "eva").command("copa", t.Enter())
        while not (tables := (await as_served(ana))["tables"]):
            pass
        assert "eva" in tables[0]["players"]
        await ana.command("copa", t.Cancel())
        world.weather = Weather()
        world.restart("match")
        assert (await as_served(ana))["tables"] == []
        await asyncio.sleep(10)
        return [each.match.ending for each in (await read_log(world.databases["match"])).values()]

    for seed in range(3):
        assert [ending.cause for ending in stage.run(story, seed)] == ["voided"] * 2


def test_a_cancellation_while_match_is_stopped_voids_its_table_afterwards(stage):
    async def story(world):
        ana, _ = await begun(world, "ana", "beto")
        [table] = (await as_served(ana))["tables"]
        world.stop("match")
        await TournamentStore(world.databases["match"], world.clock).amend("copa", cancel)
        await asyncio.sleep(100)
        world.start("match")
        await asyncio.sleep(20)
        return await ending_of(world, table["match"])

    assert stage.run(story).cause == "voided"


def test_a_settlement_that_finishes_it_still_ends_the_match_by_a_ruling(stage):
    async def story(world):
        ana, _ = await begun(world, "ana", "beto")
        [table] = (await as_served(ana))["tables"]
        await ana.command("copa", t.Settle(table["match"], 1))
        world.restart("match")
        assert (await as_served(ana))["status"] == "finished"
        return await ending_of(world, table["match"])

    ending = stage.run(story)
    assert (ending.cause, ending.winner) == ("ruling", 1)
