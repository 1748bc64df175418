"""Which names a reader would take for one another, by ICU's skeletons (Unicode's UTS 39)."""

from collections.abc import Iterable
from typing import Final, NamedTuple

import icu

from .usernames import folded

# What the pages call guests, oneself and staff, in both languages.
RESERVED: Final = (
    *("Invitado", "Invitada", "Guest", "Tú", "Tu", "Yo", "You", "Cuenta eliminada"),
    *("Deleted account", "Cuarenta", "Admin", "Administrador", "Administradora", "Administrator"),
    *(
        "Moderador",
        "Moderadora",
        "Moderator",
        "Operador",
        "Operator",
        "Soporte",
        "Support",
        "Staff",
    ),
)
_CHECKER: Final = icu.SpoofChecker()


class Looks(NamedTuple):
    """Letter case makes no new name, and a letter may have a twin in one case alone."""

    folded: str
    skeleton: str
    lower_skeleton: str
    upper_skeleton: str


def looks_of(name: str) -> Looks:
    one = folded(name)
    written, lower, upper = (_CHECKER.getSkeleton(0, form) for form in (name, one, one.upper()))
    return Looks(one, written.casefold(), lower, upper)


def resembles_any(name: str, others: Iterable[str]) -> bool:
    """Two plain ASCII names are never look-alikes, though `rn` and `m` share a skeleton."""
    own = looks_of(name)
    for other in others:
        shared = [a == b for a, b in zip(own, looks_of(other), strict=True)]
        if shared[0] or (any(shared) and not (name.isascii() and other.isascii())):
            return True
    return False


def in_latin_letters(text: str) -> str:
    """With each letter that looks like one from A to Z, in either case, replaced by it."""
    return "".join(each if each.isascii() else _latin_twin(each) for each in text)


def _latin_twin(character: str) -> str:
    for form in (character, character.upper()):
        skeleton: str = _CHECKER.getSkeleton(0, form)
        if character.isalpha() and skeleton[0].isascii():
            # The skeleton of a capital I is a small l.
            twin = "i" if skeleton == "l" and form.isupper() else skeleton
            return twin.upper() if character.isupper() else twin.lower()
    return character
