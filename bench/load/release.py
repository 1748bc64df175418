"""CPU a play beside the previous release's, with both clusters under load at the same time.

A machine's speed drifts from one minute to the next, and this way both meet the same drift. Each
cluster has a load generator in a process of its own, and the two measure over the same seconds.
"""

import asyncio
import multiprocessing
import time
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from statistics import median
from threading import Barrier, BrokenBarrierError
from typing import Final, NamedTuple

import psutil
import uvloop

from ..deployment import Deployment
from . import flat_out
from .crowd import gathered
from .meter import Figures, collect_rarely, cost_ratios
from .platforms import Platforms
from .players import Tally
from .stores import until_projected

BAR: Final = 1.15
_PACED_WARM_SECONDS: Final = 4
_PACE_KEPT: Final = 0.9
_BARRIER_SECONDS: Final = 300
_CATCH_UP_SECONDS: Final = 20


class Load(NamedTuple):
    """`play` is entered once the load is steady. `pace` is the plays a second that it asks for."""

    play: Callable[[Deployment], AbstractAsyncContextManager[Tally]]
    pace: float | None = None


@asynccontextmanager
async def paced(deployment: Deployment, players: int, top_level: int) -> AsyncIterator[Tally]:
    """Each plays a rival once a second, so both clusters get the same work."""
    async with gathered(deployment, players, top_level, every=1) as crowd:
        await crowd.grow_to(players)
        await asyncio.sleep(_PACED_WARM_SECONDS)
        yield crowd.tally


async def side_by_side(
    platforms: Platforms, released: Mapping[str, str], load: Load, seconds: float
) -> Figures:
    """One run, on two new clusters."""
    loop, spawning = asyncio.get_running_loop(), multiprocessing.get_context("spawn")
    async with platforms.start(code=released) as old, platforms.start() as new:
        with spawning.Manager() as manager, ProcessPoolExecutor(2, spawning) as pool:
            together = manager.Barrier(2, timeout=_BARRIER_SECONDS)
            sides = await asyncio.gather(
                *(
                    loop.run_in_executor(pool, _generate, each.data, load, seconds, together)
                    for each in (old, new)
                )
            )
    if not all(sides):
        raise RuntimeError("one load generator never became ready")
    return dict(zip(("released", "now"), sides, strict=True))


def _generate(data: Path, load: Load, seconds: float, together: Barrier) -> Figures:
    collect_rarely()
    try:
        return uvloop.run(_measure(Deployment(data), load, seconds, together))
    except BrokenBarrierError:
        return {}  # The other generator has failed, and raises the cause.
    except BaseException:
        together.abort()
        raise


async def _measure(
    deployment: Deployment, load: Load, seconds: float, together: Barrier
) -> Figures:
    await asyncio.to_thread(together.wait)
    async with load.play(deployment) as tally:
        await asyncio.to_thread(together.wait)
        psutil.cpu_percent()
        figures = await flat_out.measure(deployment, tally, seconds)
        figures["machine_busy_percent"] = psutil.cpu_percent()
        await asyncio.to_thread(together.wait)
    # A cluster whose feed has fallen behind has put off some of the plays' cost.
    stopped_at = time.monotonic()
    with suppress(TimeoutError):
        await asyncio.wait_for(until_projected(deployment), _CATCH_UP_SECONDS)
    return figures | {"feed_catch_up_seconds": time.monotonic() - stopped_at}


def comparison(runs: list[Figures], pace: float | None) -> Figures:
    """A play costs less in a larger batch, so a run counts only if both sides bore the load."""
    now, released = ([run[side] for run in runs] for side in ("now", "released"))
    ratios = cost_ratios(now, released)
    verdict = "met" if ratios["median"] <= BAR else "missed"
    if any(side["errors"] for side in now + released):
        verdict = "not comparable: players met errors"
    elif pace and min(side["plays_a_second"] for side in now + released) < _PACE_KEPT * pace:
        verdict = "not comparable: a cluster fell behind the pace, so lower --paced"
    return {
        "bar": BAR,
        "verdict": verdict,
        "ratios": ratios,
        "medians": {"released": _medians(released), "now": _medians(now)},
        "runs": runs,
    }


def _medians(sides: list[Figures]) -> Figures:
    parts = [side["cpu_ms_a_play_by_part"] for side in sides]
    return {
        **{
            name: median(side[name] for side in sides)
            for name in ("cpu_ms_a_play", "plays_a_second", "p99_ms")
        },
        "cpu_ms_a_play_by_part": {name: median(each[name] for each in parts) for name in parts[0]},
    }
