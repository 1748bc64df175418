"""Who may sit down where, and what becomes of a seat when its person leaves."""

from typing import Final

import cuarenta_rules as rules
from cuarenta_contracts.commands import JoinMatch, Seating, SeatPlayers, SeatRival, StartMatch
from cuarenta_rules import Refusal

from .events import (
    Event,
    InviteDeclined,
    MatchStarted,
    PlayerJoined,
    PlayerLeft,
    RivalSeated,
    TimeControl,
)
from .match import Match

STAND_IN: Final = "segundo"
"""The rival that takes over a seat. It is of middling strength, so leaving helps neither side."""

MATCH_BEGUN: Final = Refusal("match_begun", "Every seat is taken, and the match has begun.")
_NO_SUCH_TABLE: Final = Refusal("invalid_request", "ruleset: there is no such table")
_NOT_INVITED: Final = Refusal("not_invited", "This invite is a challenge to another account.")
_CLOSED: Final = Refusal("match_over", "The invite was cancelled or has expired.")
_MOST_DEPARTURES: Final = 30  # Otherwise one guest could grow a log without end.


def start(command: StartMatch, seed: str) -> tuple[MatchStarted, *tuple[Event, ...]] | Refusal:
    if not (_is_played(command.ruleset, command.seats) and _fits(command)):
        return _NO_SUCH_TABLE
    started = MatchStarted(
        command.ruleset,
        seed,
        command.player,
        command.rival,
        command.invite,
        command.reserved_for,
        command.cut,
        command.seats,
        command.held_for,
        command.tally,
    )
    return (started, *(RivalSeated(seat, id) for seat, id in enumerate(command.rivals) if id))


def start_paired(
    command: SeatPlayers, seed: str, time_control: TimeControl
) -> tuple[MatchStarted, *tuple[Event, ...]] | Refusal:
    """A tournament's table is full from the start, and the strangers' may wait for more."""
    host, *others = command.players
    fewest = command.seats if command.tournament else 1
    fits = fewest <= len({who.id for who in command.players}) == len(others) + 1 <= command.seats
    if not (_is_played(command.ruleset, command.seats) and fits):
        return _NO_SUCH_TABLE
    started = MatchStarted(
        command.ruleset,
        seed,
        host,
        rival=None,
        invite=None,
        reserved_for=None,
        cut=command.cut,
        seats=command.seats,
        tournament=command.tournament,
        time_control=_own_clock(command, time_control),
    )
    return (started, *(PlayerJoined(seat, who) for seat, who in enumerate(others, 1)))


def _own_clock(command: SeatPlayers, usual: TimeControl) -> TimeControl:
    reserve = usual.reserve_seconds if command.reserve_seconds is None else command.reserve_seconds
    turn = command.turn_seconds or usual.turn_seconds
    return TimeControl(turn, reserve, command.arrival_seconds or usual.arrival_seconds)


def _is_played(ruleset: str, seats: int) -> bool:
    return ruleset in rules.RULESETS and seats in rules.RULESETS[ruleset].table_sizes


def _fits(command: StartMatch) -> bool:
    """Whether it gives the host a seat, and no seat to two."""
    host, nobody = command.player.id, (None,) * (command.seats - 1)
    people = command.held_for or (host, *nobody)
    rivals = command.rivals or (None, *nobody)
    if command.rival and (command.rivals or command.held_for or command.seats != 2):
        return False
    if not len(people) == len(rivals) == command.seats or len(command.tally) not in (0, 2):
        return False
    return host in people and not any(map(all, zip(people, rivals, strict=True)))


def join(match: Match, command: Seating) -> tuple[Event] | Refusal:
    player, start = command.player, match.start
    if player.id == start.host.id:
        return Refusal("own_invite", "This invite is yours: send it to a friend.")
    if match.seat_of(player.id) is not None:
        return Refusal("already_seated", "You already have a seat.")
    if match.invitee not in (None, player.id):
        return _NOT_INVITED
    free = [seat for seat in _free_seats(match) if match.awaited_in(seat) in (None, player.id)]
    if not free:
        return Refusal("invite_taken", "Somebody else has the seat.")
    if len(match.departures) >= _MOST_DEPARTURES:
        return Refusal("invite_taken", "Too many have come and gone: ask for a new invite.")
    if match.over:
        return _CLOSED
    if command.ruleset != start.ruleset:
        advice = f'to sit down, send "ruleset": "{start.ruleset}"'
        return Refusal("other_ruleset", f"This table plays {start.ruleset}: {advice}.")
    seat = _choose(match, free, command.seat if isinstance(command, JoinMatch) else None)
    return seat if isinstance(seat, Refusal) else (PlayerJoined(seat, player),)


def decline(match: Match, player: str) -> tuple[Event, ...] | Refusal:
    if match.invitee != player:
        return Refusal("not_invited", "Only the account that was challenged can decline.")
    if match.seat_of(player) is not None:
        return MATCH_BEGUN
    if match.status != "waiting":
        return _CLOSED
    cancelled = leave(match, match.host_seat, "left")
    return cancelled if isinstance(cancelled, Refusal) else (InviteDeclined(), *cancelled)


def seat_strangers(match: Match, command: SeatPlayers) -> tuple[Event, ...] | Refusal:
    """All of them or none."""
    free, new = _free_seats(match), {who.id: who for who in command.players}
    if not match.start.strangers or match.status != "waiting" or len(new) > len(free):
        return MATCH_BEGUN
    if any(match.seat_of(id) is not None for id in new):
        return Refusal("already_seated", "You already have a seat.")
    return tuple(map(PlayerJoined, free, new.values()))


def seat_rival(match: Match, seat: int, command: SeatRival) -> tuple[Event] | Refusal:
    """`seat` is the sender's."""
    if match.start.time_control:
        return Refusal("not_host", "This table is for people alone: start a match with the rival.")
    if seat != match.host_seat:
        return Refusal("not_host", "Only the host can give a seat to a rival.")
    if match.status != "waiting":
        return MATCH_BEGUN
    if match.game.ruleset.for_season:
        return Refusal("other_ruleset", "In this ruleset, start a new match against the rival.")
    chosen = _choose(match, _free_seats(match), command.seat)
    return chosen if isinstance(chosen, Refusal) else (RivalSeated(chosen, command.rival),)


def remove_rival(match: Match, own_seat: int, seat: int) -> tuple[Event] | Refusal:
    if refusal := _refuse_rearranging(match):
        return refusal
    if own_seat != match.host_seat:
        return Refusal("not_host", "Only the host can remove a rival.")
    if seat not in [at for at, who in enumerate(match.seats) if who and who.kind == "rival"]:
        return Refusal("no_rival", "No rival has that seat.")
    return (PlayerLeft(seat, "left", None),)


def change_seat(match: Match, own_seat: int, wanted: int) -> tuple[Event, ...] | Refusal:
    """It is told as leaving one seat and joining another, which every client can show."""
    if refusal := _refuse_rearranging(match):
        return refusal
    if match.start.held_for or len(match.seats) == 2:
        return Refusal("seats_fixed", "A rematch keeps its seats, and so does a table of two.")
    if isinstance(seat := _choose(match, _free_seats(match), wanted), Refusal):
        return seat
    return (PlayerLeft(own_seat, "left", None), PlayerJoined(seat, dict(match.players)[own_seat]))


def _refuse_rearranging(match: Match) -> Refusal | None:
    if match.start.time_control:
        return Refusal("seats_fixed", "Among strangers and in tournaments, the seats are given.")
    if match.status != "waiting":
        return MATCH_BEGUN
    if len(match.departures) >= _MOST_DEPARTURES:
        return Refusal("seats_fixed", "The seats have changed too often: start a new table.")
    return None


def hand_over(match: Match, own_seat: int, seat: int) -> tuple[Event] | Refusal:
    """Whether that seat's connection is lost is in no event, so the caller must check it."""
    if match.start.time_control or len(match.seats) == 2:
        return Refusal("seats_fixed", "A rival takes a seat over only at a friends' table of four.")
    is_awaited = match.status != "waiting" and seat in (match.game.turn, *match.to_cut)
    if seat == own_seat or seat not in dict(match.players) or not is_awaited:
        return Refusal("not_away", "The match isn't waiting for another person in that seat.")
    return (PlayerLeft(seat, "idle", STAND_IN),)


def leave(match: Match, seat: int, reason: rules.AbandonReason) -> tuple[Event, ...] | Refusal:
    """At a friends' table of four the others go on, as long as one of them is a person."""
    if match.start.time_control:
        return _leave_paired(match, seat, reason)
    if match.status == "waiting":
        if reason == "expired" or seat == match.host_seat:
            return rules.decide(match.game, rules.Abandon(match.host_seat, reason))
        return (PlayerLeft(seat, reason, None),)
    if len(match.seats) > 2 and len(match.players) > 1:
        return (PlayerLeft(seat, reason, STAND_IN),)
    return rules.decide(match.game, rules.Abandon(seat, reason))


def _leave_paired(
    match: Match, seat: int, reason: rules.AbandonReason
) -> tuple[Event, ...] | Refusal:
    """Strangers who wait have no host: their table lasts until the last of them has gone."""
    others_wait = not match.is_binding and len(match.players) > 1
    if others_wait and reason != "expired" and len(match.departures) < _MOST_DEPARTURES:
        return (PlayerLeft(seat, reason, None),)
    return rules.decide(match.game, rules.Abandon(seat, reason))


def _free_seats(match: Match) -> list[int]:
    return [seat for seat, who in enumerate(match.seats) if who is None]


def _choose(match: Match, free: list[int], wanted: int | None) -> int | Refusal:
    if wanted is None:
        return free[0]
    if wanted not in range(len(match.seats)):
        return Refusal("invalid_request", f"seat: the seats are 0 to {len(match.seats) - 1}")
    return wanted if wanted in free else Refusal("seat_taken", "That seat is taken: pick another.")
