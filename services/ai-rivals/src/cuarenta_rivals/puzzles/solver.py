"""Who wins the match within a puzzle's deck, when both play their best.

The engine would rate an undecided ending with its network. A puzzle must be the same on every
machine and after any retraining, so this uses whole numbers and the rules library alone.
"""

from cuarenta_rules import State

from ..last_deal import minimax


def cards_left(state: State) -> int:
    return sum(map(len, state.hands))


def by_result(ending: State, seat: int) -> int:
    """Above 0 for a win, below 0 for a loss, and 0 if nobody has reached 40.

    Its size grows with the cards left unplayed, so a winner hurries and a loser holds out.
    """
    if ending.winner is None:
        return 0
    size = 1 + cards_left(ending)
    return size if ending.winner == seat else -size


def wins(state: State, seat: int) -> bool:
    """Whether `seat` reaches 40 within this deck, whatever the other does."""
    return minimax(state, seat, by_result, 0, 1) > 0
