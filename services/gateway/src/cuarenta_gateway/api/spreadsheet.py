"""Tables as CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Final

from cuarenta_contracts.base import Json

MEDIA_TYPE: Final = "text/csv"
DESCRIBED: Final[dict[int | str, Json]] = {
    200: {"content": {MEDIA_TYPE: {"schema": {"type": "string"}}}}
}


def header(columns: Sequence[str]) -> str:
    """Without the byte order mark, Excel reads ñ as two other letters."""
    return "\ufeff" + lines([columns])


def lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def saved_as(name: str) -> dict[str, str]:
    """The header that makes it a download. `name` must be no user's text."""
    return {"Content-Disposition": f'attachment; filename="cuarenta-{name}.csv"'}


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from reading a text as a formula."""
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return int(value) if isinstance(value, bool) else value
