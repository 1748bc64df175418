"""Spreading pairings over the cores. The results don't depend on how many there are."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from functools import partial
from itertools import chain
from typing import Final, TypeAlias

from tqdm import tqdm

from cuarenta_client.bots import BotError
from cuarenta_rules import Ruleset

from .. import kernel_cache
from ..roster import RIVALS
from .contestants import contestant
from .matches import Tally, play_pairs
from .results import Result, summarize

Pairing: TypeAlias = tuple[str, ...]
"""The contestants, by seat."""

_PAIRS_A_TASK: Final = 10


def play_pairings(
    pairings: Mapping[Pairing, int], rules: Ruleset, seed: str, jobs: int
) -> list[Result]:
    """Each pairing plays its number of pairs of matches."""
    _prepare(list(dict.fromkeys(chain(*pairings))))
    tasks = []
    for pairing, pairs in pairings.items():
        # Several pairings get decks of their own, so that their errors are independent.
        prefix = seed if len(pairings) == 1 else f"{seed}:{':'.join(pairing)}"
        for start in range(0, pairs, _PAIRS_A_TASK):
            numbers = range(start, min(start + _PAIRS_A_TASK, pairs))
            tasks.append((pairing, [f"{prefix}:{number}" for number in numbers]))
    tallies = {pairing: Tally() for pairing in pairings}
    pace = 0.1 if sys.stderr.isatty() else 10
    with tqdm(total=2 * sum(pairings.values()), unit=" matches", mininterval=pace) as progress:
        for (pairing, seeds), tally in zip(tasks, _play(tasks, rules, jobs), strict=True):
            tallies[pairing].add(tally)
            progress.update(2 * len(seeds))
    return [summarize(pairing, tally) for pairing, tally in tallies.items()]


def _prepare(names: Sequence[str]) -> None:
    """Load everyone here first: a mistake shows at once, and the workers find the cache filled."""
    if any(name in RIVALS for name in names):
        if not kernel_cache.is_filled():
            print("Compiling the rivals' engine, once for this machine…", file=sys.stderr)
        os.environ.update(kernel_cache.environment())
    with redirect_stdout(sys.stderr):
        for name in names:
            contestant(name)


def _play(tasks: Sequence[tuple[Pairing, list[str]]], rules: Ruleset, jobs: int) -> Iterator[Tally]:
    play = partial(play_pairs, rules=rules)
    if min(jobs, len(tasks)) == 1:
        yield from (play(*task) for task in tasks)
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(jobs, len(tasks)), context, _end_quietly_on_ctrl_c)
    try:
        yield from pool.map(play, *zip(*tasks, strict=True))
    except BrokenProcessPool:
        raise BotError("a worker process died. With --jobs 1 there are none.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_quietly_on_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
