"""The rulesets: each one's numbers, and the decisions in which they differ."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from .events import AwardKind, AwardRefusal


class Claim(NamedTuple):
    """An award that a seat has earned, before it is granted or refused."""

    seat: int
    kind: AwardKind
    points: int


@dataclass(frozen=True, slots=True)
class Ruleset:
    """The season's game, and what other rulesets start from.

    A released ruleset never changes: other scoring takes a new `id`.
    """

    id: str
    target: int = 40
    hand_size: int = 5
    escalera: bool = True
    caida: int = 2
    caida_de_ronda: int = 10
    limpia: int = 2
    ronda: int = 6
    carton_from: int = 20
    carton_discount: int = 14
    only_caidas_from: int = 38
    zapatero_under: int = 10
    season_win: int = 3
    season_loss: int = 1
    season_abandoned: int = 0
    table_sizes: tuple[int, ...] = (2,)
    for_season: bool = True

    def check_seats(self, seats: int) -> None:
        """Raise `ValueError` unless this ruleset is played with that many seats."""
        if seats not in self.table_sizes:
            sizes = " or ".join(map(str, self.table_sizes))
            raise ValueError(f"{self.id} is played with {sizes} seats, not {seats}")

    def caida_claim(self, seat: int, *, with_own_ronda: bool) -> Claim:
        """What a caida earns. `with_own_ronda`: the seat was dealt three of the card's rank."""
        if with_own_ronda:
            return Claim(seat, "caida_de_ronda", self.caida_de_ronda)
        return Claim(seat, "caida", self.caida)

    def carton(self, pile: int) -> int:
        """The worth of a pile that is counted."""
        return pile + pile % 2 - self.carton_discount if pile >= self.carton_from else 0

    def count_claims(self, piles: dict[int, int]) -> list[Claim]:
        """What a deck's end earns. `piles` has each side's first seat and pile, leader first."""
        claims = [Claim(seat, "carton", self.carton(pile)) for seat, pile in piles.items()]
        return [claim for claim in claims if claim.points]

    def refusal(self, kind: AwardKind, points: int, score: int) -> AwardRefusal | None:
        """Why a side at `score` doesn't get an award. Caidas and mesas are never refused."""
        if score >= self.only_caidas_from:
            return "no_juega"
        return "over_target" if score + points > self.target else None


@dataclass(frozen=True, slots=True)
class Traditional(Ruleset):
    """The game as it is played in pairs, where nearly every award is worth 2."""

    caida_de_ronda: int = 2
    ronda: int = 2
    table_sizes: tuple[int, ...] = (2, 4)
    for_season: bool = False
    small_carton: int = 2
    dos_por_dar: int = 2
    only_captures_from: int = 30

    def caida_claim(self, seat: int, *, with_own_ronda: bool) -> Claim:
        return Claim(seat, "caida", self.caida)

    def carton(self, pile: int) -> int:
        return Ruleset.carton(self, pile) or self.small_carton

    def count_claims(self, piles: dict[int, int]) -> list[Claim]:
        leader, other = piles
        if piles[leader] == piles[other]:
            return [Claim(leader, "dos_por_dar", self.dos_por_dar)]
        larger = leader if piles[leader] > piles[other] else other
        return [Claim(larger, "carton", self.carton(piles[larger]))]

    def refusal(self, kind: AwardKind, points: int, score: int) -> AwardRefusal | None:
        if kind == "limpia":
            return "no_juega" if score >= self.only_caidas_from else None
        return "from_30" if score >= self.only_captures_from else None


TEMPORADA: Final = Ruleset("temporada")
QUITO: Final = Traditional("quito")
RULESETS: Final[dict[str, Ruleset]] = {ruleset.id: ruleset for ruleset in (TEMPORADA, QUITO)}
