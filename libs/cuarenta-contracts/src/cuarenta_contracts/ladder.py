"""The rivals' names and levels. ai-rivals gives each its play, and season compares them."""

from typing import Final

from .base import Id, Model


class Rung(Model):
    """A rival's place on the ladder, where level 1 is the weakest."""

    id: Id
    name: str
    level: int


_WEAKEST_FIRST: Final = {
    "panchito": "Panchito Yánez",
    "maritza": "Maritza Cedeño",
    "wilson": "Wilson Quishpe",
    "zoila": "Doña Zoila Paredes",
    "jefferson": "Jefferson Caicedo",
    "nina": "Nina Cotacachi",
    "segundo": "Don Segundo Toapanta",
    "yadira": "Yadira Grefa",
    "bolivar": "Bolívar Intriago",
    "piedad": "Piedad Vintimilla",
    "anibal": "Aníbal Ojeda",
    "roxana": "Roxana Baquerizo",
    "fausto": "Fausto Almeida",
    "mama-rosa": "Mama Rosa Guamán",
}

LADDER: Final = {
    id: Rung(id=id, name=name, level=level)
    for level, (id, name) in enumerate(_WEAKEST_FIRST.items(), start=1)
}


def strongest(*rivals: str | None) -> str | None:
    """The id with the highest level, of those that are on the ladder."""
    known = [LADDER[id] for id in rivals if id in LADDER]
    return max(known, key=lambda rung: rung.level).id if known else None
