"""One seed's story: bad weather, then fair, and the same checks as `make chaos`."""

import asyncio
from dataclasses import fields

from msgspec import to_builtins
from msgspec.json import decode

from bench.chaos.checker import (
    check_log,
    check_projection,
    counts_in,
    read_log,
    statistics_of,
    table_of,
)
from bench.chaos.feed_checker import check_feed, check_topic
from bench.chaos.tournament_checker import check_tournaments
from bench.chaos.trial import PROMISED_SECONDS, time_recovery
from cuarenta_contracts import queries as q
from cuarenta_contracts import tournaments as t
from cuarenta_contracts.topics import COMMANDS, DEAD_LETTERS, EVENTS, TURNS
from cuarenta_eventsourcing.projections.rebuild import rebuild
from cuarenta_rivals.roster import ROSTER
from cuarenta_rules import Standing
from cuarenta_season.service import projectors_for

from .players import Player
from .world import Weather

_WORST = Weather(cut=0.1, lost=0.1, late=0.2, repeated=0.3, crash=0.04, stall=0.03, failure=0.1)
_STORM_SECONDS = 5


async def run_seed(world):
    dice = world.dice
    # Each seed leaves some kinds out: with all at once, they would hide each other's harm.
    world.weather = Weather(
        **{f.name: getattr(_WORST, f.name) * dice.choice([0, 0.3, 1]) for f in fields(Weather)}
    )
    others = dice.choice([_as_guest, _as_friends, _in_pairs, in_a_tournament])
    tables = asyncio.gather(_against_rivals(world), others(world))
    while world.loop.time() < _STORM_SECONDS:
        await asyncio.sleep(dice.uniform(0, 2))
        if world.happens("wipe", 0.05):
            world.broker.wipe()
        elif world.happens("rewind", 0.15):
            world.broker.rewind(dice.choice([COMMANDS, TURNS, EVENTS]))
        elif world.happens("replica cut off from Kafka", 0.15):
            world.broker.cut_off.update(world.replicas("match")[:1])
            world.broker.rebalance(COMMANDS)
        elif world.happens("rebalance", 0.7):
            world.broker.rebalance(dice.choice([COMMANDS, COMMANDS, EVENTS]))

    world.weather = Weather()
    world.broker.cut_off.clear()
    seconds, stalled = await time_recovery(world.ledger)
    if seconds > PROMISED_SECONDS:
        world.ledger.report("goes on", f"{seconds:.0f} s after the faults, with {stalled} stalled")
    if (await asyncio.wait([tables], timeout=120))[1]:
        tables.cancel()
        await asyncio.wait([tables])
        tables.exception()
        world.ledger.report("goes on", "some match never ended")
    else:
        tables.result()
    return await check(world)


async def check(world):
    """Every violation so far, once the feed's readers have had their time to catch up."""
    await asyncio.sleep(world.dice.uniform(1, 1.01))  # Whatever has crashed is back by then.
    ledger, log = world.ledger, await read_log(world.databases["match"])
    right = table_of(ledger, log), statistics_of(ledger, log)
    feed, give_up_at = await served_feed(world), world.loop.time() + PROMISED_SECONDS

    async def serve():
        return await served_table(world), await served_statistics(world, right[1])

    def check_the_topic():
        return list(check_topic([decode(each.value) for each in world.broker.ever[EVENTS]], feed))

    while (served := await serve()) != right or check_the_topic():
        if world.loop.time() > give_up_at:
            break
        await asyncio.sleep(2)
    violations = [*check_log(ledger, log), *check_feed(feed, log), *check_the_topic()]
    violations += check_tournaments(ledger, log)
    await rebuild_projections(world)
    for (table, statistics), source in ((right, "the log"), (await serve(), "a rebuild")):
        violations += check_projection("standings", served[0], table, source)
        violations += check_projection("statistics", served[1], statistics, source)
    for letter in world.broker.messages(DEAD_LETTERS):
        ledger.report("clean", f"a dead letter: {letter.reason}")
    return ledger.violations + violations


async def served_feed(world):
    events, page = [], None
    while page is None or page.next != page.head:
        page = await world.ask(q.FEED, q.FeedQuestion(after=page.next if page else "", limit=25))
        events += map(decode, page.events)
    return events


async def served_statistics(world, accounts):
    return {
        id: counts_in(to_builtins(await world.ask(q.STATISTICS, q.PlayerQuestion(player=id))))
        for id in accounts
    }


async def served_table(world, season="current"):
    page = await world.ask(q.STANDINGS, q.PageQuestion(season=season, limit=100))
    return {r.player: Standing(r.points, r.wins, r.losses, r.abandoned) for r in page.rows}


async def rebuild_projections(world):
    projectors = projectors_for(world.databases["season"], world, world.settings["season"])
    await rebuild([*projectors.values()])


async def _against_rivals(world):
    """Mostly short matches, since a start and an end have more steps to break than a play."""
    player = Player(world, "ana", keyed=world.dice.random() < 0.5)
    for _ in range(2):
        await player.start()
        await player.play(1000 if world.happens("whole match", 0.01) else world.dice.randrange(4))
        await player.leave()


async def _as_guest(world):
    guest = Player(world, "guest", "guest", keyed=False)
    await guest.start()
    await guest.play(3)
    await guest.leave()


async def _as_friends(world):
    host, friend = Player(world, "beto"), Player(world, "carla", "guest", keyed=False)
    await host.start(rival=None)
    await friend.join(host)

    async def play_and_leave():
        await host.play(2)
        await host.leave()

    await asyncio.gather(play_and_leave(), friend.play(1000))


async def _in_pairs(world):
    """One rival holds two seats, and another takes over from the host, who leaves first."""
    host, friend, rival = Player(world, "beto"), Player(world, "carla", keyed=False), ROSTER[0].id
    await host.start_in_pairs(world.dice.sample([rival, None, None], 3))
    await friend.join(host, "quito")
    await host.seat_rival(rival)
    world.mishaps["table of four"] += 1

    async def play_and_leave(player, turns):
        await player.play(turns)
        await player.leave()

    stays_for = 1000 if world.happens("whole match", 0.03) else 3
    await asyncio.gather(play_and_leave(host, 1), play_and_leave(friend, stays_for))


async def in_a_tournament(world):
    """Three entries, so that it has a bye."""
    organiser, *_ = entrants = [Player(world, name) for name in ("beto", "carla", "dora")]
    format, manual = world.dice.choice(["knockout", "swiss"]), world.dice.random() < 0.6
    terms = t.Terms(format, "quito", 2, rounds=3 if manual else None, manual=manual)
    await organiser.command("copa", t.Create("Copa", terms))
    await asyncio.gather(*(player.command("copa", t.Enter()) for player in entrants))
    await organiser.command("copa", t.Start())
    parts = [player.take_part("copa") for player in entrants]
    finished, *_ = await asyncio.gather(*parts, *([_organise(world, organiser)] if manual else []))
    world.ledger.tournaments.append(finished)
    world.mishaps["tournament"] += 1
    world.mishaps.update(act["type"] for act in finished["acts"])


async def _organise(world, organiser):
    """Pause the first round. In a Swiss, also take a late entry and reverse a result."""

    async def begin_each_round():
        while (found := await organiser.look_at("copa"))["status"] == "running":
            if found["waiting"] and found["format"] == "swiss":
                table = found["tables"][-1]
                world.ledger.corrections[table["match"]] = winner = 1 - table["winner"]
                await organiser.command("copa", t.Settle(table["match"], winner, correct=True))
            if found["waiting"]:
                await organiser.command("copa", t.BeginRound())
            await asyncio.sleep(1)

    for act in (t.Pause(), t.Resume()):
        await asyncio.sleep(world.dice.uniform(0, 3))
        found = await organiser.command("copa", act)
    if found["takes_entries"]:
        await (latecomer := Player(world, "eva")).command("copa", t.Enter())
        await asyncio.gather(begin_each_round(), latecomer.take_part("copa"))
    else:
        await begin_each_round()
