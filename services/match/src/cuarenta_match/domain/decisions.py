"""From a command to the events that follow. Pure: the game itself is the rules library's."""

from collections.abc import Callable
from typing import Final, TypeAlias, assert_never

import cuarenta_rules as rules
from cuarenta_contracts.commands import (
    AbandonMatch,
    CutDeck,
    PlayCard,
    PlayerCommand,
    Seating,
    SeatRival,
    StartMatch,
)
from cuarenta_rules import Refusal

from . import seating
from .events import DeckCut, Event
from .match import Match, begin, evolve

Decision: TypeAlias = tuple[Event, ...] | Refusal

NOT_FOUND: Final = Refusal("not_found", "There is no such match.")
_MATCH_OVER: Final = Refusal("match_over", "The match is over.")


def decide(match: Match | None, command: PlayerCommand, new_seed: Callable[[], str]) -> Decision:
    if match is None:
        return _start(command, new_seed()) if isinstance(command, StartMatch) else NOT_FOUND
    if isinstance(command, Seating):
        # All players of a rematch ask to start it, and the later ones find it there.
        return _then_deal(match, seating.join(match, command))

    seat = match.seat_of(command.player.id)
    if seat is None:
        return _MATCH_OVER if match.departure_of(command.player.id) else NOT_FOUND
    if match.over:
        return _MATCH_OVER
    match command:
        case PlayCard():
            return _play(match, seat, command)
        case CutDeck():
            return _cut(match, seat, command.text)
        case SeatRival():
            return _then_deal(match, seating.seat_rival(match, seat, command))
        case AbandonMatch(only_if_waiting=True) if match.status != "waiting":
            return seating.MATCH_BEGUN
        case AbandonMatch():
            return _then_deal(match, seating.leave(match, seat, command.reason))
        case _:
            assert_never(command)


def time_out(match: Match) -> Decision:
    """An invite or an idle player has had its time."""
    if match.status == "waiting":
        return seating.leave(match, match.host_seat, "expired")
    seat = match.to_cut[0] if match.game.turn is None else match.game.turn
    return _then_deal(match, seating.leave(match, seat, "idle"))


def _start(command: StartMatch, seed: str) -> Decision:
    if isinstance(events := seating.start(command, seed), Refusal):
        return events
    started, rivals = events[0], events[1:]
    return (started, *_with_deal(begin(command.match_id, started, 0), rivals))


def _cut(match: Match, seat: int, text: str) -> Decision:
    if match.cuts[seat] is not None:
        return Refusal("already_cut", "You have already cut.")
    if seat not in match.to_cut:
        return Refusal("not_cutting", "This match takes no cut.")
    return _then_deal(match, (DeckCut(seat, text),))


def _play(match: Match, seat: int, command: PlayCard) -> Decision:
    if command.seq != match.seq:
        return Refusal("stale_seq", f"The match is at seq {match.seq}: look again.")
    events = rules.decide(match.game, rules.Play(seat, command.card, command.take))
    if isinstance(events, Refusal) or _DECK_IS_GONE.isdisjoint(map(type, events)):
        return events
    return (*events, *match.shuffle.deal(rules.fold(match.game, events)))


_DECK_IS_GONE: Final = frozenset({rules.DeckEnded, rules.MuerteSubita})


def _then_deal(match: Match, decision: Decision) -> Decision:
    return decision if isinstance(decision, Refusal) else _with_deal(match, decision)


def _with_deal(match: Match, events: tuple[Event, ...]) -> tuple[Event, ...]:
    """The deal follows once every seat is taken and every person has cut."""
    for event in events:
        match = evolve(match, event, match.changed_at)
    is_ready = all(match.seats) and not match.to_cut
    return (*events, *match.shuffle.deal(match.game)) if is_ready else events
