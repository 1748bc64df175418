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
    SeatPlayers,
    SeatRival,
    StartMatch,
)
from cuarenta_rules import Refusal

from . import seating
from .events import DeckCut, Event, LastEvent, MatchStarted, ReserveUsed, TimeControl
from .match import Match, begin, evolve

Decision: TypeAlias = tuple[Event, ...] | Refusal

USUAL_TIME_CONTROL: Final = TimeControl(turn_seconds=30, reserve_seconds=30)
NOT_FOUND: Final = Refusal("not_found", "There is no such match.")
_MATCH_OVER: Final = Refusal("match_over", "The match is over.")


def decide(
    match: Match | None,
    command: PlayerCommand,
    new_seed: Callable[[], str],
    time_control: TimeControl = USUAL_TIME_CONTROL,
) -> Decision:
    """`new_seed` and `time_control` are for a match that the command starts."""
    if match is None:
        if isinstance(command, StartMatch):
            return _start(command.match_id, seating.start(command, new_seed()))
        if isinstance(command, SeatPlayers):
            return _start(command.match_id, seating.start_paired(command, new_seed(), time_control))
        return NOT_FOUND
    if isinstance(command, SeatPlayers):
        return _then_deal(match, seating.seat_strangers(match, command))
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
        return seating.leave(match, match.players[0][0], "expired")
    return _then_deal(match, seating.leave(match, match.awaited_seat, "idle"))


def charge_reserve(match: Match, play: tuple[Event, ...], seconds_taken: float) -> Decision:
    """A play's events, and then what it took of the reserve, unless it ended the match."""
    control, seat = match.start.time_control, match.awaited_seat
    if control is None or isinstance(play[-1], LastEvent):
        return play
    seconds = round(min(seconds_taken - control.turn_seconds, match.reserve[seat]), 3)
    return (*play, ReserveUsed(seat, seconds)) if seconds > 0 else play


def _start(match_id: str, events: tuple[MatchStarted, *tuple[Event, ...]] | Refusal) -> Decision:
    if isinstance(events, Refusal):
        return events
    started, seated = events[0], events[1:]
    return (started, *_with_deal(begin(match_id, started, 0), seated))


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
