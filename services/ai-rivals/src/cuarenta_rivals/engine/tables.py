"""The rules as look-up tables, all generated from `cuarenta_rules`.

A set of ranks, such as the table, is 10 bits. A hand is a count of each rank, 4 bits apiece.
"""

from math import comb
from typing import Final

import numpy as np

from cuarenta_rules import DECK, TEMPORADA, AwardKind, carton_points, judge, rank_captures

RANKS: Final = 10
SETS: Final = 1 << RANKS
HAND: Final = TEMPORADA.hand_size
DEALS: Final = len(DECK) // (2 * HAND)
TARGET: Final = TEMPORADA.target
NO_JUEGA: Final = TEMPORADA.only_caidas_from
FULL_DECK: Final = sum(4 << 4 * rank for rank in range(RANKS))

# What a play does. The last three score.
LAY, MATCH, SUM, LIMPIA, CAIDA, CAIDA_DE_RONDA = range(6)
KINDS: Final = 6

SIZE: Final = np.array([ranks.bit_count() for ranks in range(SETS)], np.int64)
LOWEST: Final = np.array([(ranks & -ranks).bit_length() - 1 for ranks in range(SETS)], np.int64)
CHOOSE: Final = np.array([[comb(n, k) for k in range(HAND + 1)] for n in range(41)], np.float64)

# By table and rank: each set that the rank may take, closed by an empty one.
TAKES: Final = np.zeros((SETS, RANKS, 6), np.int16)
for _table in range(SETS):
    for _rank in range(RANKS):
        for _option, _taken in enumerate(rank_captures(_rank, _table, TEMPORADA.escalera)):
            TAKES[_table, _rank, _option] = sum(1 << rank for rank in _taken)

_BITS = 1 << np.arange(RANKS)
_CLEARS = (TAKES > 0) & (np.arange(SETS)[:, None, None] == TAKES)
# By table: the ranks that capture something, and those that can capture it all.
CAPTURERS: Final = ((TAKES[:, :, 0] > 0) @ _BITS).astype(np.int64)
CLEARERS: Final = (_CLEARS.any(axis=2) @ _BITS).astype(np.int64)
# By table and rank: the most cards that the play can add to a pile.
HAUL: Final = (SIZE[TAKES].max(axis=2) + (TAKES[:, :, 0] > 0)).astype(np.int16)


def _scores_after(kind: AwardKind, points: int) -> list[int]:
    return [judge(0, kind, points, score, False, TEMPORADA).score for score in range(TARGET + 1)]


POINTS: Final = np.array([0, 0, 0, TEMPORADA.limpia, TEMPORADA.caida, TEMPORADA.caida_de_ronda])
# A play that scores nothing is judged as a caida of 0 points.
_AWARDS: Final[list[AwardKind]] = ["caida", "caida", "caida", "limpia", "caida", "caida_de_ronda"]
# The new score, by the play's kind (or the pile's size) and the old score.
AFTER_PLAY: Final = np.array(list(map(_scores_after, _AWARDS, POINTS.tolist())), np.int64)
AFTER_RONDA: Final = np.array(_scores_after("ronda", TEMPORADA.ronda), np.int64)
AFTER_CARTON: Final = np.array(
    [_scores_after("carton", carton_points(pile, TEMPORADA)) for pile in range(len(DECK) + 1)],
    np.int64,
)
