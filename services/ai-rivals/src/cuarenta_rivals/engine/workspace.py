"""The engine's two blocks of memory: a learned model, and one thread's workspace.

Each is a NumPy record, so that a kernel gets it as one pointer with fixed offsets.
"""

from pathlib import Path
from types import SimpleNamespace
from typing import Any, Final, TypeAlias

import numpy as np

from cuarenta_rules import TEMPORADA

from .jit import kernel
from .position import MOST_MOVES, count, one
from .simd import NARROW, WIDE
from .tables import CARDS, GAMES, HAND, MOST_SEATS, RANKS, TARGET

Model: TypeAlias = Any
Work: TypeAlias = Any

INPUTS: Final = 875
MOST_INPUTS: Final = 160
TRAITS: Final = 8
TRAIT_VALUES: Final = 384
MOST_HANDS: Final = 2002  # Multisets of five among ten ranks.
MOST_READ: Final = 512  # Hands in a search with a mimic.
TYPES: Final = 5  # Of player, which `opponents` names.
MOST_SAMPLES: Final = 2048
CLUES: Final = 960

MODEL: Final = np.dtype(
    [
        ("first", "<f4", (INPUTS, WIDE)),
        ("second", "<f4", (WIDE, NARROW)),
        ("second_bias", "<f4", (NARROW,)),
        ("third", "<f4", (NARROW,)),
        ("habits", "<f4", (TRAITS, TRAIT_VALUES)),
        # The log odds that a card is in a seat's hand, by `guess.clue`.
        ("clues", "<f4", (CLUES,)),
        # The dealer's chance before a deck, by half the leader's score and half its own.
        ("decks", "<f4", (TARGET // 2, TARGET // 2)),
    ],
    align=True,
)

WORK: Final = np.dtype(
    [
        ("wide", "f4", (WIDE,)),
        ("narrow", "f4", (NARROW,)),
        ("lit_levels", "f4", (WIDE,)),
        ("lit", "u4", (WIDE,)),
        ("levels", "f4", (MOST_INPUTS,)),
        ("inputs", "u4", (MOST_INPUTS,)),
        ("input_count", "i8"),
        ("lit_count", "i8"),
        ("dice", "u8"),
        # By the seat, from the next to play on.
        ("holds", "f8", (MOST_SEATS - 1, RANKS)),
        ("card_odds", "f8", (MOST_SEATS - 1, RANKS)),
        ("card_shares", "f8", (MOST_SEATS - 1, RANKS)),
        ("pulls", "f8", (MOST_SEATS,)),
        ("hand_sizes", "f8", (MOST_SEATS,)),
        ("rondas", "f8", (RANKS,)),
        ("traits", "i8", (TRAITS,)),
        ("hand_count", "i8"),
        ("move_count", "i8"),
        # By the number of cards left in both hands; row 0 is for the turn being decided.
        ("moves", "i8", (2 * HAND + 2, MOST_MOVES)),
        ("values", "f8", (2 * HAND + 2, MOST_MOVES)),
        # By the number of cards that the other seat holds.
        ("hands", "i8", (HAND + 1, MOST_HANDS)),
        ("weights", "f8", (HAND + 1, MOST_HANDS)),
        ("shares", "f8", (HAND + 1, MOST_HANDS)),
        ("urges", "f8", (HAND + 1, MOST_MOVES, 4)),
        ("masses", "f8", (HAND + 1, RANKS, 4)),
        ("type_weights", "f8", (HAND + 1, MOST_HANDS, TYPES)),
        ("foreseen", "f8", (HAND + 1, MOST_READ, MOST_MOVES, TYPES)),
        ("types", "f8", (TYPES,)),
        ("rank_urges", "f8", (RANKS, 4)),
        # By a play's place in the deal: the urges that its seat had, and those of the move made.
        ("past_urges", "f8", (MOST_SEATS * HAND, RANKS, 4)),
        ("made_urges", "f8", (MOST_SEATS * HAND, 4)),
        # One deal of the hidden cards: each card's rank and holder, and each holder's hand.
        ("card_ranks", "i8", (CARDS,)),
        ("holders", "i8", (CARDS,)),
        ("dealt", "i8", (MOST_SEATS + 1,)),
        ("likelihoods", "f8", (MOST_SEATS + 1,)),
        # The deals drawn from the belief, each by the turns until a seat plays.
        ("samples", "i8", (MOST_SAMPLES, MOST_SEATS)),
        ("sample_count", "i8"),
        ("sums", "f8", (MOST_MOVES,)),
    ],
    align=True,
)


def blank(layout: np.dtype[Any], records: int = 1) -> Any:
    """An array of zeroed records, aligned for vector instructions."""
    size = records * layout.itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(layout)


def fields_of(records: Any) -> Any:
    """The first record as kernels need it when they run as plain Python. Arrays are shared."""
    return SimpleNamespace(**{name: records[name][0] for name in records.dtype.names})


def model_file(ruleset: str, seats: int) -> Path:
    return Path(__file__).with_name("models") / f"{ruleset}-{seats}.npy"


MIMICKED: Final = GAMES.index((TEMPORADA, 2))
"""The one game that has a mimic."""
MIMIC_FILE: Final = model_file(TEMPORADA.id, 2).with_stem("temporada-2-mimic")


def load_models(*paths: Path) -> Any:
    """Those in `paths`, or else the one for each of `GAMES` and then the mimic."""
    paths = paths or (*(model_file(rules.id, seats) for rules, seats in GAMES), MIMIC_FILE)
    models = blank(MODEL, len(paths))
    for index, path in enumerate(paths):
        models[index : index + 1].view("<f4")[:] = np.load(path)
    return models


@kernel
def roll(work: Work) -> float:
    """The next number of the workspace's dice (SplitMix64), strictly between 0 and 1."""
    work.dice += np.uint64(0x9E3779B97F4A7C15)
    mixed = (work.dice ^ work.dice >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return (float((mixed ^ mixed >> np.uint64(31)) >> np.uint64(24)) + 0.5) / 2.0**40


@kernel
def draw(work: Work, cards: int, wanted: int) -> int:
    """`wanted` of `cards`, at random."""
    total, drawn = 0, 0
    for rank in range(RANKS):
        total += count(cards, rank)
    for gone in range(wanted):
        place, rank = int(roll(work) * (total - gone)), 0
        while place >= count(cards - drawn, rank):
            place -= count(cards - drawn, rank)
            rank += 1
        drawn += one(rank)
    return drawn
