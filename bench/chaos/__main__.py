"""Plays matches on a cluster of its own under seeded faults, and checks that nothing is lost."""

import argparse
import asyncio
import logging
import math
import random
import shutil
import signal
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import get_args

from cuarenta.cluster import programs
from cuarenta.cluster.kafka import Kafka
from cuarenta.console import CommandError
from cuarenta.ports import free_port

from ..deployment import launched
from .between_people import WaitsInAFault
from .crowd import Crowd
from .faults import KAFKA_ALONE, schedule
from .ledger import Promise
from .production import faults as node_faults
from .production import trial as production
from .production.faults import FAULTS
from .production.nodes import Network
from .production.site import running_site
from .trial import PROMISED_SECONDS, SETTINGS, Findings, run_trial

say = partial(print, flush=True)


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.chaos", description=__doc__)
    shapes = "one Kafka and one PostgreSQL, or three brokers and a standby behind PgBouncer"
    parser.add_argument("--shape", choices=("single", "production"), default="single", help=shapes)
    faults = "default: 100, which follow a hang and an outage of Kafka alone"
    parser.add_argument("--faults", type=_positive, help=faults)
    rounds = "production: how often to inflict each kind, unless --faults is given; default: 3"
    parser.add_argument("--rounds", type=_positive, help=rounds)
    parser.add_argument("--only", nargs="+", choices=FAULTS, help="these of production's faults")
    parser.add_argument("--untimed", action="store_true", help="fail nothing for being slow")
    parser.add_argument("--matches", type=_positive, default=200, help="at once; default: 200")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: any")
    parser.add_argument("--keep", action="store_true", help="keep the data and logs of a pass too")
    args = parser.parse_args()
    if args.shape == "production":
        args.faults = args.faults or (args.rounds or 3) * len(args.only or FAULTS)
    elif args.only or args.rounds:
        parser.error("--only and --rounds need --shape production")
    args.faults = args.faults or 100
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)  # Kafka is often down on purpose.

    data, started = Path(tempfile.mkdtemp(prefix="cuarenta-chaos-")).resolve(), time.monotonic()
    say(f"Seed {args.seed}: {args.faults} faults, {args.matches} matches at once. Data in {data}")
    say("Settings:", *(f"{name}={text}" for name, text in SETTINGS.items()))
    try:
        network = _leave_the_network() if args.shape == "production" else None
        findings = asyncio.run(_run(data, args, network))
    except CommandError as error:
        say(f"The run did not finish: {error}")
        return 1
    except (TimeoutError, RuntimeError, KeyboardInterrupt, asyncio.CancelledError) as error:
        say(f"The run did not finish: {error!r}. See {data}/logs")
        return 1
    _summarise(findings, time.monotonic() - started)
    if findings.violations:
        say(f"The promise was BROKEN. See {data}/logs")
        return 1
    say("The promise was kept.")
    if not args.keep:
        shutil.rmtree(data)
    return 0


def _leave_the_network() -> Network:
    programs.postgres_programs()
    # Kafka's first start on a machine archives its classes, which takes a node that can run alone.
    with tempfile.TemporaryDirectory() as folder:
        Kafka(Path(folder), port := free_port(run=2), port + 1).prepare()
    try:
        return Network()
    except (OSError, AttributeError) as error:
        raise CommandError(
            f"{error}. This shape needs Linux, iproute2, and the right to make namespaces: run it"
            " as root, or under `unshare --map-current-user --keep-caps`."
        ) from None


async def _run(data: Path, args: argparse.Namespace, network: Network | None) -> Findings:
    if task := asyncio.current_task():  # Whatever is frozen must be woken, to be stopped.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    if network:
        async with running_site(data, network, SETTINGS) as site:
            crowd = Crowd(site.services.layout.urls, args.matches, args.seed, pace=4, tournaments=2)
            faults = node_faults.schedule(args.seed, args.faults, args.only or [*FAULTS])
            return await production.run_trial(site, crowd, faults, not args.untimed, say)
    async with launched(data, SETTINGS) as deployment:
        crowd = Crowd(deployment.layout.urls, args.matches, args.seed, pace=4, tournaments=2)
        allowed = math.inf if args.untimed else PROMISED_SECONDS
        bursts = [*KAFKA_ALONE, *schedule(args.seed, args.faults)]
        return await run_trial(deployment, crowd, bursts, allowed, say)


def _summarise(findings: Findings, seconds: float) -> None:
    say(f"\n{findings.faults.total()} faults in {seconds / 60:.1f} minutes")
    for name, count in [*sorted(findings.faults.items()), *findings.counts.items()]:
        say(f"{count:10,} {name}")
    times = findings.recoveries
    say(f"{len(times):10} recoveries: median {median(times):.1f} s, longest {max(times):.1f} s")
    say(f"{findings.slowest_503:10.1f} s for the slowest 503, long polls aside")
    say(f"{findings.slowest_long_poll:10.1f} s for the slowest long poll")
    if findings.between_people:
        stayed = [seconds for each in findings.between_people for seconds in each.stayed]
        moved = [seconds for each in findings.between_people for seconds in each.moved]
        say(f"Between people, in Kafka's faults: {WaitsInAFault('', stayed, moved)}")
    for promise in get_args(Promise):
        broken = [each for each in findings.violations if each.promise == promise]
        say(f"{len(broken):10,} violations of '{promise}'")
        for violation in broken[:10]:
            say(f"           {violation.detail}")


def _positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError("expected a whole number above 0")
    return int(text)


sys.exit(main())
