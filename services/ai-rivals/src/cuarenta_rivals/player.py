"""A rival's turn: from what its seat may know to one legal play."""

from collections.abc import Mapping, Sequence
from typing import Any

from cuarenta_rules import LegalPlay, View

from .questions import Question, dice_of, encode_turn, play_of
from .roster import RIVALS
from .thinking import think


def question_for(
    rival_id: str, view: View, history: Sequence[Mapping[str, Any]], dice: bytes, earlier: str = ""
) -> Question:
    return Question(encode_turn(view, history, earlier), RIVALS[rival_id].dials, dice_of(dice))


def choose_play(
    rival_id: str, view: View, history: Sequence[Mapping[str, Any]], dice: bytes
) -> LegalPlay:
    """The same arguments give the same play. On a new machine the first call compiles."""
    answers = think([question_for(rival_id, view, history, dice)])
    return play_of(int(answers["move"][0]), view)
