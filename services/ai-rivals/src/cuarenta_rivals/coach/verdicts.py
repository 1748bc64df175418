"""What the coach calls a play. Front ends show the verdict, and decide none."""

from collections.abc import Sequence
from typing import Final

from cuarenta_contracts.facts import Verdict

LEAST_LOSS: Final = 0.005
"""A smaller loss would be shown as 0%."""
DECIDED: Final = 0.1
"""With a chance this near 0 or 1, even a missed caida may lose less than `LEAST_LOSS`."""


def loss_of(chance: float, chances: Sequence[float]) -> float:
    return round(max(chances) - chance, 4)


def verdict_on(chance: float, chances: Sequence[float]) -> Verdict:
    """`chances` has one for each different play of the turn, and `chance` is among them."""
    loss = loss_of(chance, chances)
    if loss >= LEAST_LOSS:
        return "slip"
    if max(chances) < DECIDED:
        return "lost"
    if len(chances) == 1:
        return "forced"
    avoids_a_slip = loss == 0 and loss_of(min(chances), chances) >= LEAST_LOSS
    return "won" if chance > 1 - DECIDED and not avoids_a_slip else "sound"
