"""Learning how players behave, from plays whose hidden cards are known."""

from ..engine.guess import clue
from ..engine.habits import list_traits, urge
from ..engine.jit import kernel
from ..engine.position import Position, count, seat_ahead, unseen_by
from ..engine.tables import RANKS
from ..engine.workspace import TRAITS, Model, Work


@kernel
def learn_habit(model: Model, work: Work, at: Position, hand: int, made: int, rate: float) -> None:
    """One step of softmax regression towards the move that was made, among those of row 0."""
    moves, urges, all_urges = work.moves[0], work.values[0], 0.0
    for index in range(work.move_count):
        urges[index] = urge(model, work, at, moves[index], count(hand, moves[index] & 15))
        all_urges += urges[index]
    for index in range(work.move_count):
        list_traits(work, at, moves[index], count(hand, moves[index] & 15))
        step = rate * ((moves[index] == made) - urges[index] / all_urges)
        for trait in range(TRAITS):
            model.habits[trait, work.traits[trait]] += step


@kernel
def learn_clues(model: Model, work: Work, at: Position, guesser: int, rate: float) -> None:
    """One step from the guess just made towards the true hands, which are in `work.dealt`."""
    unseen = unseen_by(at, work.dealt[guesser])
    for turns in range(at.seats - 1):
        seat, hand = seat_ahead(at, turns), work.dealt[(guesser + 1 + turns) % at.seats]
        for rank in range(RANKS if seat.held else 0):
            left = count(unseen, rank)
            if left:
                error = count(hand, rank) - left * work.card_shares[turns, rank]
                model.clues[clue(seat, rank, left, at.deals)] += rate * error
