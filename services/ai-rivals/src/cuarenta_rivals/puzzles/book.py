"""Which seed gives each day's puzzle.

Few last deals have one winning play that is not the greedy one, so finding one can take seconds.
tools/find_puzzles.py has done that search, and book.csv says where it found each: a server only
plays that seed again. The book holds no cards and no answers.
"""

import csv
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from cuarenta_rules import State, in_rank_order

from .selfplay import before_last_deal, last_deal, with_scores

FIRST_DAY: Final = date(2026, 12, 28)
"""A Monday. The book is whole weeks, and starts again after its last."""


class Entry(NamedTuple):
    """What `selfplay` needs to reach a puzzle."""

    seed: str
    order: int
    cards: int
    player_score: int
    rival_score: int


@cache
def entries() -> list[Entry]:
    _, *rows = csv.reader(Path(__file__).with_name("book.csv").read_text().splitlines())
    return [Entry(seed, *map(int, numbers)) for seed, *numbers in rows]


@lru_cache(4)
def position_on(day: date) -> State:
    """The player is the seat on turn."""
    entry = entries()[(day - FIRST_DAY).days % len(entries())]
    before = before_last_deal(entry.seed)
    state = before and last_deal(before, entry.seed, entry.order, entry.cards)
    assert state is not None
    late = with_scores(state, entry.player_score, entry.rival_score)
    return late._replace(hands=tuple(map(in_rank_order, late.hands)))
