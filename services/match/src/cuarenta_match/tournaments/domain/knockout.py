"""A knockout's bracket."""

from .events import Sides
from .state import State


def rounds_for(entries: int) -> int:
    return (entries - 1).bit_length()


def pair(state: State) -> list[Sides]:
    """The next round: the winners of each two neighbouring tables meet."""
    if state.rounds:
        slots = [pairing.winner for pairing in state.rounds[-1]]
    else:
        drawn = dict(enumerate(state.draw))
        slots = [drawn.get(seed) for seed in _seeds_in_bracket(state.planned_rounds)]
    return list(zip(slots[::2], slots[1::2], strict=True))


def _seeds_in_bracket(rounds: int) -> list[int]:
    """The first meets the last, and so on. That spreads the byes, and no two of them meet.

    >>> _seeds_in_bracket(3)
    [0, 7, 3, 4, 1, 6, 2, 5]
    """
    seeds = [0]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds
