"""Seeds whose first deck holds no mesa.

Four of a rank end about one match in 500 at its deal, and the tests start thousands that they go
on to play. A match that is cut has another deck, so its test must still allow for a mesa.

A test that needs a rare deal gives its platform `TEST_SEED_FILE`, and writes the seed there.
"""

import os
import secrets
from collections import Counter
from pathlib import Path

from cuarenta_match import service
from cuarenta_rules import Shuffle

_HAND = 5


def install():
    chosen = os.environ.get("TEST_SEED_FILE")
    service.build.__defaults__ = (Path(chosen).read_text if chosen else seed_without_mesa,)


def seed_without_mesa():
    while True:
        seed = secrets.token_hex(32)
        ranks = [card[0] for card in Shuffle(seed).deck(0)]
        hands = (ranks[first : first + _HAND] for first in range(0, len(ranks), _HAND))
        if all(max(Counter(hand).values()) < 4 for hand in hands):
            return seed
