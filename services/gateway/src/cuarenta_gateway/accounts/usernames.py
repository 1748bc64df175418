"""What a username may be, and when two are the same."""

import re
import unicodedata
from typing import Final

SHORTEST, LONGEST = 2, 32
_PUNCTUATION: Final = " _.-'"
# Letters and marks by their Unicode category, which nevertheless show nothing.
_INVISIBLE: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def clean_username(text: str) -> str:
    """The name as it is shown, or a `ValueError` that says what is wrong with it."""
    # Phones type a curly apostrophe.
    name = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValueError(f"expected {SHORTEST} to {LONGEST} characters")
    if _INVISIBLE.search(name) or not all(map(_is_allowed, name)):
        raise ValueError("use letters, digits, spaces and _ . - ' only")
    if not any(character.isalnum() for character in name):
        raise ValueError("expected a letter or a digit")
    return name


def username_key(name: str) -> str:
    """Equal for two clean names that differ in letter case alone."""
    return unicodedata.normalize("NFKC", name.casefold())


def _is_allowed(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "L" or category in ("Mn", "Mc", "Nd") or character in _PUNCTUATION
