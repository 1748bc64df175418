"""Search seeded self-play for puzzles, and print the book: see docs/puzzle.md.

    python services/ai-rivals/tools/find_puzzles.py WEEKS

The search is the same on every machine, so a longer book begins with the shorter one.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import count
from typing import Final, NamedTuple

from cuarenta_rivals.last_deal import choices, step_after
from cuarenta_rivals.puzzles.book import Entry
from cuarenta_rivals.puzzles.selfplay import before_last_deal, last_deal, with_scores
from cuarenta_rivals.puzzles.solver import wins
from cuarenta_rules import RANK_OF, Award, Play, State, carton_points

_ORDERS_A_DECK: Final = 12
_MOST_STILL_TO_TAKE: Final = 8
_LARGEST_CARTON: Final = 14
_FEWEST_ON_THE_TABLE: Final = 3


def by_caida(state: State, seat: int) -> list[int]:
    """The score from which one caida wins."""
    return [state.ruleset.target - state.ruleset.caida]


def by_carton(state: State, seat: int) -> list[int]:
    """The scores from which the seat's carton might land on 40."""
    piles = (len(state.piles[seat]) + more for more in range(2, _MOST_STILL_TO_TAKE + 1))
    cartones = {carton_points(pile, state.ruleset) for pile in piles}
    return sorted(state.ruleset.target - each for each in cartones if 0 < each <= _LARGEST_CARTON)


class Kind(NamedTuple):
    """The cards left in the two hands, and how the player and the rival can get to 40."""

    cards: int
    player: Callable[[State, int], list[int]]
    rival: Callable[[State, int], list[int]]


# From Monday. The player holds three cards of 6, four of 8, and as the dealer five of 9.
WEEK: Final = (
    Kind(6, by_carton, by_caida),
    Kind(6, by_carton, by_carton),
    Kind(8, by_caida, by_caida),
    Kind(6, by_carton, by_caida),
    Kind(8, by_carton, by_caida),
    Kind(9, by_caida, by_caida),
    Kind(8, by_carton, by_caida),
)


def found(weekday: int, kind: Kind) -> Iterator[Entry]:
    """One from a deck at most, so that no two look alike."""
    for deck in count():
        if (before := before_last_deal(seed := f"{weekday}-{deck}")) is None:
            continue
        for order in range(_ORDERS_A_DECK):
            state = last_deal(before, seed, order, kind.cards)
            if state and _is_promising(state, kind) and (scores := _puzzling_scores(state, kind)):
                yield Entry(seed, order, kind.cards, *scores)
                break


def _is_promising(state: State, kind: Kind) -> bool:
    """There is something to choose from, and each who needs a caida has a rank to make it with."""
    first, second = ({RANK_OF[card] for card in hand} for hand in state.hands)
    return (
        len(state.table) >= _FEWEST_ON_THE_TABLE
        and len(first & second) >= [kind.player, kind.rival].count(by_caida)
        and len(choices(state)) >= kind.cards // 2
    )


def _puzzling_scores(state: State, kind: Kind) -> tuple[int, int] | None:
    """The player's and the rival's, at which one modest play wins and every other loses."""
    assert state.turn is not None
    player, rival = state.turn, 1 - state.turn
    # Neither can have fewer points than this deck has given it.
    ours = [score for score in kind.player(state, player) if score >= state.scores[player]]
    theirs = [score for score in kind.rival(state, rival) if score >= state.scores[rival]]
    if not ours or not (modest := _modest_plays(state)):
        return None
    for other in theirs:
        # What the rival can't force against a player with no points, it can't force at all.
        if len(ours) > 1 and _escapes(with_scores(state, 0, other), modest) is None:
            continue
        for own in ours:
            late = with_scores(state, own, other)
            if (escapes := _escapes(late, modest)) and wins(
                step_after(late, escapes[0]).state, player
            ):
                return own, other
    return None


def _modest_plays(state: State) -> list[Play]:
    """Those that score nothing and take fewer cards than another, so no greedy player makes them.

    A card from a pair is left out, since its twin would be a second answer.
    """
    assert state.turn is not None
    plays, ranks = choices(state), [RANK_OF[card] for card in state.hands[state.turn]]
    return [
        play
        for play in plays
        if len(play.take or ()) < len(plays[0].take or ())
        and ranks.count(RANK_OF[play.card]) == 1
        and not any(isinstance(event, Award) for event in step_after(state, play).events)
    ]


def _escapes(state: State, modest: list[Play]) -> list[Play] | None:
    """The plays that don't lose by force; None as soon as they are two, or one is not modest."""
    escapes: list[Play] = []
    for play in choices(state):
        if not wins(step_after(state, play).state, 1 - play.seat):
            if escapes or play not in modest:
                return None
            escapes.append(play)
    return escapes


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the book of daily puzzles.")
    parser.add_argument("weeks", type=int)
    searches = [found(weekday, kind) for weekday, kind in enumerate(WEEK)]
    weeks = parser.parse_args().weeks
    print(*Entry._fields, sep=",")
    for _ in range(weeks):
        for search in searches:
            print(*next(search), sep=",", flush=True)


if __name__ == "__main__":
    main()
