"""The lobby, where season is away, or has to find the live tables in the history."""

import asyncio

from msgspec.json import decode
from msgspec.structs import replace
from sqlalchemy import select

from bench.chaos.checker import read_log
from cuarenta_contracts.topics import EVENTS
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_gateway.api.bodies import NewPlay
from cuarenta_match.feed.history import History
from cuarenta_season.lobby.tables import live_matches

from .simulation import Player, Weather
from .test_feed_sequences import execute
from .test_sequences import on_turn


async def strangers_at_play(world, *names, plays=12):
    """The first of two guests, and the view after so many plays."""
    world.restart("match", turn_seconds=3600)
    players = [Player(world, name, "guest") for name in names]
    view, _ = await asyncio.gather(*(each.meet_strangers(2) for each in players))
    by_seat = {each.seat.number: each for each in players}
    for _ in range(plays):
        view = await make_a_play(by_seat[view["turn"]])
    return players[0], view


async def make_a_play(player):
    view = decode((await player.read(id := player.seat.match_id)).view)
    play = NewPlay(**view["legal"][-1], seq=view["seq"])
    key = f"play {view['seq']}"
    return decode(await player.insist(lambda parts: parts.actions.play(id, player.who, play, key)))


async def lobby_of(world):
    return decode(await world.call("gateway", lambda process: process.parts.lobby.encoded()))


async def tables_of(world):
    return [(t["id"], t["scores"], t["plays"]) for t in (await lobby_of(world))["tables"]]


def test_a_table_is_right_though_the_topic_loses_and_repeats_its_events(stage):
    async def story(world):
        world.weather = Weather(lost=0.2, late=0.2, repeated=0.3, crash=0.005)
        _, view = await strangers_at_play(world, "rosa", "luis")
        world.weather = Weather()
        await asyncio.sleep(20)
        assert await tables_of(world) == [(view["id"], view["scores"], 12)]

    for seed in range(3):
        stage.run(story, seed)


def test_a_table_goes_whose_match_ended_and_was_deleted_while_season_was_away(stage):
    async def story(world):
        rosa, view = await strangers_at_play(world, "rosa", "luis")
        await Player(world, "eva", "guest").find_strangers(4)
        await asyncio.sleep(3)
        assert len(await tables_of(world)) == 1
        world.stop("season")
        await asyncio.sleep(3)
        assert await lobby_of(world) == {
            "waiting": [{"ruleset": "quito", "seats": 4, "players": 1}],
            "tables": [],
            "tournaments": [],
            "unavailable": ["tables"],
        }

        world.loses = lambda outgoing: outgoing.topic is EVENTS
        await rosa.insist(lambda parts: parts.actions.abandon(view["id"], rosa.who, "leave"))
        await asyncio.sleep(world.settings["match"].guest_match_seconds + 60)
        assert view["id"] not in await read_log(world.databases["match"])
        world.start("season")
        await asyncio.sleep(10)
        assert await execute(world, "season", select(live_matches)) == []

    stage.run(story)


def test_a_new_season_reads_the_plays_of_no_match_that_is_private_or_over(stage, monkeypatch):
    async def story(world):
        await on_turn(world)
        gone, ended = await strangers_at_play(world, "eva", "juan")
        await gone.insist(lambda parts: parts.actions.abandon(ended["id"], gone.who, "leave"))
        _, view = await strangers_at_play(world, "rosa", "luis")
        await asyncio.sleep(5)
        world.stop("season")
        await world.empty("season")
        read, page_of = [], History.page

        async def noted(self, question):
            read.extend(map(decode, (page := await page_of(self, question)).events))
            return page

        monkeypatch.setattr(History, "page", noted)
        world.restart("match")
        world.start("season")
        await asyncio.sleep(10)
        assert await tables_of(world) == [(view["id"], view["scores"], 12)]
        assert {e["subject"] for e in read if e["type"] == "cuarenta.card_played"} == {view["id"]}

    stage.run(story)


def test_a_match_may_end_or_begin_between_two_pages_of_the_history(stage, monkeypatch):
    async def story(world):
        eva, ending = await strangers_at_play(world, "eva", "juan")
        _, lasting = await strangers_at_play(world, "rosa", "luis")
        await asyncio.sleep(5)
        world.stop("season")
        await world.empty("season")
        page_of, go_on = History.page, asyncio.Event()

        async def in_small_pages(self, question):
            if question.after and Cursor.parse(question.after).position > 8:
                await go_on.wait()
            return await page_of(self, replace(question, limit=4))

        monkeypatch.setattr(History, "page", in_small_pages)
        world.loses = lambda outgoing: outgoing.topic is EVENTS
        world.restart("match")
        world.start("season")
        await asyncio.sleep(5)
        assert [id for id, _, plays in await tables_of(world) if plays < 12] == [ending["id"]]

        await eva.insist(lambda parts: parts.actions.abandon(ending["id"], eva.who, "leave"))
        _, new = await strangers_at_play(world, "ana", "beto")
        go_on.set()
        await asyncio.sleep(30)
        assert await tables_of(world) == [(v["id"], v["scores"], 12) for v in (new, lasting)]

    stage.run(story)


def test_a_crowd_that_asks_at_once_costs_one_reading(stage, monkeypatch):
    async def story(world):
        world.stop("gateway")
        world.start("gateway")
        asked, ask = [], world.replicas("gateway")[0].parts.peers.ask

        async def noted(query, question):
            asked.append(query.name)
            return await ask(query, question)

        monkeypatch.setattr(world.replicas("gateway")[0].parts.peers, "ask", noted)
        await asyncio.gather(*(lobby_of(world) for _ in range(200)))
        assert asked.count("live-tables") == asked.count("listed-tournaments") == 1

    stage.run(story)
