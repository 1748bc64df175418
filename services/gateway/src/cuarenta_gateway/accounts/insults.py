"""Which new usernames are insults. It stops the obvious ones, and a moderator does the rest."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Final

from .lookalikes import in_latin_letters

# No name or ordinary word holds one of these, so they are refused inside a longer word too.
_ANYWHERE: Final = (
    "hijueputa", "hijoeputa", "hijodeputa", "hijadeputa", "jueputa", "malparido", "malparida",
    "conchatumadre", "conchetumadre", "conchadetumadre", "chuchatumadre", "chuchadetumadre",
    "putamadre", "caraverga", "careverga", "mamaverga", "mamahuevo", "mamaguevo", "comemierda",
    "gilipollas", "pendejo", "pendeja", "fuck", "asshole", "bullshit", "shithead", "cocksucker",
    "faggot", "dickhead",
)  # fmt: skip
# These are inside honest words, as in Computadora, Vergara or Scunthorpe. So they are
# refused only as whole words. Surnames such as Concha, Dick, Marica and Negro are left out.
_WHOLE_WORDS: Final = (
    "puta", "puto", "verga", "mierda", "maricon", "cabron", "cabrona", "culero",
    "cojudo", "cojuda", "huevon", "imbecil", "idiota", "zorra", "hdp", "sudaca", "nazi", "hitler",
    "shit", "bitch", "cunt", "whore", "slut", "nigger", "nigga", "retard", "wanker", "twat",
)  # fmt: skip
# Only these, and the operator's, are put together from several words. Joining any neighbours
# would find an insult in honest names, such as Na Zi or Ver Gas.
_PHRASES: Final = (
    "hijo de puta", "hija de puta", "mal parido", "mal parida", "concha tu madre",
    "conche tu madre", "concha de tu madre", "chucha tu madre", "chucha de tu madre", "cara verga",
    "mama huevo", "mama guevo", "gili pollas", "ass hole", "cock sucker", "dick head",
)  # fmt: skip
_DIGITS_AS_LETTERS: Final = str.maketrans("0123456789", "oi eas t  ")


def is_insult(name: str, more_words: Iterable[str] = ()) -> bool:
    """`more_words` are the operator's, each a whole word or several. A number is a word."""
    listed = [words for each in (*_WHOLE_WORDS, *_PHRASES, *more_words) if (words := _words(each))]
    whole = _with_plurals("".join(words) for words in listed) | set(_ANYWHERE)
    phrases = _with_plurals("".join(words) for words in listed if len(words) > 1)
    for words in map(_words, _spellings(name)):
        if any(bad in word for word in words for bad in _ANYWHERE):
            return True
        for run in (words[a:b] for b in range(len(words) + 1) for a in range(b)):
            is_one_word = len(run) == 1 or all(len(word) == 1 for word in run)  # As in p.u.t.a.
            if "".join(run) in (whole if is_one_word else phrases):
                return True
    return False


def _with_plurals(words: Iterable[str]) -> set[str]:
    return {word + ending for word in words for ending in ("", "s", "es")}


def _spellings(name: str) -> Iterator[str]:
    """The ways in which a reader may take it."""
    bare = _without_accents(name)
    for text in {bare, in_latin_letters(bare), in_latin_letters(bare.lower())}:
        yield text
        yield re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)  # As in ElCabron.
        yield re.sub(r"\d", " ", text)
        yield text.translate(_DIGITS_AS_LETTERS)


def _words(text: str) -> list[str]:
    """Runs of letters and runs of digits, in lower case and without accents."""
    return re.findall(r"[^\W\d_]+|\d+", _without_accents(text.casefold()))


def _without_accents(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(each for each in decomposed if not unicodedata.combining(each))
