"""From a command to the events that follow. Pure: the game itself is the rules library's."""

from collections.abc import Callable, Collection
from typing import Final, TypeAlias, assert_never

import cuarenta_rules as rules
from cuarenta_contracts.commands import (
    AbandonMatch,
    ChangeSeat,
    CutDeck,
    DeclineInvite,
    HandOverSeat,
    Intervention,
    NoteSignUp,
    PlayCard,
    PlayerCommand,
    RemoveRival,
    RuleOnMatch,
    Seating,
    SeatPlayers,
    SeatRival,
    SetClock,
    StartMatch,
    TurnUp,
    VoidMatch,
)
from cuarenta_rules import Refusal

from . import seating
from .events import (
    ClockPaused,
    ClockResumed,
    DeckCut,
    Event,
    LastEvent,
    MatchStarted,
    MatchStopped,
    PlayerArrived,
    PlayerSignedUp,
    ReserveUsed,
    TimeControl,
)
from .match import Match, begin, evolve
from .outcome import side_that_stayed

Decision: TypeAlias = tuple[Event, ...] | Refusal

USUAL_TIME_CONTROL: Final = TimeControl(turn_seconds=30, reserve_seconds=30)
NOT_FOUND: Final = Refusal("not_found", "There is no such match.")
_MATCH_OVER: Final = Refusal("match_over", "The match is over.")


def decide(
    match: Match | None,
    command: PlayerCommand | Intervention,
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
    if isinstance(command, Intervention):
        return _MATCH_OVER if match.over else _intervene(match, command)
    if isinstance(command, SeatPlayers):
        return _then_deal(match, seating.seat_strangers(match, command))
    if isinstance(command, Seating):
        # All players of a rematch ask to start it, and the later ones find it there.
        return _then_deal(match, seating.join(match, command))
    if isinstance(command, DeclineInvite):
        return seating.decline(match, command.player.id)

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
        case RemoveRival():
            return seating.remove_rival(match, seat, command.seat)
        case ChangeSeat():
            return seating.change_seat(match, seat, command.seat)
        case HandOverSeat():
            return _then_deal(match, seating.hand_over(match, seat, command.seat))
        case TurnUp() if seat not in match.absent:
            return Refusal("already_there", "You have turned up already.")
        case TurnUp():
            return _with_deal(match, (PlayerArrived(seat),))
        case NoteSignUp():
            return _note_sign_up(match, seat)
        case AbandonMatch(only_if_waiting=True) if match.is_binding:
            return seating.MATCH_BEGUN
        case AbandonMatch():
            return _then_deal(match, seating.leave(match, seat, command.reason))
        case _:
            assert_never(command)


def missed_sign_up(match: Match, command: PlayerCommand | Intervention) -> tuple[Event, ...]:
    """An account that acts from a guest's seat has signed up, though `NoteSignUp` never came."""
    if match.over or isinstance(command, Intervention | NoteSignUp):
        return ()
    if command.player.kind != "account" or (seat := match.seat_of(command.player.id)) is None:
        return ()
    decision = _note_sign_up(match, seat)
    return () if isinstance(decision, Refusal) else decision


def time_out(match: Match) -> Decision:
    """An invite, an idle player or those who are to turn up have had their time."""
    if match.is_paused:
        return (MatchStopped("voided"),)
    if match.awaits_arrivals:
        return no_show(match, match.absent)
    if match.status == "waiting":
        return seating.leave(match, match.players[0][0], "expired")
    return _then_deal(match, seating.leave(match, match.awaited_seat, "idle"))


def no_show(match: Match, absent: Collection[int]) -> tuple[MatchStopped]:
    """The `absent` seats didn't turn up. Only in a tournament does the side that came win."""
    winner = side_that_stayed(absent) if match.start.tournament else None
    return (MatchStopped("no_show", winner, tuple(sorted(absent))),)


def charge_reserve(match: Match, play: tuple[Event, ...], seconds_taken: float) -> Decision:
    """A play's events, and then what it took of the reserve, unless it ended the match."""
    control, seat = match.start.time_control, match.awaited_seat
    if control is None or match.is_paused or isinstance(play[-1], LastEvent):
        return play
    seconds = round(min(seconds_taken - control.turn_seconds, match.reserve[seat]), 3)
    return (*play, ReserveUsed(seat, seconds)) if seconds > 0 else play


def _start(match_id: str, events: tuple[MatchStarted, *tuple[Event, ...]] | Refusal) -> Decision:
    if isinstance(events, Refusal):
        return events
    started, seated = events[0], events[1:]
    return (started, *_with_deal(begin(match_id, started, 0), seated))


def _intervene(match: Match, command: Intervention) -> Decision:
    match command:
        case VoidMatch():
            return (MatchStopped("voided"),)
        case RuleOnMatch():
            return (MatchStopped("ruling", command.winner),)
        case SetClock() if command.paused == match.is_paused:
            return Refusal("clock_unchanged", "The clock is as asked already.")
        case SetClock():
            return (ClockPaused() if command.paused else ClockResumed(),)


def _note_sign_up(match: Match, seat: int) -> Decision:
    if (who := match.seats[seat]) and who.kind == "guest":
        return (PlayerSignedUp(seat),)
    return Refusal("already_account", "The seat is an account's already.")


def _cut(match: Match, seat: int, text: str) -> Decision:
    if match.cuts[seat] is not None:
        return Refusal("already_cut", "You have already cut.")
    if seat not in match.to_cut:
        return Refusal("not_cutting", "This match takes no cut.")
    arrival = (PlayerArrived(seat),) if seat in match.absent else ()
    return _with_deal(match, (*arrival, DeckCut(seat, text)))


def _play(match: Match, seat: int, command: PlayCard) -> Decision:
    if not match.is_unchanged_since(command.seq):
        return Refusal("stale_seq", f"The match is at seq {match.seq}: look again.")
    events = rules.decide(match.game, rules.Play(seat, command.card, command.take))
    if isinstance(events, Refusal) or _DECK_IS_GONE.isdisjoint(map(type, events)):
        return events
    return (*events, *match.shuffle.deal(rules.fold(match.game, events)))


_DECK_IS_GONE: Final = frozenset({rules.DeckEnded, rules.MuerteSubita})


def _then_deal(match: Match, decision: Decision) -> Decision:
    return decision if isinstance(decision, Refusal) else _with_deal(match, decision)


def _with_deal(match: Match, events: tuple[Event, ...]) -> tuple[Event, ...]:
    """The deal follows once every seat is taken, and every person has turned up and has cut."""
    for event in events:
        match = evolve(match, event, match.changed_at)
    is_ready = all(match.seats) and not match.absent and not match.to_cut
    return (*events, *match.shuffle.deal(match.game)) if is_ready else events
