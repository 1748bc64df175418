"""What one seat may know of a game."""

from typing import TypedDict

from .captures import outcomes
from .cards import Card
from .state import State, Status


class LegalPlay(TypedDict):
    card: Card
    take: list[Card]


class PublicView(TypedDict):
    """What everybody may know, ready for JSON.

    `scores`, `piles` and `winner` go by side, and `held` by seat.
    """

    ruleset: str
    status: Status
    turn: int | None
    dealer: int | None
    scores: list[int]
    winner: int | None
    zapatero: bool
    abandoned: int | None
    muerte_subita: bool
    held: list[int]
    table: list[Card]
    last: Card | None
    piles: list[int]
    stock: int


class PrivateView(TypedDict):
    """What one seat alone knows. `legal` is empty off turn."""

    seat: int
    hand: list[Card]
    legal: list[LegalPlay]


class View(PublicView, PrivateView):
    """All that one seat may know."""


def legal_plays(state: State) -> list[LegalPlay]:
    """Every play open to the seat on turn."""
    if state.turn is None:
        return []
    plays = outcomes(state.hands[state.turn], state.table, state.ruleset)
    return [{"card": card, "take": take} for card, take in plays]


def public_view(state: State) -> PublicView:
    return {
        "ruleset": state.ruleset.id,
        "status": state.status,
        "turn": state.turn,
        "dealer": state.dealer,
        "scores": list(state.scores),
        "winner": state.winner,
        "zapatero": state.zapatero,
        "abandoned": state.abandoned,
        "muerte_subita": state.muerte_subita,
        "held": list(map(len, state.hands)),
        "table": list(state.table),
        "last": state.last,
        "piles": list(map(len, state.piles)),
        "stock": len(state.stock),
    }


def private_view(state: State, seat: int) -> PrivateView:
    return {
        "seat": seat,
        "hand": list(state.hands[seat]),
        "legal": legal_plays(state) if state.turn == seat else [],
    }


def view(state: State, seat: int) -> View:
    return {**public_view(state), **private_view(state, seat)}
