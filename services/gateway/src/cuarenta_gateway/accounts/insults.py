"""Which new usernames are insults. It stops the obvious ones, and a moderator does the rest."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

# No name or ordinary word holds one of these, so they are refused inside a longer word too.
_ANYWHERE: Final = (
    "hijueputa", "hijoeputa", "hijodeputa", "hijadeputa", "jueputa", "malparido", "malparida",
    "conchatumadre", "conchetumadre", "conchadetumadre", "chuchatumadre", "chuchadetumadre",
    "putamadre", "caraverga", "careverga", "mamaverga", "mamahuevo", "mamaguevo", "comemierda",
    "gilipollas", "pendejo", "pendeja", "fuck", "asshole", "bullshit", "shithead", "cocksucker",
    "faggot", "dickhead",
)  # fmt: skip
# These are inside honest words, as in Computadora, Vergara or Scunthorpe. So they are
# refused only as whole words. Surnames such as Concha, Dick and Negro are left out.
_WHOLE_WORDS: Final = (
    "puta", "puto", "verga", "mierda", "maricon", "marica", "cabron", "cabrona", "culero",
    "cojudo", "cojuda", "huevon", "imbecil", "idiota", "zorra", "hdp", "sudaca", "nazi", "hitler",
    "shit", "bitch", "cunt", "whore", "slut", "nigger", "nigga", "retard", "wanker", "twat",
)  # fmt: skip
_DIGITS_AS_LETTERS: Final = str.maketrans("013457", "oieast")


def is_insult(name: str, more_words: Iterable[str] = ()) -> bool:
    """`more_words` are the operator's, each a whole word or several."""
    whole = {"".join(_words(each)) for each in (*_WHOLE_WORDS, *more_words)} - {""}
    whole |= {plural for word in whole for plural in (f"{word}s", f"{word}es")}
    apart = re.sub(r"(?<=[a-záéíóúñ])(?=[A-Z])", " ", name)  # As in ElCabron.
    for spelling in (name, apart, name.translate(_DIGITS_AS_LETTERS)):
        words = _words(spelling)
        # Neighbouring words are joined too, for `hijo de puta` and `p.u.t.a`.
        runs = {"".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)}
        if runs & {*whole, *_ANYWHERE} or any(bad in word for word in words for bad in _ANYWHERE):
            return True
    return False


def _words(text: str) -> list[str]:
    """In lower case and without accents. Digits and punctuation divide words."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(each for each in decomposed if not unicodedata.combining(each))
    return re.findall(r"[^\W\d_]+", bare)
