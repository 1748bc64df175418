"""A response as the arena's contestant: the engine, with models of its own and a wider search."""

from collections.abc import Callable
from typing import Any, Final

from cuarenta_rules import LegalPlay, View

from ..compiling import load_or_compile
from ..engine.dials import Dials
from ..engine.workspace import load_models
from ..questions import Question, dice_of, encode_turn, play_of
from ..thinking import think_with
from . import model_file

_DIALS: Final = Dials(depth=200, noise=0, reading=400, respect=1)


def load_response(level: int) -> Callable[[View, list[dict[str, Any]], bytes], LegalPlay]:
    models = load_models(model_file(level, "value"), model_file(level, "mimic"))

    def play(view: View, history: list[dict[str, Any]], dice: bytes) -> LegalPlay:
        answers = think_with(models, [Question(encode_turn(view, history), _DIALS, dice_of(dice))])
        return play_of(int(answers["move"][0]), view)

    load_or_compile()
    return play
