"""The sequences that break a careless design, each played out on the real handlers.

One needs PostgreSQL's own locks, and is in test_cluster.py: a replica frozen before its COMMIT.
"""

import asyncio

import pytest
from msgspec.json import decode

from bench.chaos.checker import read_log
from cuarenta_contracts import queries as q
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import PlayCard, WakeMatch
from cuarenta_contracts.topics import COMMANDS, EVENTS, TURNS, UPDATES
from cuarenta_gateway.api.bodies import NewPlay
from cuarenta_match.log.store import EventStore
from cuarenta_rules import Standing
from cuarenta_runtime.bus import Outgoing

from .simulation import Player, check
from .simulation.seams import answer
from .simulation.seeds import rebuild_projections, served_table


async def on_turn(world, kind="account"):
    player = Player(world, "ana", kind)
    await player.start()
    await player.play(1)
    return player


async def stored(world, player):
    return (await read_log(world.databases["match"]))[player.seat.match_id].match


async def play_once(player):
    """One attempt at the first legal play, with no retry to hide a failure."""
    view = player.view
    play = player.seat.plays[view["seq"]] = view["legal"][0]
    arguments = (view["id"], player.who, NewPlay(**play, seq=view["seq"]), "")
    return decode(await player.attempt(lambda parts: parts.actions.play(*arguments)))


def lose_first(world, matches):
    lost = []

    def loses(outgoing):
        if not lost and matches(outgoing):
            lost.append(outgoing)
            return True
        return False

    world.loses = loses
    return lost


@pytest.mark.parametrize("told", [True, False], ids=["told of it", "not even told"])
def test_a_partition_leaves_a_replica_and_comes_back(stage, told):
    async def story(world):
        await asyncio.sleep(1)
        first, second = world.replicas("match")
        if not told:
            first.service.subscriptions[0].on_assign = lambda _: None
        world.broker.rebalance(COMMANDS, to=first)
        ana = await on_turn(world)
        world.broker.rebalance(COMMANDS, to=second)
        await ana.play(2)

        question = q.SeatQuestion(match_id=ana.seat.match_id, player="ana")
        assert decode((await answer(first, q.SEAT, question)).view) == ana.view
        world.broker.rebalance(COMMANDS, to=first)
        assert (await play_once(ana))["seq"] > ana.view["seq"]
        assert await check(world) == []

    stage.run(story)


def test_a_replica_wakes_with_a_batch_that_its_successor_has_stored(stage):
    async def story(world):
        ana = await on_turn(world)
        frozen, successor = world.replicas("match")
        world.broker.rebalance(COMMANDS, to=frozen)
        step, steps, thaw = frozen.step, [], asyncio.Event()

        async def freeze_before_writing(name):
            if name == "begin" and asyncio.current_task() is frozen.consumers[0]:
                steps.append(name)
                world.broker.rebalance(COMMANDS, to=successor)
                await thaw.wait()
            await step(name)

        frozen.step = freeze_before_writing
        await ana.play(3)
        before = await stored(world, ana)
        thaw.set()
        await asyncio.sleep(5)
        assert steps and await stored(world, ana) == before
        assert await check(world) == []

    stage.run(story)


def test_a_crash_between_the_append_and_the_publish(stage):
    async def story(world):
        ana, replicas = await on_turn(world), world.replicas("match")
        world.crashes = lambda _, step: step == "publish updates" and all(r.alive for r in replicas)
        began = world.clock()
        assert (await play_once(ana))["seq"] > ana.view["seq"]
        assert not all(replica.alive for replica in replicas)
        await ana.play(0)
        assert world.clock() - began < 2, "the rival's turn had to wait for the sweep"
        assert await check(world) == []

    stage.run(story)


@pytest.mark.parametrize(
    "last",
    [
        lambda out: out.topic is TURNS,
        lambda out: isinstance(out.message, PlayCard) and out.message.player.kind == "rival",
        lambda out: out.topic is UPDATES and out.message.command_id.startswith("rival"),
    ],
    ids=["the rival's turn", "the rival's play", "its update"],
)
def test_the_last_message_of_a_turn_is_lost(stage, last):
    async def story(world):
        ana = await on_turn(world)
        lost = lose_first(world, last)
        async with asyncio.timeout(11):
            await ana.play(1)
        assert lost and ana.view["legal"]
        assert await check(world) == []

    stage.run(story)


def test_a_command_that_lands_after_its_503_is_dropped(stage):
    async def story(world):
        ana = await on_turn(world)
        held = lose_first(world, lambda out: isinstance(out.message, PlayCard))
        with pytest.raises(UnavailableError):
            await play_once(ana)
        world.broker.append(held[0])
        await asyncio.sleep(5)
        assert (await stored(world, ana)).seq == ana.view["seq"]
        assert (await play_once(ana))["seq"] > ana.view["seq"]

    stage.run(story)


def test_rewound_offsets_bring_back_no_deleted_guest_match(stage):
    async def story(world):
        world.restart("match", guest_match_seconds=20)
        await (await on_turn(world, "guest")).leave()
        assert await read_log(world.databases["match"])
        await asyncio.sleep(30)
        assert not await read_log(world.databases["match"])
        for topic in (TURNS, COMMANDS):
            world.broker.rewind(topic)
        await asyncio.sleep(5)
        assert not await read_log(world.databases["match"])

    stage.run(story)


def test_rewound_offsets_publish_only_where_a_match_stands(stage):
    async def story(world):
        ana = await on_turn(world)
        await ana.play(8)
        await asyncio.sleep(10)
        updates = len(world.broker.messages(UPDATES))
        world.broker.rewind(COMMANDS)
        await asyncio.sleep(5)
        assert len(world.broker.messages(UPDATES)) == updates + 1
        assert await check(world) == []

    stage.run(story)


def test_an_old_command_that_comes_again_costs_no_replay(stage, monkeypatch):
    async def story(world):
        ana = await on_turn(world)
        await ana.play(3)
        await asyncio.sleep(10)
        plays = [each for each in world.broker.messages(COMMANDS) if isinstance(each, PlayCard)]
        read, loaded = EventStore.read, []

        async def noted(store, ids):
            loaded.extend(ids)
            return await read(store, ids)

        monkeypatch.setattr(EventStore, "read", noted)
        for play, loads in ((plays[0], []), (plays[-1], [ana.seat.match_id])):
            world.broker.append(Outgoing(COMMANDS, play.match_id, play))
            await asyncio.sleep(1)
            assert loaded == loads

    stage.run(story)


def test_a_start_whose_answer_was_lost_makes_one_match(stage):
    async def story(world):
        lost = lose_first(world, lambda out: out.topic is UPDATES)
        await (ana := Player(world, "ana")).start()
        assert lost and [*await read_log(world.databases["match"])] == [ana.seat.match_id]

    stage.run(story)


@pytest.mark.parametrize("down", ["gateways", "kafka"])
def test_twenty_minutes_down_forfeit_nobody(stage, down):
    async def story(world):
        world.restart("match", idle_seconds=120, sweep_seconds=20, heartbeat_seconds=10)
        world.restart("gateway", heartbeat_seconds=10, recheck_seconds=60)
        ana = await on_turn(world)
        await asyncio.sleep(100)
        if down == "gateways":
            world.stop("gateway")
        world.broker.up = down != "kafka"
        await asyncio.sleep(20 * 60)
        world.broker.up = True
        world.restart("gateway")

        await asyncio.sleep(110)
        assert (await stored(world, ana)).status == "playing"
        await asyncio.sleep(60)
        assert (await stored(world, ana)).status == "abandoned", "the clock never ran again"

    stage.run(story)


def test_a_time_out_that_a_play_overtook_does_nothing(stage):
    async def story(world):
        world.restart("match", idle_seconds=30)
        ana = await on_turn(world)
        world.loses = lambda out: isinstance(out.message, WakeMatch)
        id, seq = ana.seat.match_id, ana.view["seq"]
        await asyncio.sleep(40)
        await ana.play(1)
        await asyncio.sleep(40)

        for seen, status in ((seq, "playing"), (ana.view["seq"], "abandoned")):
            wake = WakeMatch(id=f"wake-{seen}", match_id=id, seq=seen)
            world.broker.append(Outgoing(COMMANDS, id, wake))
            await asyncio.sleep(1)
            assert (await stored(world, ana)).status == status

    stage.run(story)


def test_a_new_season_length_and_a_rebuild_move_no_result(stage):
    async def story(world):
        await (await on_turn(world)).leave()
        await asyncio.sleep(2)
        before = await world.ask(q.SEASONS, q.Nothing())
        world.restart("season", season_length="1 day")
        await rebuild_projections(world)
        world.broker.rewind(EVENTS)
        await asyncio.sleep(1)
        assert await world.ask(q.SEASONS, q.Nothing()) == before
        assert await served_table(world, "2027-01") == {"ana": Standing(abandoned=1)}

    stage.run(story)
