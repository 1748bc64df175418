"""Tables as CSV: for a program, or for a spreadsheet that is set for Ecuador."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Literal, TypeAlias

from fastapi import Depends, Query

from cuarenta_contracts.base import Json

MEDIA_TYPE: Final = "text/csv"
DESCRIBED: Final[dict[int | str, Json]] = {
    200: {"content": {MEDIA_TYPE: {"schema": {"type": "string"}}}}
}

_SPANISH: Final = {
    "abandoned": "Abandonadas",
    "bot": "Bot",
    "buchholz": "Buchholz",
    "bye": "pase libre",
    "decided_by": "Cómo se decidió",
    "forfeit": "por abandono",
    "game": "Chica",
    "losses": "Perdidas",
    "match": "Partida",
    "organiser": "decidió quien organiza",
    "play": "jugando",
    "played": "Jugadas",
    "players": "Jugadores",
    "points": "Puntos",
    "rank": "Puesto",
    "round": "Ronda",
    "side_0": "Lado 1",
    "side_1": "Lado 2",
    "sonneborn_berger": "Sonneborn-Berger",
    "strongest_beaten": "Mejor rival vencido",
    "strongest_beaten_level": "Nivel del rival",
    "table": "Mesa",
    "username": "Jugador",
    "walkover": "sin jugar",
    "winner": "Ganó",
    "wins": "Ganadas",
    "withdrawn": "Salió del torneo",
}
_FORMULA_SIGNS: Final = ("=", "+", "-", "@")
_MONTH: Final = "(ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sep|set|oct|nov|dic|dec)[a-z]*"
# What a spreadsheet would turn into a number, a time, a date or a truth value.
_LOOKS_LIKE_A_VALUE: Final = re.compile(
    rf"(?=.*\d)[\d\W]*(e|[ap]\.? ?m?|{_MONTH})?[\d\W]*|true|false|verdadero|falso", re.IGNORECASE
)
# A cell that begins with this invisible character is text to any spreadsheet. An apostrophe would
# be shown, and quotes don't keep 009329 from becoming 9329.
_WORD_JOINER: Final = "\u2060"


@dataclass(frozen=True)
class Sheet:
    """Ecuador writes decimals with a comma, so its spreadsheets part columns with a semicolon."""

    spanish: bool

    def header(self, columns: Sequence[str]) -> str:
        """Without the byte order mark, Excel reads ñ as two other letters."""
        return "\ufeff" + self.lines([map(self.word, columns)])

    def lines(self, rows: Iterable[Iterable[object]]) -> str:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";" if self.spanish else ",")
        writer.writerows(map(self._cell, row) for row in rows)
        return text.getvalue()

    def word(self, name: str) -> str:
        """One of the API's own words, in the sheet's language."""
        return _SPANISH[name] if self.spanish else name

    def _cell(self, value: object) -> object:
        """A text never becomes a formula."""
        if isinstance(value, bool):
            return ("sí" if value else "no") if self.spanish else int(value)
        if not isinstance(value, str):
            return value
        if value.startswith(_FORMULA_SIGNS):
            return (_WORD_JOINER if self.spanish else "'") + value
        if self.spanish and _LOOKS_LIKE_A_VALUE.fullmatch(value):
            return _WORD_JOINER + value
        return value


async def _sheet(
    language: Annotated[
        Literal["en", "es"],
        Query(description="`es` is for a spreadsheet set for Ecuador: Spanish, with semicolons."),
    ] = "en",
) -> Sheet:
    return Sheet(spanish=language == "es")


AskedSheet: TypeAlias = Annotated[Sheet, Depends(_sheet)]


def saved_as(name: str) -> dict[str, str]:
    """The header that makes it a download. `name` must be no user's text."""
    return {"Content-Disposition": f'attachment; filename="cuarenta-{name}.csv"'}
