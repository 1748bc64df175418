"""The season's points, and the order of its table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .ruleset import Ruleset
from .seats import side_of
from .state import State

Outcome: TypeAlias = Literal["win", "loss", "abandoned"]


def outcome_for(state: State, seat: int) -> Outcome | None:
    """How a match went for `seat`; `None` while it is live, or if another seat left."""
    if state.status == "finished":
        return "win" if state.winner == side_of(seat) else "loss"
    return "abandoned" if state.abandoned == seat else None


def winning_side(state: State) -> int | None:
    """For ratings and tournaments, where a side that leaves loses. `None` while it is live."""
    return state.winner if state.abandoned is None else side_of(state.abandoned + 1)


def season_points(outcome: Outcome, ruleset: Ruleset) -> int:
    return {
        "win": ruleset.season_win,
        "loss": ruleset.season_loss,
        "abandoned": ruleset.season_abandoned,
    }[outcome]


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's season so far."""

    points: int = 0
    wins: int = 0
    losses: int = 0
    abandoned: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.abandoned

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts best first: more points, then more wins, then fewer matches played."""
        return (-self.points, -self.wins, self.played)

    def after(self, outcome: Outcome, points: int) -> "Standing":
        return Standing(
            self.points + points,
            self.wins + (outcome == "win"),
            self.losses + (outcome == "loss"),
            self.abandoned + (outcome == "abandoned"),
        )


def ranks(standings: Iterable[Standing]) -> list[int]:
    """Each standing's rank, in the order given. Those level on all three keys share one.

    >>> ranks([Standing(6, 2), Standing(3, 1), Standing(3, 1), Standing(3, 0, 3)])
    [1, 2, 2, 4]
    """
    orders = [standing.order for standing in standings]
    first: dict[tuple[int, int, int], int] = {}
    for place, order in enumerate(sorted(orders), start=1):
        first.setdefault(order, place)
    return [first[order] for order in orders]
