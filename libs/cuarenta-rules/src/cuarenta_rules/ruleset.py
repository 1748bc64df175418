"""Every number of the game, in one value."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Ruleset:
    """A released ruleset never changes: other scoring takes a new `id`."""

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


TEMPORADA: Final = Ruleset("temporada")
RULESETS: Final[dict[str, Ruleset]] = {TEMPORADA.id: TEMPORADA}
