"""The benchmarks. Each one's docstring is its line in the help."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from itertools import product
from operator import itemgetter
from pathlib import Path
from typing import Final

from cuarenta.console import say

from ..deployment import Deployment
from ..released import RELEASE, released_environment
from . import appends, archive, flat_out, growth, peer_log
from .beside import boardgameio
from .crowd import Crowd, gathered, growing, held, steady
from .feed import delays
from .greedy import GREEDS
from .idle_gateway import beside_a_busy_one
from .lone import lone_player
from .meter import Figures, cost_ratios, percentiles
from .neighbour import beside_each
from .over_http import against_a_socket
from .phone import on_a_phone
from .platforms import Platforms
from .reading import read_history
from .release import Load, comparison, paced, side_by_side
from .spectators import beside_a_crowd
from .start_up import start_up
from .tournament import whole_tournament

_MODES: Final = ("embedded", "cluster")
_COMPARED: Final = ("cpu_ms_a_play", "plays_a_second", "p99_ms", "cpu_ms_a_play_by_part")


def _released(folder: Path) -> dict[str, str]:
    """Its engine may differ from today's, and compiling that later would count as its cost."""
    released = released_environment(folder)
    compiling = [sys.executable, "-m", "cuarenta_rivals", "compile"]
    subprocess.run(compiling, check=True, stdout=2, env=os.environ | released)
    return released


async def cost(options: Namespace, platforms: Platforms) -> Figures:
    """Friend matches flat out, beside boardgame.io, in alternating runs."""
    figures = {}
    for matches in options.matches:
        pairs: list[Figures] = []
        for _ in range(options.runs):
            async with platforms.start() as deployment:
                ours = await flat_out.friends(deployment, matches, options.seconds)
                theirs = await boardgameio(deployment, matches, options.seconds)
            ratio = theirs["cpu_ms_a_play"] / ours["cpu_ms_a_play"]
            pairs.append({"ratio": ratio, "cuarenta": ours, "boardgame.io": theirs})
        pairs.sort(key=itemgetter("ratio"))
        ratios = [pair["ratio"] for pair in pairs]
        # The figures are those of the median pair, or the less flattering of two.
        figures[f"{matches} matches"] = {"ratios": ratios, **pairs[(len(pairs) - 1) // 2]}
    return figures


async def release(options: Namespace, platforms: Platforms) -> Figures:
    """CPU a play against the previous release's, with both clusters running at once."""
    with_rivals = partial(paced, players=options.paced, top_level=options.levels)
    with_friends = partial(flat_out.friends_playing, matches=options.friends, staggered=True)
    loads = {
        f"{options.paced} players paced against rivals": Load(with_rivals, 2 * options.paced),
        f"{options.friends} matches of friends flat out": Load(with_friends),
    }
    figures: Figures = {"release": RELEASE}
    with tempfile.TemporaryDirectory(prefix="cuarenta-release-") as folder:
        released = _released(Path(folder))
        for name, load in loads.items():
            if options.only not in name:
                continue
            runs = []
            for _ in range(options.runs):
                runs.append(await side_by_side(platforms, released, load, options.seconds))
                so_far = comparison(runs[-1:], load.pace)
                say(f"  {name}: {so_far['ratios']['median']:.2f} times, {so_far['verdict']}")
            figures[name] = comparison(runs, load.pace)
    return figures


async def feed(options: Namespace, platforms: Platforms) -> Figures:
    """From a play to a reader of the public topic, with matches flat out against level 1."""
    figures = {}
    for matches in options.matches:
        async with platforms.start() as deployment, delays(deployment) as seconds:
            load = await flat_out.rivals(deployment, matches, options.seconds)
        figures[f"{matches} matches"] = {
            "events": len(seconds),
            **percentiles(seconds),
            "plays_a_second": load["plays_a_second"],
        }
    return figures


async def lone(options: Namespace, platforms: Platforms) -> Figures:
    """One player's wait for the rival, and the cost of doing nothing."""
    async with platforms.start() as deployment:
        return await lone_player(deployment, 2 * options.seconds)


async def greedy(options: Namespace, platforms: Platforms) -> Figures:
    """One player's wait beside each greedy client, in both modes, with the default limits."""
    figures = {}
    greeds = [greed for greed in GREEDS if options.only in greed]
    for mode in _MODES:
        async with platforms.start(mode, rate_limits=True) as deployment:
            figures[mode] = await beside_each(deployment, greeds, options.seconds / 3)
    return figures


async def spectators(options: Namespace, platforms: Platforms) -> Figures:
    """Two players' wait with 1,000 spectators, in both modes, with the default limits."""
    figures = {}
    for mode in _MODES:
        async with platforms.start(mode, rate_limits=True) as deployment:
            figures[mode] = await beside_a_crowd(deployment, 1000, options.runs)
    return figures


async def tournament(_: Namespace, platforms: Platforms) -> Figures:
    """128 bots play a knockout, and then a Swiss, on two of each service."""
    async with platforms.start(replicas=2) as deployment:
        return {
            name: await whole_tournament(deployment, name, 128) for name in ("knockout", "swiss")
        }


async def http(options: Namespace, platforms: Platforms) -> Figures:
    """A turn over HTTP against one over a socket, in both modes."""
    figures = {}
    for mode in _MODES:
        async with platforms.start(mode) as deployment:
            figures[mode] = await against_a_socket(deployment, options.seconds)
    return figures


async def crowd(options: Namespace, platforms: Platforms) -> Figures:
    """Whether so many players at a human pace are answered promptly, in each of several runs."""
    runs = []
    for number in range(1, options.runs + 1):
        async with _crowd(options, platforms) as (deployment, players):
            seconds = options.minutes * 60
            run = await steady(deployment, players, options.players, options.arrivals, seconds)
        runs.append({"held": held(run), **run})
        say(f"  run {number}: p99 {run['p99_ms']:.0f} ms, {'held' if held(run) else 'not held'}")
        if not held(run):
            break  # The answer is known, and the time is better spent on a smaller crowd.
    return {"players": options.players, "held_in_each_run": all(map(held, runs)), "runs": runs}


async def capacity(options: Namespace, platforms: Platforms) -> Figures:
    """A crowd that grows until it is answered late."""
    sizes = [*range(options.step, options.players, options.step), options.players]
    async with _crowd(options, platforms) as (_, players):
        return await growing(players, sizes, options.arrivals, options.seconds)


@asynccontextmanager
async def _crowd(
    options: Namespace, platforms: Platforms
) -> AsyncIterator[tuple[Deployment, Crowd]]:
    async with platforms.start() as deployment:
        await flat_out.rivals(deployment, 20, 1)  # So that loading the engine isn't growth.
        async with gathered(deployment, options.players, options.levels, options.every) as players:
            yield deployment, players


async def standings(options: Namespace, platforms: Platforms) -> Figures:
    """Reading a very long table."""
    async with platforms.start() as deployment:
        return await growth.standings(deployment, options.ranked)


async def history(options: Namespace, platforms: Platforms) -> Figures:
    """Ten times the stored matches."""
    async with platforms.start() as deployment:
        return await growth.history(deployment, options.stored, options.seconds / 2)


async def reading(options: Namespace, _: Platforms) -> Figures:
    """Reading the whole history, beside the previous release and the eventsourcing library."""
    figures: Figures = {"release": RELEASE}
    with tempfile.TemporaryDirectory(prefix="cuarenta-reading-") as name:
        released = _released((folder := Path(name)) / "released")
        await archive.play_matches(folder / "played", released)
        for matches in (options.stored, options.stored * 10):
            backup = await archive.backup_of(folder / "played", matches, released)
            for mode in _MODES:
                if options.only not in (run := f"{matches} matches, {mode}"):
                    continue
                then, now = [
                    await read_history(folder / f"{matches}-{mode}-{n}", backup, mode, code)
                    for n, code in enumerate((released, {}))
                ]
                ratios = {how: then["seconds"][how] / now["seconds"][how] for how in now["seconds"]}
                rates = {
                    "cuarenta feed": now["events"] / now["seconds"]["feed"],
                    "eventsourcing": peer_log.events_a_second(folder / f"{run}.db", now["events"]),
                }
                figures[run] = {"times_as_fast": ratios, "events_a_second": rates}
                figures[run] |= {"released": then, "now": now}
                say(f"  {run}: {figures[run]}")
    return figures


async def replicas(options: Namespace, platforms: Platforms) -> Figures:
    """CPU a play on 2 and 4 of each service against 1, in alternating runs."""
    runs: dict[int, list[Figures]] = {count: [] for count in (1, 2, 4)}
    for _, count in product(range(options.runs), runs):
        async with platforms.start(replicas=count) as deployment:
            run = await flat_out.rivals(deployment, 400, options.seconds)
        runs[count].append({key: run[key] for key in _COMPARED})
    return {
        f"{count} of each": {"ratios": cost_ratios(each, runs[1]), "runs": each}
        for count, each in runs.items()
    }


async def idle(options: Namespace, platforms: Platforms) -> Figures:
    """A gateway with no players, beside one that has them all."""
    async with platforms.start(replicas=2) as deployment:
        return await beside_a_busy_one(deployment, options.seconds)


async def postgres(options: Namespace, platforms: Platforms) -> Figures:
    """The most plays that one PostgreSQL stores, by the size of a batch."""
    figures = {}
    for batch in (1, 10, 100):
        async with platforms.start() as deployment:
            figures[f"{batch} a batch"] = await appends.flat_out(deployment, batch, options.seconds)
    return figures


async def start(_: Namespace, platforms: Platforms) -> Figures:
    """From `cuarenta up` to a rival's first answer."""
    platforms.started.append("cuarenta up")
    with tempfile.TemporaryDirectory(prefix="cuarenta-bench-") as folder:
        return await start_up(Path(folder))


async def phone(options: Namespace, platforms: Platforms) -> Figures:
    """The web client's screens at 150 ms and 1.6 Mbit/s, beside the previous release's."""
    with tempfile.TemporaryDirectory(prefix="cuarenta-release-") as folder:
        async with (
            platforms.start("embedded", code=_released(Path(folder))) as old,
            platforms.start("embedded") as new,
        ):
            return {"release": RELEASE} | await on_a_phone(old, new, options.runs, options.only)


SCENARIOS: Final[dict[str, Callable[[Namespace, Platforms], Coroutine[None, None, Figures]]]] = {
    each.__name__: each
    for each in (
        *(cost, release, feed, lone, greedy, spectators, tournament, http, capacity, crowd),
        *(standings, history, reading, replicas, idle, postgres, start, phone),
    )
}
