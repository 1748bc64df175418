"""What one seat may know of a game."""

from typing import TypedDict

from .captures import outcomes
from .cards import Card
from .state import State, Status


class LegalPlay(TypedDict):
    card: Card
    take: list[Card]


class View(TypedDict):
    """Ready for JSON. `legal` is empty off turn.

    `scores`, `piles` and `winner` go by side, and `held` by seat.
    """

    ruleset: str
    status: Status
    seat: int
    turn: int | None
    dealer: int | None
    scores: list[int]
    winner: int | None
    zapatero: bool
    abandoned: int | None
    muerte_subita: bool
    hand: list[Card]
    held: list[int]
    table: list[Card]
    last: Card | None
    piles: list[int]
    stock: int
    legal: list[LegalPlay]


def legal_plays(state: State) -> list[LegalPlay]:
    """Every play open to the seat on turn."""
    if state.turn is None:
        return []
    plays = outcomes(state.hands[state.turn], state.table, state.ruleset)
    return [{"card": card, "take": take} for card, take in plays]


def view(state: State, seat: int) -> View:
    return {
        "ruleset": state.ruleset.id,
        "status": state.status,
        "seat": seat,
        "turn": state.turn,
        "dealer": state.dealer,
        "scores": list(state.scores),
        "winner": state.winner,
        "zapatero": state.zapatero,
        "abandoned": state.abandoned,
        "muerte_subita": state.muerte_subita,
        "hand": list(state.hands[seat]),
        "held": list(map(len, state.hands)),
        "table": list(state.table),
        "last": state.last,
        "piles": list(map(len, state.piles)),
        "stock": len(state.stock),
        "legal": legal_plays(state) if state.turn == seat else [],
    }
