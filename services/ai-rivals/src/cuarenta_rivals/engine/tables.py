"""The rules as look-up tables, all generated from `cuarenta_rules`.

A set of ranks, such as the table, is 10 bits. A hand is a count of each rank, 4 bits apiece.
"""

from math import comb
from typing import Any, Final

import numpy as np

from cuarenta_rules import (
    DECK,
    RULESETS,
    TEMPORADA,
    AwardKind,
    Claim,
    Ruleset,
    judge,
    rank_captures,
)

RULES: Final = tuple(RULESETS.values())
GAMES: Final = tuple((rules, seats) for rules in RULES for seats in rules.table_sizes)
"""Each ruleset with each number of seats that it is played with."""

for _name in ("hand_size", "target", "only_caidas_from", "escalera"):
    if len({getattr(rules, _name) for rules in RULES}) > 1:
        raise NotImplementedError(f"the engine has one {_name} for all rulesets")

RANKS: Final = 10
SETS: Final = 1 << RANKS
HAND: Final = TEMPORADA.hand_size
CARDS: Final = len(DECK)
MOST_SEATS: Final = 4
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


def _scores_after(rules: Ruleset, kind: AwardKind, points: int) -> list[int]:
    return [judge(0, kind, points, score, False, rules).score for score in range(TARGET + 1)]


def _play_claims(rules: Ruleset) -> list[Claim]:
    """By the play's kind. One that scores nothing is judged as a caida of 0 points."""
    caidas = [rules.caida_claim(0, with_own_ronda=own) for own in (False, True)]
    return [*[Claim(0, "caida", 0)] * LIMPIA, Claim(0, "limpia", rules.limpia), *caidas]


def _count_tables() -> tuple[Any, Any]:
    """Few awards can end a deck, so each pair of piles points to its rows of new scores."""
    rows = np.zeros((len(RULES), CARDS + 1, CARDS + 1, 2), np.uint8)
    awards: dict[tuple[int, AwardKind, int], int] = {(0, "caida", 0): 0}
    for number, rules in enumerate(RULES):
        for leader in range(CARDS + 1):
            for dealer in range(CARDS + 1 - leader):
                for side, kind, points in rules.count_claims({0: leader, 1: dealer}):
                    row = awards.setdefault((number, kind, points), len(awards))
                    rows[number, leader, dealer, side] = row
    scores = [_scores_after(RULES[number], kind, points) for number, kind, points in awards]
    return rows, np.array(scores, np.int64)


# From here on, a table's first index is the ruleset's place in `RULES`.
POINTS: Final = np.array([[claim.points for claim in _play_claims(rules)] for rules in RULES])
# The kind of a caida made with the rank of one's own ronda.
OWN_RONDA_CAIDA: Final = np.array(
    [CAIDA if _play_claims(rules)[-1].kind == "caida" else CAIDA_DE_RONDA for rules in RULES]
)
# The new score, by the play's kind and the old score.
AFTER_PLAY: Final = np.array(
    [[_scores_after(rules, *claim[1:]) for claim in _play_claims(rules)] for rules in RULES]
)
AFTER_RONDA: Final = np.array([_scores_after(rules, "ronda", rules.ronda) for rules in RULES])
# By the leader's pile, the dealer's and the side, leader first: a row of `AFTER_COUNT`, which
# has the new score by the old one.
COUNT_ROW, AFTER_COUNT = _count_tables()

# By ruleset and number of seats: the place in `GAMES`, or -1 if there is no such game.
GAME_NUMBER: Final = np.full((len(RULES), MOST_SEATS + 1), -1)
for _number, (_rules, _seats) in enumerate(GAMES):
    GAME_NUMBER[RULES.index(_rules), _seats] = _number
