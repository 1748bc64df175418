"""What an operator writes for players to read."""

import unicodedata
from typing import Final

from cuarenta_contracts.base import RefusedError

LONGEST: Final = 500


def one_line(text: str, what: str) -> str:
    line = " ".join(text.split())
    if not 0 < len(line) <= LONGEST:
        raise RefusedError("invalid_request", f"{what}: expected 1 to {LONGEST} characters.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in line):
        raise RefusedError("invalid_request", f"{what}: expected UTF-8 with no control character.")
    return line
