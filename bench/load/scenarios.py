"""The benchmarks, each on a cluster of its own, so that none inherits another's data or heap."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from itertools import product
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Final

from ..deployment import Deployment, launched
from ..released import released_environment
from . import appends, flat_out, growth
from .beside import boardgameio
from .crowd import Crowd, gathered, growing, steady
from .feed import delays
from .greedy import GREEDS
from .idle_gateway import beside_a_busy_one
from .lone import lone_player
from .meter import Figures, percentiles
from .neighbour import beside_each
from .over_http import against_a_socket
from .spectators import beside_a_crowd
from .start_up import start_up
from .tournament import whole_tournament

_MODES: Final = ("embedded", "cluster")
_COMPARED: Final = ("cpu_ms_a_play", "plays_a_second", "p99_ms", "cpu_ms_a_play_by_part")


@asynccontextmanager
async def _platform(mode: str, replicas: int = 1, **more: str) -> AsyncIterator[Deployment]:
    with tempfile.TemporaryDirectory(prefix="cuarenta-bench-") as folder:
        settings = {"CUARENTA_RATE_LIMITS": "off", **more}
        async with launched(Path(folder), settings, replicas, mode == "embedded") as deployment:
            yield deployment


_cluster: Final = partial(_platform, "cluster")


async def cost(options: Namespace) -> Figures:
    """Friend matches flat out, beside boardgame.io, in alternating runs."""
    figures = {}
    for matches in options.matches:
        pairs: list[Figures] = []
        for _ in range(options.pairs):
            async with _cluster() as deployment:
                ours = await flat_out.friends(deployment, matches, options.seconds)
                theirs = await boardgameio(deployment, matches, options.seconds)
            ratio = theirs["cpu_ms_a_play"] / ours["cpu_ms_a_play"]
            pairs.append({"ratio": ratio, "cuarenta": ours, "boardgame.io": theirs})
        pairs.sort(key=itemgetter("ratio"))
        ratios = [pair["ratio"] for pair in pairs]
        # The figures are those of the median pair, or the less flattering of two.
        figures[f"{matches} matches"] = {"ratios": ratios, **pairs[(len(pairs) - 1) // 2]}
    return figures


async def release(options: Namespace) -> Figures:
    """CPU a play against the first release's, in alternating runs."""
    seconds = options.seconds

    async def at_one_pace(deployment: Deployment) -> Figures:
        async with gathered(deployment, 1000, options.levels, every=1) as players:
            await players.grow_to(1000)
            return await players.measure(seconds)

    loads: dict[str, Callable[[Deployment], Awaitable[Figures]]] = {
        "2,000 plays a second": at_one_pace
    }
    for play, matches in product((flat_out.friends, flat_out.rivals), options.matches):
        loads[f"{matches} matches flat out, {play.__name__}"] = partial(
            play, matches=matches, seconds=seconds
        )

    figures = {}
    with tempfile.TemporaryDirectory(prefix="cuarenta-release-") as folder:
        versions = {"released": released_environment(Path(folder)), "now": {}}
        # Its engine is another than today's, and compiling it would count as its cost.
        compiling = [sys.executable, "-m", "cuarenta_rivals", "compile"]
        subprocess.run(compiling, check=True, stdout=2, env=os.environ | versions["released"])
        for name, load in loads.items():
            if options.only not in name:
                continue
            runs: dict[str, list[Figures]] = {version: [] for version in versions}
            for _, (version, env) in product(range(options.pairs), versions.items()):
                async with _cluster(1, **env) as deployment:
                    run = await load(deployment)
                runs[version].append({key: run[key] for key in _COMPARED})
            figures[name] = {"ratios": _cost_ratios(runs["now"], runs["released"]), **runs}
    return figures


def _cost_ratios(runs: list[Figures], beside: list[Figures]) -> Figures:
    """Of CPU a play, pair by pair."""
    pairs = zip(runs, beside, strict=True)
    ratios = [run["cpu_ms_a_play"] / other["cpu_ms_a_play"] for run, other in pairs]
    return {"median": median(ratios), "least": min(ratios), "most": max(ratios)}


async def feed(options: Namespace) -> Figures:
    """From a play to a reader of the public topic, with matches flat out against level 1."""
    figures = {}
    for matches in options.matches:
        async with _cluster() as deployment, delays(deployment) as seconds:
            load = await flat_out.rivals(deployment, matches, options.seconds)
        figures[f"{matches} matches"] = {
            "events": len(seconds),
            **percentiles(seconds),
            "plays_a_second": load["plays_a_second"],
        }
    return figures


async def lone(options: Namespace) -> Figures:
    """One player's wait for the rival, and the cost of doing nothing."""
    async with _cluster() as deployment:
        return await lone_player(deployment, 2 * options.seconds)


async def greedy(options: Namespace) -> Figures:
    """One player's wait beside each greedy client, in both modes, with the default limits."""
    figures = {}
    greeds = [greed for greed in GREEDS if options.only in greed]
    for mode in _MODES:
        async with _platform(mode, CUARENTA_RATE_LIMITS="on") as deployment:
            figures[mode] = await beside_each(deployment, greeds, options.seconds / 3)
    return figures


async def spectators(options: Namespace) -> Figures:
    """Two players' wait with 1,000 spectators, in both modes, with the default limits."""
    figures = {}
    for mode in _MODES:
        async with _platform(mode, CUARENTA_RATE_LIMITS="on") as deployment:
            figures[mode] = await beside_a_crowd(deployment, 1000, options.pairs)
    return figures


async def tournament(_: Namespace) -> Figures:
    """128 bots play a knockout, and then a Swiss, on two of each service."""
    async with _cluster(2) as deployment:
        return {
            name: await whole_tournament(deployment, name, 128) for name in ("knockout", "swiss")
        }


async def http(options: Namespace) -> Figures:
    """A turn over HTTP against one over a socket, in both modes."""
    figures = {}
    for mode in _MODES:
        async with _platform(mode) as deployment:
            figures[mode] = await against_a_socket(deployment, options.seconds)
    return figures


async def crowd(options: Namespace) -> Figures:
    """Many players at a human pace, for long enough to see memory grow or a gateway pause."""
    async with _crowd(options) as (deployment, players):
        return await steady(deployment, players, options.players, 60 * options.minutes)


async def capacity(options: Namespace) -> Figures:
    """A crowd that grows until it is answered late."""
    sizes = [*range(options.step, options.players, options.step), options.players]
    async with _crowd(options) as (_, players):
        return await growing(players, sizes, options.seconds)


@asynccontextmanager
async def _crowd(options: Namespace) -> AsyncIterator[tuple[Deployment, Crowd]]:
    async with _cluster() as deployment:
        await flat_out.rivals(deployment, 20, 1)  # So that loading the engine isn't growth.
        async with gathered(deployment, options.players, options.levels, options.every) as players:
            yield deployment, players


async def standings(options: Namespace) -> Figures:
    """Reading a very long table."""
    async with _cluster() as deployment:
        return await growth.standings(deployment, options.ranked)


async def history(options: Namespace) -> Figures:
    """Ten times the stored matches."""
    async with _cluster() as deployment:
        return await growth.history(deployment, options.stored, options.seconds / 2)


async def replicas(options: Namespace) -> Figures:
    """CPU a play on 2 and 4 of each service against 1, in alternating runs."""
    runs: dict[int, list[Figures]] = {count: [] for count in (1, 2, 4)}
    for _, count in product(range(options.pairs), runs):
        async with _cluster(count) as deployment:
            run = await flat_out.rivals(deployment, 400, options.seconds)
        runs[count].append({key: run[key] for key in _COMPARED})
    return {
        f"{count} of each": {"ratios": _cost_ratios(each, runs[1]), "runs": each}
        for count, each in runs.items()
    }


async def idle(options: Namespace) -> Figures:
    """A gateway with no players, beside one that has them all."""
    async with _cluster(2) as deployment:
        return await beside_a_busy_one(deployment, options.seconds)


async def postgres(options: Namespace) -> Figures:
    """The most plays that one PostgreSQL stores, by the size of a batch."""
    figures = {}
    for batch in (1, 10, 100):
        async with _cluster() as deployment:
            figures[f"{batch} a batch"] = await appends.flat_out(deployment, batch, options.seconds)
    return figures


async def start(_: Namespace) -> Figures:
    """From `cuarenta up` to a rival's first answer."""
    with tempfile.TemporaryDirectory(prefix="cuarenta-bench-") as folder:
        return await start_up(Path(folder))


SCENARIOS: Final[dict[str, Callable[[Namespace], Coroutine[None, None, Figures]]]] = {
    each.__name__: each
    for each in (
        *(cost, release, feed, lone, greedy, spectators, tournament, http, capacity, crowd),
        *(standings, history, replicas, idle, postgres, start),
    )
}
