"""A response as the arena's contestant."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cuarenta_rules import LegalPlay, View

from ..compiling import load_or_compile
from ..engine.workspace import load_models
from ..player import choose_play
from ..questions import encode_turn, play_of
from ..roster import ROSTER
from ..thinking import workspace
from . import model_file
from .search import ODDS_SHAPE, respond


def before_the_deals_plays(view: View, history: list[dict[str, Any]]) -> View:
    """`view`, with the scores as they stood once the cards were dealt and the rondas counted."""
    scores = list(view["scores"])
    for event in reversed(history):
        if event["type"] == "cards_dealt":
            break
        if event["type"] == "award" and event["granted"] and event["kind"] != "ronda":
            scores[event["seat"]] -= event["points"]
    return {**view, "scores": scores}


def load_response(level: int) -> Callable[[View, list[dict[str, Any]], bytes], LegalPlay]:
    model, mimic = (load_models(model_file(level, part)) for part in ("value", "mimic"))
    odds = np.zeros(ODDS_SHAPE)

    def play(view: View, history: list[dict[str, Any]], dice: bytes) -> LegalPlay:
        if not view["stock"]:  # Level 14 solves the last deal exactly.
            return choose_play(ROSTER[-1].id, view, history, dice)
        turn = np.array(encode_turn(before_the_deals_plays(view, history), history), np.int64)
        return play_of(respond(model, mimic, workspace(), odds, turn), view)

    # Any turn compiles it now, so that no play is charged with the time.
    load_or_compile()
    respond(model, mimic, workspace(), odds, np.array([0x11111, 0, 0, 0, 0, 2], np.int64))
    return play
