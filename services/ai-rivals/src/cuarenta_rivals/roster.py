"""The fourteen rivals, weakest first. The people are invented; their towns are real."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from cuarenta_contracts.ladder import LADDER

from .engine.dials import Dials

Style: TypeAlias = Literal["hunter", "collector", "sweeper", "cautious", "trapper", "balanced"]


@dataclass(frozen=True, slots=True)
class Rival:
    """`rating` is the Elo that the arena measured, with greedy play at 1000."""

    id: str
    town: str
    style: Style
    line_es: str
    line_en: str
    dials: Dials
    rating: int

    @property
    def name(self) -> str:
        return LADDER[self.id].name

    @property
    def level(self) -> int:
        return LADDER[self.id].level


ROSTER: Final = (
    Rival("panchito", "Salcedo", "trapper",
          "Mi abuelita me enseñó ayer: primero el par.",
          "My granny taught me yesterday: pairs first.",
          Dials(memory=0.1, inference=0, foresight=0.1, depth=0, noise=9.4, bait=7),
          rating=692),
    Rival("maritza", "Manta", "sweeper",
          "A mí me gusta la mesa limpia.", "I like my table clean.",
          Dials(memory=0.3, inference=0, foresight=0.15, depth=0, noise=12.8, sweep=4),
          rating=740),
    Rival("wilson", "Santo Domingo", "hunter",
          "¡Suba, suba, que hay caída!", "Hop on, next stop caída!",
          Dials(memory=0.5, inference=0.1, foresight=0.2, depth=0, noise=9.6, prey=16),
          rating=790),
    Rival("zoila", "Ambato", "collector",
          "Carta por carta se llena el canasto.", "Card by card the basket fills.",
          Dials(memory=0.7, inference=0.2, foresight=0.3, depth=0, noise=6.1, cards=2),
          rating=839),
    Rival("jefferson", "Esmeraldas", "trapper",
          "Ahí te dejo esa, con confianza.", "That one's for you. Go on.",
          Dials(memory=0.8, inference=0.3, foresight=0.4, depth=0, noise=1.5, bait=4),
          rating=903),
    Rival("nina", "Otavalo", "cautious",
          "No dejo ni un hilo suelto.", "I leave no loose thread.",
          Dials(memory=0.9, inference=0.4, foresight=0.5, depth=0, noise=3.7, safety=16),
          rating=975),
    Rival("segundo", "Machachi", "hunter",
          "Donde pongo el ojo, pongo el lazo.", "Where I look, my lasso lands.",
          Dials(memory=0.93, inference=0.5, foresight=0.6, depth=0, noise=2.36, prey=9),
          rating=1039),
    Rival("yadira", "Tena", "sweeper",
          "Cuando crece el río, no queda nada.", "When the river rises, nothing stays.",
          Dials(memory=0.96, inference=0.6, foresight=0.7, depth=0, noise=1.6, sweep=3.5),
          rating=1094),
    Rival("bolivar", "Puerto Ayora", "trapper",
          "Con buena carnada, todos pican.", "With good bait, they all bite.",
          Dials(memory=0.98, inference=0.7, foresight=0.8, depth=0, noise=0.78, bait=3),
          rating=1146),
    Rival("piedad", "Cuenca", "collector",
          "El cartón se teje despacito.", "A cartón is woven slowly.",
          Dials(memory=0.99, inference=0.8, foresight=0.9, depth=0, noise=0.96, cards=1.5),
          rating=1199),
    Rival("anibal", "Loja", "cautious",
          "Hasta los silencios se cuentan.", "Even the rests are counted.",
          Dials(depth=0, noise=1.18, safety=11),
          rating=1262),
    Rival("roxana", "Guayaquil", "hunter",
          "Todo lo que botes será usado en tu contra.",
          "Anything you lay down will be used against you.",
          Dials(foresight=0.9, depth=0, noise=0.39, prey=5),
          rating=1307),
    Rival("fausto", "Quito", "trapper",
          "Usted pone las cartas, y yo la elegancia.",
          "You bring the cards, and I bring the style.",
          Dials(depth=1, noise=0.33, bait=1.5),
          rating=1369),
    Rival("mama-rosa", "Riobamba", "balanced",
          "Siéntese, mi vida. Esto no demora.", "Sit down, dear. This won't take long.",
          Dials(depth=40, noise=0.04, reading=100),
          rating=1442),
)  # fmt: skip

RIVALS: Final = {rival.id: rival for rival in ROSTER}
