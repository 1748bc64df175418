"""Between the API's JSON and the engine's integers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from cuarenta_rules import RANK_OF, LegalPlay, View, side_of

from .engine.dials import Dials
from .engine.tables import NO_JUEGA, RULES
from .engine.turn import DE_RONDA, LONGEST

_ONE: Final = {card: 1 << 4 * rank for card, rank in RANK_OF.items()}
_RULESET_NUMBER: Final = {rules.id: number for number, rules in enumerate(RULES)}
_TAKEN: Final = {card: 16 << rank for card, rank in RANK_OF.items()}


class Question(NamedTuple):
    """`turn` is as `engine.turn` lays it out. `dice` is below 2**63."""

    turn: list[int]
    dials: Dials
    dice: int = 0


def move_of(play: Mapping[str, Any]) -> int:
    """A legal play, or a `card_played` event, without its suits."""
    move = RANK_OF[play["card"]]
    for card in play["take"]:
        move |= _TAKEN[card]
    return move


def play_of(move: int, view: View) -> LegalPlay:
    for play in view["legal"]:
        if move_of(play) == move:
            return play
    raise ValueError("the turn's history and its view don't agree")


def dice_of(dice: bytes) -> int:
    return int.from_bytes(dice[:8]) >> 1


@lru_cache(20_000)
def _move_written(play: str) -> int:
    card, *take = play.split()
    return move_of({"card": card, "take": take})


def encode_turn(view: View, history: Sequence[Mapping[str, Any]], earlier: str = "") -> list[int]:
    """`history` is read backwards, as far as the deck's start.

    If it begins later than that, `earlier` has the plays between, as in ``2C,5S,7H 2C 5S``.
    """
    ruleset = view["ruleset"]
    if ruleset not in _RULESET_NUMBER:
        raise ValueError(f"the turn is of an unknown ruleset, {ruleset!r}")
    side, seats, plays, rondas = side_of(view["seat"]), len(view["held"]), [], 0
    leader = (view["dealer"] or 0) + 1
    this_deal, mark = True, 0
    for event in reversed(history):
        kind = event["type"]
        if kind == "card_played":
            plays.append(move_of(event) | mark)
            mark = 0
        elif kind == "cards_dealt":
            if event["deal"] == 0:
                break
            this_deal = False
        elif kind == "award" and this_deal:
            if event["kind"] == "ronda":
                rondas |= 1 << (event["seat"] - leader) % seats
            elif event["kind"] == "caida_de_ronda":
                mark = DE_RONDA
    scores = [NO_JUEGA, NO_JUEGA] if view["muerte_subita"] else view["scores"]
    hand = sum([_ONE[card] for card in view["hand"]])
    turn = [hand, scores[side], scores[1 - side], rondas, _RULESET_NUMBER[ruleset], seats]
    turn += map(_move_written, earlier.split(",") if earlier else ())
    turn += reversed(plays)
    if len(turn) > LONGEST:
        raise ValueError("the turn's history holds more plays than a deck")
    return turn
