"""The sequences that break a careless feed or projection, each played out on the real handlers."""

import asyncio

import pytest
from sqlalchemy import delete, select, text

from bench.chaos.checker import read_log
from cuarenta_contracts import queries as q
from cuarenta_contracts.commands import StartMatch
from cuarenta_contracts.topics import COMMANDS, DEAD_LETTERS, EVENTS
from cuarenta_gateway.accounts.tables import accounts
from cuarenta_match.feed.history import History
from cuarenta_match.projections import rebuild as directory
from cuarenta_match.projections.tables import matches, seats, timers
from cuarenta_rules import Standing
from cuarenta_runtime.bus import Outgoing

from .simulation import Player, check
from .simulation.seeds import rebuild_projections, served_feed, served_statistics, served_table
from .test_sequences import lose_first, on_turn, stored


async def execute(world, service, statement):
    async with world.databases[service].write() as connection:
        result = await connection.execute(statement)
        return getattr(result, "returns_rows", True) and sorted(result.all())


def test_season_follows_the_topic_without_reading_the_history(stage, monkeypatch):
    async def story(world):
        await asyncio.sleep(5)
        monkeypatch.setattr(History, "page", None)
        world.restart("match")
        await (await on_turn(world)).leave()
        await asyncio.sleep(1)
        assert await served_table(world) == {"ana": Standing(abandoned=1)}

    stage.run(story)


@pytest.mark.parametrize("type", ["cuarenta.card_played", "cuarenta.match_abandoned"])
def test_an_event_that_kafka_loses_is_read_from_the_history(stage, type):
    async def story(world):
        lost = lose_first(world, lambda out: out.topic is EVENTS and out.message.type == type)
        await (await on_turn(world)).leave()
        await asyncio.sleep(6)
        assert lost and await served_table(world) == {"ana": Standing(abandoned=1)}
        assert (await served_statistics(world, ["ana"]))["ana"]["matches"] == 1

    stage.run(story)


@pytest.mark.parametrize("step", ["publish events", "events published"])
def test_the_relay_crashes_and_a_replica_that_stood_by_goes_on(stage, step):
    async def story(world):
        await asyncio.sleep(2)  # Both relay for a moment as they start, which repeats events.
        ana = await on_turn(world)
        await asyncio.sleep(1)
        replicas = world.replicas("match")
        world.crashes = lambda _, name: name == step and all(each.alive for each in replicas)
        world.start = lambda *_: None
        await ana.play(2)
        await asyncio.sleep(4)
        assert len(world.replicas("match")) == 1
        seqs = [event.data.seq for event in world.broker.messages(EVENTS)]
        assert [*dict.fromkeys(seqs)] == [*range(1, ana.view["seq"] + 1)]
        assert (len(seqs) > len(set(seqs))) == (step == "events published")

    stage.run(story)


def test_a_guests_match_is_deleted_only_after_the_relay_has_passed_it(stage):
    async def story(world):
        world.restart("match", guest_match_seconds=5)
        guest = await on_turn(world, "guest")
        world.restart("match", relay_seconds=1e6)
        await guest.leave()
        await asyncio.sleep(30)
        assert await read_log(world.databases["match"])

        world.restart("match", relay_seconds=0.25)
        await asyncio.sleep(5)
        last = world.broker.messages(EVENTS)[-1].data
        assert (last.type, last.record, last.players) == ("match_abandoned", None, None)
        assert not await read_log(world.databases["match"]) and not await served_feed(world)

        await (bea := Player(world, "bea")).start()
        await bea.leave()
        await asyncio.sleep(1)
        assert set(await served_table(world)) == {"bea"}, "the deletion passed for a gap"

    stage.run(story)


def test_a_deleted_offers_id_is_not_used_again(stage):
    async def story(world):
        world.restart("match", guest_match_seconds=5)
        ana = Player(world, "ana")
        await ana.insist(lambda parts: parts.actions.rematch("offer", ana.who, "beto", False))
        await ana.insist(lambda parts: parts.actions.abandon("offer", ana.who, ""))
        await asyncio.sleep(10)
        assert not await read_log(world.databases["match"])
        listed = await world.ask(q.LISTED, q.MatchIds(match_ids=["offer", "next"]))
        assert listed == q.Listed(unused=["offer"], others=[])

    stage.run(story)


def test_clearing_the_directory_keeps_the_log_and_a_rebuild_restores_it(stage):
    async def story(world):
        ana = await on_turn(world)
        await ana.leave()
        await (host := Player(world, "beto")).start(rival=None)
        await ana.start()
        await ana.play(1)
        log, tables = await read_log(world.databases["match"]), (matches, seats, timers)
        before = [await execute(world, "match", select(table)) for table in tables]
        for table in tables:
            await execute(world, "match", delete(table))
        await execute(world, "match", text("INSERT INTO match_waits VALUES ('x', 1, 'rival', 0)"))
        kept = await read_log(world.databases["match"])
        assert [each.commits for each in kept.values()] == [each.commits for each in log.values()]

        await directory.rebuild(world.databases["match"], world.settings["match"])
        assert [await execute(world, "match", select(table)) for table in tables] == before
        await Player(world, "carla").join(host)
        await ana.play(1)
        assert await check(world) == []

    stage.run(story)


def test_a_match_that_ends_during_the_directorys_rebuild_is_listed_as_ended(stage, monkeypatch):
    async def story(world):
        ana, read = await on_turn(world), directory.MatchStore.read

        class Overtaken(directory.MatchStore):
            async def read(self, ids):
                logs = await read(self, ids)
                if not ana.seat.left:
                    await ana.leave()
                return logs

        monkeypatch.setattr(directory, "MatchStore", Overtaken)
        await directory.rebuild(world.databases["match"], world.settings["match"])
        page = await world.ask(q.MATCHES, q.MatchesQuestion(player="ana", limit=5))
        assert [match.status for match in page.matches] == ["abandoned"]

    stage.run(story)


def test_a_rebuild_keeps_a_result_that_season_counts_meanwhile_on_a_slower_clock(stage):
    async def story(world):
        clock, world.clock = world.clock, lambda: clock() - 1
        world.restart("season")
        world.clock = clock
        ana, ask = await on_turn(world), world.ask

        async def end_a_match_after_the_last_page(query, question):
            answer = await ask(query, question)
            if query is q.FEED and not ana.seat.left:
                world.ask = ask
                await ana.leave()
                await asyncio.sleep(0.9)
                assert await served_table(world)
            return answer

        await asyncio.sleep(5)
        world.ask = end_a_match_after_the_last_page
        await rebuild_projections(world)
        world.stop("match")  # So that season can't mend it from the history.
        assert await served_table(world) == {"ana": Standing(abandoned=1)}

    stage.run(story)


@pytest.mark.parametrize("how", ["by the command", "by starting season"])
def test_a_rebuild_into_an_empty_database_ranks_no_deleted_account(stage, how):
    async def story(world):
        await (await on_turn(world)).leave()
        await (bea := Player(world, "bea")).start()
        await bea.leave()
        await asyncio.sleep(1)
        assert set(await served_table(world)) == {"ana", "bea"}

        world.stop("season")
        await execute(world, "gateway", delete(accounts).where(accounts.c.id == "ana"))
        await world.empty("season")
        if how == "by the command":
            await rebuild_projections(world)
        world.start("season")
        await asyncio.sleep(5)
        assert set(await served_table(world)) == {"bea"}
        statistics = await served_statistics(world, ["ana", "bea"])
        assert [each["matches"] for each in statistics.values()] == [0, 1]

    stage.run(story)


@pytest.mark.parametrize(("down", "missing"), [("season", []), ("ai-rivals", ["ai-rivals"])])
def test_an_idle_player_times_out_while_a_service_that_they_do_not_need_is_down(
    stage, down, missing
):
    async def story(world):
        ana = await on_turn(world)
        world.stop(down)
        ask = world.ask

        async def slowly_if_down(query, question):
            await asyncio.sleep(8 if query.service == down else 0)
            return await ask(query, question)

        world.ask = slowly_if_down
        world.restart("match", idle_seconds=30)
        await directory.rebuild(world.databases["match"], world.settings["match"])
        await asyncio.sleep(40)
        assert (await stored(world, ana)).status == "abandoned"
        assert await world.replicas("gateway")[0].parts.readiness.missing() == missing

    stage.run(story)


@pytest.mark.parametrize("apart", [0, 1], ids=["in one batch", "one after the other"])
def test_a_second_start_with_the_same_invite_is_set_aside_and_blocks_nobody(stage, apart):
    async def story(world):
        ana = await on_turn(world)
        world.broker.rebalance(COMMANDS, to=world.replicas("match")[0])
        for id in ("first", "second"):
            start = StartMatch(id=id, match_id=id, player=ana.who, invite="same")
            world.broker.append(Outgoing(COMMANDS, ana.seat.match_id, start))
            if apart:
                await asyncio.sleep(apart)
        async with asyncio.timeout(5):
            await ana.play(1)
        [letter] = world.broker.messages(DEAD_LETTERS)
        assert '"second"' in letter.payload and "invite" in letter.reason
        assert set(await read_log(world.databases["match"])) == {ana.seat.match_id, "first"}

    stage.run(story)
