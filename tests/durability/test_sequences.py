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
from cuarenta_contracts.topics import COMMANDS, EVENTS, TURNS
from cuarenta_gateway.api.bodies import NewPlay
from cuarenta_match.log.store import MatchStore
from cuarenta_rules import Standing
from cuarenta_runtime.bus import Outgoing

from .simulation import Player, check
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


def cut_first(world, matches):
    """Break the link that is about to carry such a frame. A frame is a list, with its tag first."""
    cut = []

    def cuts(frame):
        if not cut and matches(frame):
            cut.append(frame)
            return True
        return False

    world.cuts = cuts
    return cut


async def owners(world):
    """Both replicas of match, once they have joined their group. The first has every partition."""
    await asyncio.sleep(1.5)
    world.broker.rebalance(COMMANDS, to=world.replicas("match")[0])
    await asyncio.sleep(0.1)
    return world.replicas("match")


async def friends(world):
    """Two at a match that has been dealt, the one on turn first."""
    host, friend = Player(world, "ana"), Player(world, "beto")
    await host.start(rival=None)
    await friend.join(host)
    for player in (host, friend):
        player.view = decode((await player.read(host.seat.match_id)).view)
    return (host, friend) if host.view["legal"] else (friend, host)


async def a_former_owner_appends_late(world):
    """Its gateway has died, so nobody sends the play again. Returns the seconds until it shows."""
    frozen, successor = await owners(world)
    mover, waiter = await friends(world)
    step, is_held, thaw = frozen.step, asyncio.Event(), asyncio.Event()

    async def freeze_before_appending(name):
        if name == "begin" and asyncio.current_task() is frozen.tasks["Inbox.run"]:
            is_held.set()
            await thaw.wait()
        await step(name)

    world.cuts = lambda frame: (
        frame[0] == "Execute" and setattr(frozen, "step", freeze_before_appending)
    )
    playing = asyncio.create_task(play_once(mover))
    await is_held.wait()
    world.restart("gateway")
    with pytest.raises(UnavailableError):
        await playing
    world.broker.rebalance(COMMANDS, to=successor)
    waiting = asyncio.create_task(waiter.play(0))
    await asyncio.sleep(3)
    thaw.set()
    return await seconds_until(waiting)


async def an_owner_never_hears_that_its_partitions_moved(world):
    """Returns the seconds that three turns against a rival then take."""
    former, successor = await owners(world)
    ana = await on_turn(world)
    world.broker.cut_off.add(former)
    world.broker.rebalance(COMMANDS, to=successor)
    await asyncio.sleep(0.1)
    return await seconds_until(asyncio.create_task(ana.play(3)))


async def a_new_replica_is_not_yet_in_dns(world):
    """Returns the seconds that three turns take, if Kafka would give it every partition."""
    known = await owners(world)
    ana = await on_turn(world)
    world.can_find = known.__contains__
    world.start("match")
    await asyncio.sleep(1)
    if (newcomer := world.replicas("match")[-1]) in world.broker.members(COMMANDS):
        world.broker.rebalance(COMMANDS, to=newcomer)
    await asyncio.sleep(0.1)
    return await seconds_until(asyncio.create_task(ana.play(3)))


async def friends_play_while_kafka_is_frozen(world):
    """A third player's rival can't be sent its turn. Returns the seconds for three plays."""
    ana, (mover, waiter) = Player(world, "carla"), await friends(world)
    await ana.start()
    await ana.play(0)
    world.broker.is_frozen = True
    await play_once(ana)
    moving = asyncio.create_task(mover.play(2))
    seconds = await seconds_until(asyncio.create_task(waiter.play(1)))
    moving.cancel()
    return seconds


async def seconds_until(task):
    """A minute at most."""
    began = asyncio.get_running_loop().time()
    await asyncio.wait([task], timeout=60)
    if not task.cancel():
        task.result()
    return asyncio.get_running_loop().time() - began


@pytest.mark.parametrize(
    ("sequence", "seconds"),
    [
        (a_former_owner_appends_late, 6),
        (an_owner_never_hears_that_its_partitions_moved, 3),
        (a_new_replica_is_not_yet_in_dns, 3),
        (friends_play_while_kafka_is_frozen, 3),
    ],
)
def test_play_goes_on_when(stage, sequence, seconds):
    async def story(world):
        assert await sequence(world) < seconds
        world.broker.is_frozen = False
        assert await check(world) == []

    stage.run(story)


@pytest.mark.parametrize("told", [True, False], ids=["told of it", "not even told"])
def test_a_partition_leaves_a_replica_and_comes_back(stage, told):
    async def story(world):
        first, second = await owners(world)
        ana = await on_turn(world)
        if not told:
            world.broker.cut_off.add(first)
        world.broker.rebalance(COMMANDS, to=second)
        await ana.play(2)

        world.broker.rebalance(COMMANDS, to=first)
        world.broker.cut_off.clear()
        await asyncio.sleep(1)
        # Her time runs from when the new owner could first be reached, so she may have gained some.
        view = decode((await ana.read(ana.seat.match_id)).view)
        assert view == ana.view | {"deadline": max(view["deadline"], ana.view["deadline"])}
        assert (await play_once(ana))["seq"] > ana.view["seq"]
        assert await check(world) == []

    stage.run(story)


def test_a_replica_wakes_with_a_batch_that_its_successor_has_stored(stage):
    async def story(world):
        frozen, successor = await owners(world)
        ana = await on_turn(world)
        step, steps, thaw = frozen.step, [], asyncio.Event()

        async def freeze_before_writing(name):
            if name == "begin" and asyncio.current_task() is frozen.tasks["Inbox.run"]:
                steps.append(name)
                world.broker.rebalance(COMMANDS, to=successor)
                await thaw.wait()
            await step(name)

        world.cuts = lambda frame: (
            frame[0] == "Execute" and setattr(frozen, "step", freeze_before_writing)
        )
        await ana.play(3)
        before = await stored(world, ana)
        thaw.set()
        await asyncio.sleep(5)
        assert steps and await stored(world, ana) == before
        assert await check(world) == []

    stage.run(story)


def test_a_crash_between_the_append_and_the_answer(stage):
    async def story(world):
        ana, replicas = await on_turn(world), world.replicas("match")
        world.crashes = lambda process, step: (
            step == "committed"
            and asyncio.current_task() is process.tasks.get("Inbox.run")
            and all(replica.alive for replica in replicas)
        )
        began = world.clock()
        assert (await play_once(ana))["seq"] > ana.view["seq"]
        assert not all(replica.alive for replica in replicas)
        await ana.play(0)
        assert world.clock() - began < 2, "the rival's turn had to wait for the sweep"
        assert await check(world) == []

    stage.run(story)


@pytest.mark.parametrize("tag", ["Read", "Follow", "Execute", "Update"])
def test_a_link_breaks_under_a_frame(stage, tag):
    async def story(world):
        ana = await on_turn(world)
        cut = cut_first(world, lambda frame: frame[0] == tag)
        async with asyncio.timeout(4):
            await ana.play(2)
        assert cut and await check(world) == []

    stage.run(story)


def test_presence_follows_sockets_through_any_gateway_and_a_move(stage):
    async def story(world):
        _, successor = await owners(world)
        mover, waiter = await friends(world)
        waiting = asyncio.create_task(waiter.play(0))
        await asyncio.sleep(0.5)
        alone = [seat == waiter.view["seat"] for seat in range(2)]
        assert waiter.presence == alone
        world.broker.rebalance(COMMANDS, to=successor)
        await asyncio.sleep(0.5)
        moving = asyncio.create_task(mover.play(1))
        await waiting
        assert waiter.presence == [True, True]
        await asyncio.sleep(0.5)
        assert mover.presence == [not connected for connected in alone]
        moving.cancel()

    stage.run(story)


def test_a_rival_that_is_there_is_not_called_unavailable_after_an_outage_of_match(stage):
    async def story(world):
        ana = await on_turn(world)
        lose_first(world, lambda out: out.topic is TURNS)
        playing = asyncio.create_task(ana.play(1))
        await asyncio.sleep(1)
        world.stop("match")
        await asyncio.sleep(11)
        world.start("match")
        assert await seconds_until(playing) < 5 and not ana.warnings

    stage.run(story)


def test_a_socket_is_closed_when_its_gateway_has_long_had_no_link_to_the_owner(stage):
    async def story(world):
        _, waiter = await friends(world)
        waiter.insist = waiter.attempt
        waiting = asyncio.create_task(waiter.play(0))
        await asyncio.sleep(1)
        world.stop("match")
        began = world.clock()
        with pytest.raises(UnavailableError, match="closed"):
            await seconds_until(waiting)
        assert 15 <= world.clock() - began < 17

    stage.run(story)


@pytest.mark.parametrize(("down", "told_within"), [("kafka", 8), ("ai-rivals", 14)])
def test_a_player_is_told_that_the_rival_is_unavailable(stage, down, told_within):
    async def story(world):
        ana = await on_turn(world)
        if down == "ai-rivals":
            world.stop(down)
        world.broker.up = down != "kafka"
        playing = asyncio.create_task(ana.play(1))
        await asyncio.sleep(told_within)
        assert ana.warnings == ["unavailable"]
        world.broker.up = True
        world.restart("ai-rivals")
        assert await seconds_until(playing) < 2
        assert await check(world) == []

    stage.run(story)


@pytest.mark.parametrize(
    "last",
    [
        lambda out: out.topic is TURNS,
        lambda out: isinstance(out.message, PlayCard) and out.message.player.kind == "rival",
    ],
    ids=["the rival's turn", "the rival's play"],
)
def test_the_last_message_of_a_turn_is_lost(stage, last):
    async def story(world):
        ana = await on_turn(world)
        lost = lose_first(world, last)
        async with asyncio.timeout(11):
            await ana.play(1)
        assert lost and ana.view["legal"] and not ana.warnings
        assert await check(world) == []

    stage.run(story)


def test_a_command_that_lands_after_its_503_is_dropped(stage):
    async def story(world):
        ana = await on_turn(world)
        for replica in world.replicas("match"):
            replica.stalled_until = world.loop.time() + 12
        with pytest.raises(UnavailableError):
            await play_once(ana)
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


def test_rewound_offsets_repeat_no_turn_and_cost_no_replay(stage, monkeypatch):
    async def story(world):
        await owners(world)
        ana = await on_turn(world)
        await ana.play(8)
        await asyncio.sleep(10)
        read, loaded, turns = MatchStore.read, [], len(world.broker.messages(TURNS))

        async def noted(store, ids):
            loaded.extend(ids)
            return await read(store, ids)

        monkeypatch.setattr(MatchStore, "read", noted)
        for play in world.broker.messages(COMMANDS):
            world.broker.append(Outgoing(COMMANDS, play.match_id, play))
        await asyncio.sleep(1)
        assert not loaded and len(world.broker.messages(TURNS)) == turns >= 8

    stage.run(story)


def test_a_start_whose_answer_was_lost_makes_one_match(stage):
    async def story(world):
        lost = cut_first(world, lambda frame: frame[0] == "Update")
        await (ana := Player(world, "ana")).start()
        assert lost and [*await read_log(world.databases["match"])] == [ana.seat.match_id]

    stage.run(story)


def test_a_player_who_lets_the_time_run_out_forfeits_while_kafka_is_down(stage):
    async def story(world):
        world.restart("match", idle_seconds=30)
        _, waiter = await friends(world)
        world.broker.up = False
        assert 25 < await seconds_until(asyncio.create_task(waiter.play(0))) < 36
        assert waiter.view["abandoned"] == 1 - waiter.view["seat"]

    stage.run(story)


@pytest.mark.parametrize("down", ["gateways", "links"])
def test_twenty_minutes_down_forfeit_nobody(stage, down):
    async def story(world):
        world.restart("match", idle_seconds=120, sweep_seconds=20, heartbeat_seconds=10)
        world.restart("gateway", heartbeat_seconds=10, recheck_seconds=60)
        ana = await on_turn(world)
        await asyncio.sleep(100)
        if down == "gateways":
            world.stop("gateway")
        world.cuts = lambda frame: down == "links"
        await asyncio.sleep(20 * 60)
        world.cuts = lambda frame: False
        world.restart("gateway")

        await asyncio.sleep(110)
        assert (await stored(world, ana)).status == "playing"
        await asyncio.sleep(60)
        assert (await stored(world, ana)).status == "abandoned", "the clock never ran again"

    stage.run(story)


def test_a_time_out_that_a_play_overtook_does_nothing(stage):
    async def story(world):
        world.restart("match", idle_seconds=30, sweep_seconds=1e6)
        ana = await on_turn(world)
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
