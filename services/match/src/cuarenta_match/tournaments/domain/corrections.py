"""Changing a result, and everything that had followed from it.

The log is never edited: a correction is one more event, and the match's own stream stays as it is.
"""

from collections.abc import Iterator
from typing import Final

from cuarenta_rules import Refusal

from . import events as e
from .evolution import after
from .progress import verdict
from .state import Pairing, Place, State

_SECONDS_AFTER_THE_END: Final = 3600


def correctable_until(state: State) -> float | None:
    return None if state.finished_at is None else state.finished_at + _SECONDS_AFTER_THE_END


def is_correctable(state: State, place: Place) -> bool:
    """Whether the match has a result, and nothing that has happened since forbids changing it."""
    games = state.pairing_at(place.round, place.table).games
    if state.status == "cancelled" or games[place.game].by is None:
        return False
    if state.terms.format == "swiss":
        return True
    # A series' second match is played whoever won the first, so only the third depends on them.
    if any(game.is_played_or_ruled for game in games[max(place.game + 1, 2) :]):
        return False
    for round, table, side in _way_to_the_final(state, place):
        later = state.pairing_at(round, table)
        has_missed_it = round < len(state.rounds) and later.sides[1 - side] is not None
        if later.is_played_or_ruled or has_missed_it:
            return False
    return True


def correct(state: State, place: Place, side: int | None) -> list[e.Event] | Refusal:
    round, table, _ = place
    game = state.pairing_at(round, table).games[place.game]
    # To give a forfeit to the side that has it makes it a ruling, which can crown a champion.
    if game.side == side and game.by != "forfeit":
        return []
    if not is_correctable(state, place):
        return Refusal("too_late_to_correct", "A later match depends on that result.")

    events: list[e.Event] = [e.MatchCorrected(round, table, game.match, side)]
    pairing = after(state, events).pairing_at(round, table)
    if round < len(state.rounds):
        is_decided, winner = True, _winner_as_it_stands(pairing, side)
    else:
        decided = verdict(state, table, pairing)
        is_decided, winner = decided is not None, decided.winner if decided else None
    if is_decided and pairing.live_game:
        events.append(e.MatchVoided(table))
    events.append(e.PairingRevised(round, table, pairing.sides, is_decided, winner))
    if state.terms.format == "knockout":
        events += _send_through(state, place, winner)
    if state.status == "finished" and not after(state, events).is_round_over:
        events.append(e.Reopened())
    return events


def _winner_as_it_stands(pairing: Pairing, favoured: int | None) -> int | None:
    """A past round takes no further match, so a level series goes to the side just `favoured`."""
    wins = pairing.wins
    side = favoured if wins[0] == wins[1] else wins.index(max(wins))
    return None if side is None else pairing.sides[side]


def _send_through(state: State, place: Place, winner: int | None) -> Iterator[e.PairingRevised]:
    """Put the new winner in the bracket. Any round that is past had only a bye for it."""
    for round, table, side in _way_to_the_final(state, place):
        first, second = sides = state.pairing_at(round, table).sides
        if sides[side] == winner:
            return
        sides, is_past = (first, winner) if side else (winner, second), round < len(state.rounds)
        winner = winner if is_past and state.is_in(winner) else None
        yield e.PairingRevised(round, table, sides, is_past, winner)


def _way_to_the_final(state: State, place: Place) -> Iterator[tuple[int, int, int]]:
    """The round, table and side that the winner takes in each later round that has been paired."""
    table = place.table
    for round in range(place.round + 1, len(state.rounds) + 1):
        table, side = divmod(table, 2)
        yield round, table, side
