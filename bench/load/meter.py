"""The CPU and memory of the processes under test."""

import gc
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median
from typing import Any, Self, TypeAlias

import psutil

from ..deployment import SERVICES, Deployment

Figures: TypeAlias = dict[str, Any]


class Meter:
    """A part counts with its children, those that have ended too: PostgreSQL is many processes."""

    def __init__(self, parts: Mapping[str, psutil.Process]) -> None:
        self.parts = dict(parts)

    @classmethod
    async def of(cls, deployment: Deployment) -> Self:
        if deployment.layout.mode == "embedded":
            return cls({"all four": psutil.Process(deployment.layout.pid)})
        names = sorted(file.stem for file in (deployment.data / "pids").glob("*.pid"))
        return cls({name: await deployment.process(name) for name in names})

    def cpu(self) -> dict[str, float]:
        """Seconds so far, in user and system mode."""
        seconds = dict.fromkeys(self.parts, 0.0)
        for name, part in self.parts.items():
            for process in (part, *part.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    seconds[name] += sum(process.cpu_times()[:4])
        return seconds

    def cpu_since(self, before: Mapping[str, float]) -> dict[str, float]:
        return {name: seconds - before[name] for name, seconds in self.cpu().items()}

    def memory(self) -> dict[str, float]:
        """Megabytes resident. A family's shared pages count once."""
        megabytes = dict.fromkeys(self.parts, 0.0)
        for name, part in self.parts.items():
            children = part.children(recursive=True)
            for process in (part, *children):
                with suppress(psutil.NoSuchProcess):
                    used = process.memory_full_info().pss if children else part.memory_info().rss
                    megabytes[name] += used / 1e6
        return megabytes

    def services_mb(self) -> float:
        """Without the pages of files, which the system drops as it likes, and might hide growth."""
        memory = {name: part.memory_info() for name, part in self.parts.items()}
        return of_services(
            {name: (m.rss - getattr(m, "shared", 0)) / 1e6 for name, m in memory.items()}
        )


def collect_rarely() -> None:
    """In a load generator, whose own pauses would count as latency."""
    gc.set_threshold(100_000, 50, 1000)


def of_services(by_part: Mapping[str, float]) -> float:
    return sum(value for name, value in by_part.items() if name.startswith(SERVICES))


def percentiles(seconds: Sequence[float]) -> Figures:
    ordered = sorted(seconds)
    if not ordered:
        raise RuntimeError("nothing was timed")
    shares = {"p50_ms": 0.5, "p99_ms": 0.99, "max_ms": 1.0}
    return {name: 1000 * ordered[int(at * (len(ordered) - 1))] for name, at in shares.items()}


def stolen_seconds() -> float:
    """The time for which a virtual machine's host has kept its cores from it."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


def cost(plays: int, seconds: float, cpu: Mapping[str, float]) -> Figures:
    if not plays:
        raise RuntimeError("no play was made")
    return {
        "plays_a_second": plays / seconds,
        "cpu_ms_a_play": 1000 * sum(cpu.values()) / plays,
        "cpu_ms_a_play_by_part": {name: 1000 * used / plays for name, used in cpu.items()},
    }


def cost_ratios(runs: Sequence[Figures], beside: Sequence[Figures]) -> Figures:
    """Of CPU a play, pair by pair."""
    pairs = zip(runs, beside, strict=True)
    ratios = [run["cpu_ms_a_play"] / other["cpu_ms_a_play"] for run, other in pairs]
    return {"median": median(ratios), "least": min(ratios), "most": max(ratios)}
