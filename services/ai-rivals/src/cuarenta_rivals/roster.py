"""The fourteen rivals, weakest first. The people are invented; their towns are real."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from .engine.dials import Dials

Style: TypeAlias = Literal["hunter", "collector", "sweeper", "cautious", "trapper", "balanced"]


@dataclass(frozen=True, slots=True)
class Rival:
    """`rating` is the Elo that the arena measured, with greedy play at 1000."""

    id: str
    name: str
    level: int
    town: str
    style: Style
    line_es: str
    line_en: str
    dials: Dials
    rating: float | None


ROSTER: Final = (
    Rival("panchito", "Panchito Yánez", 1, "Salcedo", "collector",
          "Mi abuelita me enseñó ayer.", "My granny taught me yesterday.",
          Dials(depth=0, noise=4), rating=None),
    Rival("maritza", "Maritza Cedeño", 2, "Manta", "sweeper",
          "A mí me gusta la mesa limpia.", "I like my table clean.",
          Dials(depth=0, noise=2.5), rating=None),
    Rival("wilson", "Wilson Quishpe", 3, "Santo Domingo", "hunter",
          "¡Suba, suba, que hay caída!", "Hop on, next stop caída!",
          Dials(depth=0, noise=1.8), rating=None),
    Rival("zoila", "Doña Zoila Paredes", 4, "Ambato", "collector",
          "Carta por carta se llena el canasto.", "Card by card the basket fills.",
          Dials(depth=0, noise=1.4), rating=None),
    Rival("jefferson", "Jefferson Caicedo", 5, "Esmeraldas", "trapper",
          "Ahí te dejo esa, con confianza.", "That one's for you. Go on.",
          Dials(depth=0, noise=1.1), rating=None),
    Rival("nina", "Nina Cotacachi", 6, "Otavalo", "cautious",
          "No dejo ni un hilo suelto.", "I leave no loose thread.",
          Dials(depth=0, noise=0.9), rating=None),
    Rival("segundo", "Don Segundo Toapanta", 7, "Machachi", "hunter",
          "Donde pongo el ojo, pongo el lazo.", "Where I look, my lasso lands.",
          Dials(depth=0, noise=0.75), rating=None),
    Rival("yadira", "Yadira Grefa", 8, "Tena", "sweeper",
          "Cuando crece el río, no queda nada.", "When the river rises, nothing stays.",
          Dials(depth=0, noise=0.6), rating=None),
    Rival("bolivar", "Bolívar Intriago", 9, "Puerto Ayora", "trapper",
          "Con buena carnada, todos pican.", "With good bait, they all bite.",
          Dials(depth=0, noise=0.5), rating=None),
    Rival("piedad", "Piedad Vintimilla", 10, "Cuenca", "collector",
          "El cartón se teje despacito.", "A cartón is woven slowly.",
          Dials(depth=0, noise=0.4), rating=None),
    Rival("anibal", "Aníbal Ojeda", 11, "Loja", "cautious",
          "Hasta los silencios se cuentan.", "Even the rests are counted.",
          Dials(depth=0, noise=0.3), rating=None),
    Rival("roxana", "Roxana Baquerizo", 12, "Guayaquil", "hunter",
          "Todo lo que botes será usado en tu contra.",
          "Anything you lay down will be used against you.",
          Dials(depth=0, noise=0.2), rating=None),
    Rival("fausto", "Fausto Almeida", 13, "Quito", "trapper",
          "Dos por shunsho, mi estimado.", "Two for being silly, my dear friend.",
          Dials(depth=0, noise=0.1), rating=None),
    Rival("mama-rosa", "Mama Rosa Guamán", 14, "Riobamba", "balanced",
          "Siéntese, mijo. Esto no demora.", "Sit down, dear. This won't take long.",
          Dials(depth=30), rating=None),
)  # fmt: skip

RIVALS: Final = {rival.id: rival for rival in ROSTER}
