"""How one match moves its players' ratings: openskill's Plackett-Luce model, on Elo's scale."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from cuarenta_contracts.ratings import FIRST_RATING
from cuarenta_rules import side_of

PROVISIONAL_MATCHES: Final = 10
PAYING_MEETINGS: Final = 10
MEETINGS_REMEMBERED_SECONDS: Final = 30 * 24 * 3600

_FIRST_SIGMA: Final = 150.0
# With this beta, a lead of 400 points makes one a favourite by 10 to 1, as in Elo. `limit_sigma`
# keeps the doubt about a player from growing in a match, so a win never lowers the figure shown.
_MODEL: Final = PlackettLuce(beta=123, tau=3, limit_sigma=True)


class Skill(NamedTuple):
    """`mu` is the estimate of a player's strength, and `sigma` the doubt about it."""

    mu: float = FIRST_RATING + 2 * _FIRST_SIGMA
    sigma: float = _FIRST_SIGMA

    @property
    def rating(self) -> int:
        """A low estimate, so that a few lucky matches don't top the table."""
        return round(self.mu - 2 * self.sigma)


def rate(by_seat: Sequence[Skill], winner: int, meetings: int) -> list[Skill]:
    """The skills after a match, by seat. `meetings` counts recent ones of the same opponents.

    Each meeting counts for less than the one before, so that an accomplice soon stops paying.
    """
    weight = max(0.0, 1 - meetings / PAYING_MEETINGS)
    sides = [[_MODEL.rating(*skill) for skill in by_seat[side::2]] for side in (0, 1)]
    rated = _MODEL.rate(sides, ranks=[float(side != winner) for side in (0, 1)])
    skills = []
    for seat, (mu, sigma) in enumerate(by_seat):
        after = rated[side_of(seat)][seat // 2]
        skills.append(Skill(mu + weight * (after.mu - mu), sigma + weight * (after.sigma - sigma)))
    return skills
