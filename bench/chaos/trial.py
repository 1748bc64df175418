"""One run: bursts of faults with a recovery after each, a healed phase, and the checks."""

import asyncio
import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Final
from urllib.parse import quote

from cuarenta_client import Client, Json
from cuarenta_rules import CardPlayed, Standing

from ..deployment import Deployment, until
from .between_people import WaitsInAFault, moves_in, waits_in
from .checker import (
    History,
    Statistics,
    Table,
    check_log,
    check_projection,
    counts_in,
    read_log,
    statistics_of,
    table_of,
)
from .crowd import Crowd
from .faults import KAFKA_ALONE, Fault, inflict
from .feed_checker import check_feed, check_topic
from .ledger import Ledger, Violation
from .topic import TopicCopy
from .tournament_checker import check_tournaments

PROMISED_SECONDS: Final = 30
REFUSAL_SECONDS: Final = 10
LONG_POLL_SECONDS: Final = 27  # The API holds one for 25 s at most, and this machine is busy.
IDLE_SECONDS: Final = 20
SETTINGS: Final = {
    "CUARENTA_RATE_LIMITS": "off",
    # Shorter than an outage, or no outage could time anybody out.
    "CUARENTA_IDLE_SECONDS": str(IDLE_SECONDS),
    # The checker needs the guests' matches too.
    "CUARENTA_GUEST_MATCH_SECONDS": "86400",
}
_HANG_SECONDS: Final = 120


@dataclass
class Findings:
    """Times are in seconds."""

    faults: Counter[str] = field(default_factory=Counter)
    recoveries: list[float] = field(default_factory=list)
    slowest_503: float = 0
    slowest_long_poll: float = 0
    between_people: list[WaitsInAFault] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    violations: list[Violation] = field(default_factory=list)


async def run_trial(
    on: Deployment,
    crowd: Crowd,
    bursts: Sequence[Sequence[Fault]],
    allowed_seconds: float = PROMISED_SECONDS,
    say: Callable[[str], object] = print,
) -> Findings:
    findings, ledger, dice = Findings(), crowd.ledger, random.Random(crowd.seed)
    began, troubles_before = time.time(), troubles_in(on)
    topic, timed = TopicCopy(on), allowed_seconds <= PROMISED_SECONDS

    async def recover(after: str) -> None:
        seconds, stalled = await time_recovery(ledger)
        findings.recoveries.append(seconds)
        say(f"{findings.faults.total():4} {after}: all matches went on in {seconds:.1f} s")
        if stalled:
            ledger.report("goes on", f"after {after}, these never did: {sorted(stalled)[:5]}")
        elif seconds > allowed_seconds:
            ledger.report("goes on", f"after {after}, the last match took {seconds:.1f} s")

    async with crowd.playing(patience=2 * _HANG_SECONDS):
        await time_recovery(ledger)
        for burst in bursts:
            await on.wait_ready()
            harmed_at = ledger.clock()
            for fault in burst:
                await asyncio.sleep(dice.uniform(0, 0.5))
                async with topic.across_a_wipe() if fault.kind == "wipe" else nullcontext():
                    await inflict(
                        fault, on, IDLE_SECONDS + 1, lambda: recover("(match still frozen)")
                    )
                findings.faults[str(fault)] += 1
            period, name = (harmed_at, ledger.clock()), ", ".join(map(str, burst))
            await recover(name)
            if burst in KAFKA_ALONE:
                partitions = on.settings.kafka_partitions
                waits = waits_in(name, period, ledger.waits, moves_in(on.data), partitions)
                say(f"     between people: {waits}")
                findings.between_people.append(waits)
                findings.violations += waits.violations(timed)
        say("The faults are over. Playing the matches out.")

    check_refusals(crowd, findings, timed)
    await judge(on, crowd, began, findings, topic)
    for trouble in troubles_in(on) - troubles_before:
        findings.violations.append(Violation("clean", trouble))
    return findings


def check_refusals(crowd: Crowd, findings: Findings, timed: bool) -> None:
    findings.slowest_503, findings.slowest_long_poll = crowd.slowest_503, crowd.slowest_long_poll
    if timed and crowd.slowest_503 > REFUSAL_SECONDS:
        findings.violations.append(Violation("prompt", f"a 503 took {crowd.slowest_503:.1f} s"))
    if timed and crowd.slowest_long_poll > LONG_POLL_SECONDS:
        detail = f"a long poll was held for {crowd.slowest_long_poll:.1f} s"
        findings.violations.append(Violation("prompt", detail))


async def time_recovery(ledger: Ledger) -> tuple[float, set[str]]:
    """How long until each match that is live now has gone on, and those that never did."""
    since, seats = ledger.clock(), ledger.live()
    while (stalled := ledger.stalled(seats, since)) and ledger.clock() < since + _HANG_SECONDS:
        await asyncio.sleep(0.1)
    return ledger.clock() - since, stalled


async def judge(
    on: Deployment, crowd: Crowd, began: float, findings: Findings, topic: TopicCopy | None = None
) -> None:
    """Hold the log to the ledger, and the feed, the topic and both projections to the log."""
    ledger, database = crowd.ledger, on.database("match")
    try:
        log = await read_log(database, since=began)
    finally:
        await database.close()
    right = table_of(ledger, log), statistics_of(ledger, log)
    players = {seat.player for seat in ledger.seats.values()}

    async def serve() -> tuple[Table, Statistics]:
        return await _served_table(crowd.urls, players), await _served_statistics(
            crowd.urls, right[1]
        )

    async def caught_up() -> bool:
        return await serve() == right

    with suppress(TimeoutError):
        await until(caught_up, "the projections", 2 * PROMISED_SECONDS)
    served = await serve()
    violations = findings.violations
    violations += [*ledger.violations, *check_log(ledger, log), *check_tournaments(ledger, log)]
    violations += await _check_feed_and_topic(on, log, began, topic)
    for command in (["audit"], ["season", "rebuild"]):
        if (done := await on.operate(*command)).returncode:
            violations.append(Violation("standings", f"{command}: {done.stdout}{done.stderr}"))
    for (table, statistics), source in ((right, "the log"), (await serve(), "a rebuild")):
        violations += check_projection("standings", served[0], table, source)
        violations += check_projection("statistics", served[1], statistics, source)

    events = [event for history in log.values() for event in history.events.values()]
    findings.counts = {
        "matches": len(log),
        "plays stored": sum(isinstance(event, CardPlayed) for event in events),
        "plays acknowledged": sum(len(seat.acknowledged) for seat in ledger.seats.values()),
        "events shown": sum(len(seat.events) for seat in ledger.seats.values()),
        "views shown": sum(len(seat.views) for seat in ledger.seats.values()),
        "events in the feed": len(events),
        "results counted": sum(standing.played for standing in served[0].values()),
        "client retries": crowd.retries.total(),
    }
    if ledger.tournaments:
        findings.counts["tournaments"] = len(ledger.tournaments)


async def _check_feed_and_topic(
    on: Deployment, log: Mapping[str, History], began: float, topic: TopicCopy | None
) -> list[Violation]:
    if (done := await on.operate("feed")).returncode:
        return [Violation("feed", done.stderr)]
    events = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
    earlier = {
        e["subject"] for e in events if datetime.fromisoformat(e["time"]).timestamp() < began
    }
    feed = [event for event in events if event["subject"] in log or event["subject"] not in earlier]
    violations = list(check_feed(feed, log))
    if topic:
        published, wiped = await topic.whole()
        violations += check_topic(published, feed, wiped)
    return violations


async def _served_statistics(urls: Sequence[str], accounts: Iterable[str]) -> Statistics:
    async with Client(*urls) as client:
        return {
            name: counts_in(await client.request("GET", f"/v1/players/{quote(name)}"))
            for name in accounts
        }


async def _served_table(urls: Sequence[str], players: set[str]) -> Table:
    """Summed over the seasons, since a run may cross the end of one."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    async with Client(*urls) as client:
        for season in (await client.seasons())["seasons"]:
            cursor: str | None = ""
            while cursor is not None:
                page = await client.standings(season["id"], limit=100, cursor=cursor)
                for row in page["rows"]:
                    figures: Json = dict(row)
                    totals[row["username"]].update({k: figures[k] for k in Standing.__slots__})
                cursor = page["next"]
    return {name: Standing(**total) for name, total in totals.items() if name in players}


def troubles_in(on: Deployment) -> Counter[str]:
    """What no fault excuses: an error in a service's log, or a service that fails by itself."""
    troubles = Counter[str]()
    for file in sorted((on.data / "logs").glob("*.log")):
        if not file.name.startswith(("kafka", "postgres")):
            lines = file.read_text(errors="replace").splitlines()
            troubles.update(f"{file.name}: {line:.300}" for line in lines if _TROUBLE.search(line))
    return troubles


_TROUBLE: Final = re.compile(
    r'"dead letter"|"a (handler|periodic task|projection|tournament) failed"'
    r'|"the feed leaves|^Traceback'
    r"|^(gateway|match|ai-rivals|season)-\d+ (exited with status [^0]|did not stop)"
)
