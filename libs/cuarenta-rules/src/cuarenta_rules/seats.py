"""Seats and sides. A seat holds a hand; a side holds a score and a pile."""

from typing import Final

SIDES: Final = 2


def side_of(seat: int) -> int:
    """Partners sit opposite, so the sides alternate. With two seats, each is its own side."""
    return seat % SIDES


def playing_order(dealer: int, seats: int) -> tuple[int, ...]:
    """The seats from the leader round to the dealer.

    >>> playing_order(1, 4)
    (2, 3, 0, 1)
    """
    return (*range(dealer + 1, seats), *range(dealer + 1))
