"""Runs benchmarks on loopback and prints their figures as YAML. Keep the machine otherwise idle."""

import argparse
import math
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import uvloop
import yaml

from cuarenta.console import CommandError, say

from .crowd import ARRIVALS_A_SECOND
from .meter import collect_rarely
from .platforms import Platforms
from .scenarios import SCENARIOS


def positive(text: str) -> int:
    if (number := int(text)) <= 0:
        raise ValueError
    return number


def minutes(text: str) -> float:
    if not 0 < (number := float(text)) < math.inf:
        raise ValueError
    return number


def parse_options() -> argparse.Namespace:
    listing = "\n".join(f"  {name:10} {each.__doc__}" for name, each in SCENARIOS.items())
    parser = argparse.ArgumentParser(
        "python -m bench.load",
        description=__doc__,
        epilog=f"scenarios:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help="default: all")
    add("--seconds", type=positive, default=30, help="of each measurement")
    add("--runs", "--pairs", type=positive, default=3, help="of each kind, where they are repeated")
    add(
        "--only",
        default="",
        metavar="TEXT",
        help="release, greedy, reading, phone: runs whose name has it",
    )
    add("--paced", type=positive, default=400, help="release: players who play every second")
    add("--friends", type=positive, default=500, help="release: matches between friends")
    add("--matches", type=positive, default=[50, 500], nargs="+", help="cost, feed")
    add("--chart", type=Path, help="cost: also draw the result, as an SVG file")
    add("--players", type=positive, default=10_000, help="crowd, capacity: connected players")
    add("--every", type=positive, default=10, help="crowd, capacity: seconds between plays")
    add("--arrivals", type=positive, default=ARRIVALS_A_SECOND, help="crowd, capacity: a second")
    add("--step", type=positive, default=1000, help="capacity: players added each time")
    add("--levels", type=int, default=10, choices=range(1, 15), metavar="N", help="rivals: 1 to N")
    add("--minutes", type=minutes, default=1.5, help="crowd: once all have arrived")
    add("--ranked", type=positive, default=1_000_000, help="standings: players in the table")
    add(
        "--stored", type=positive, default=1000, help="history, reading: matches in the smaller log"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.scenarios if name not in SCENARIOS]:
        parser.error(f"no scenario is called {unknown[0]}: choose from {', '.join(SCENARIOS)}")
    return options


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(rounded, value))
    if isinstance(value, float):
        return round(value) if value >= 100 else float(f"{value:.3g}")
    return value


def main() -> None:
    options = parse_options()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    collect_rarely()
    subprocess.run([sys.executable, "-m", "cuarenta_rivals", "compile"], check=True, stdout=2)
    for name in options.scenarios or SCENARIOS:
        say(f"{name}: {SCENARIOS[name].__doc__}")
        platforms, began = Platforms(), time.monotonic()
        figures = uvloop.run(SCENARIOS[name](options, platforms))
        how = {"started_as": platforms.started, "took_seconds": time.monotonic() - began}
        report = {name: rounded(how | figures)}
        text = yaml.safe_dump(report, sort_keys=False, default_flow_style=None, width=100)
        print(text, flush=True)
        if name == "cost" and options.chart:
            from .chart import draw

            draw(figures, options.chart)


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(f"bench: {error}")
