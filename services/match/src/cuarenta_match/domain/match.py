"""A match's state: who sits at it and the game on it, folded from its events and nothing else."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.views import Status

from .events import (
    ClockPaused,
    ClockResumed,
    DeckCut,
    Event,
    InviteDeclined,
    LastEvent,
    MatchStarted,
    MatchStopped,
    PlayerArrived,
    PlayerJoined,
    PlayerLeft,
    PlayerSignedUp,
    ReserveUsed,
    RivalSeated,
)
from .outcome import Ending, ending_by, ending_for_leaver

T = TypeVar("T")
Seats: TypeAlias = tuple[Occupant | None, ...]

LONGEST_PAUSE_SECONDS: Final = 7 * 24 * 3600
"""A paused match is then voided, so that a forgotten one doesn't stay live for ever."""


class Commit(Struct, frozen=True):
    """All the events of one command, stored as one row. `seq` is that of the first."""

    seq: int
    command_id: str
    at: float
    events: tuple[Event, ...]


class Departure(Struct, frozen=True):
    """A person who left a match that went on. The rest is as they last saw it."""

    seq: int
    plays: int
    at: float
    seat: int
    player: Occupant
    reason: rules.AbandonReason
    game: rules.State


class SignUp(Struct, frozen=True):
    """A guest who made an account while seated."""

    seq: int
    player: str


class Match(Struct, frozen=True):
    """`seq` is that of the last event.

    `deal` has the game's events since cards were last dealt, and `earlier` the deck's plays before.
    `past` has what a record needs of all earlier deals: each deck's first deal, and every play.
    `reserve` has each seat's seconds, where there is a time control. `ending` is set once the match
    is over. `absent` has the seats whose people have not turned up, and `seated_at` is when the
    last person sat down, or the clock was resumed. `clock_changes` has the seq of each pause and
    each resumption. `never_came` has the seats that were still absent when the match ended.
    """

    id: str
    start: MatchStarted
    commitment: str
    started_at: float
    changed_at: float
    seated_at: float
    seq: int
    host_seat: int
    seats: Seats
    cuts: tuple[str | None, ...]
    game: rules.State
    deal: tuple[rules.Event, ...] = ()
    earlier: tuple[rules.CardPlayed, ...] = ()
    past: tuple[rules.Event, ...] = ()
    departures: tuple[Departure, ...] = ()
    reserve: tuple[float, ...] = ()
    sign_ups: tuple[SignUp, ...] = ()
    ending: Ending | None = None
    absent: tuple[int, ...] = ()
    never_came: tuple[int, ...] = ()
    is_paused: bool = False
    clock_changes: tuple[int, ...] = ()
    is_declined: bool = False

    @property
    def over(self) -> bool:
        return self.game.status != "playing"

    @property
    def status(self) -> Status:
        if self.game.dealer is not None or self.over:
            return self.game.status
        return "cutting" if all(self.seats) and not self.absent else "waiting"

    @property
    def has_free_seat(self) -> bool:
        return not all(self.seats)

    @property
    def invitee(self) -> str | None:
        """In a challenge, the only account that may take the invite."""
        return self.start.reserved_for if self.start.invite else None

    @property
    def awaits_arrivals(self) -> bool:
        """Whether every seat is taken, and the deal waits for somebody to turn up."""
        return self.status == "waiting" and not self.has_free_seat

    @property
    def waiting_since(self) -> float:
        """When the time allowed began. One player's turning up gives the others no more."""
        return self.seated_at if self.awaits_arrivals else self.changed_at

    @property
    def is_binding(self) -> bool:
        """Whether to leave this live match is to forfeit it. A tournament's is from the start."""
        return self.status != "waiting" or self.start.tournament is not None

    @property
    def players(self) -> list[tuple[int, Occupant]]:
        """The seats that people hold."""
        return [(seat, who) for seat, who in enumerate(self.seats) if who and who.kind != "rival"]

    @property
    def leavers(self) -> list[Departure]:
        """Those who left after the deal. The match stays in their history."""
        return [each for each in self.departures if each.game.dealer is not None]

    @property
    def rival(self) -> str | None:
        """The rival at a table of two."""
        if len(self.seats) == 2:
            for who in self.seats:
                if who and who.kind == "rival":
                    return who.id
        return None

    @property
    def to_cut(self) -> list[int]:
        """The seats whose cut the deal waits for. A free one counts, and a rival never cuts."""
        if not self.start.cut or self.over or self.game.dealer is not None:
            return []
        uncut = [(seat, who) for seat, who in enumerate(self.seats) if self.cuts[seat] is None]
        return [seat for seat, who in uncut if who is None or who.kind != "rival"]

    @property
    def awaited_seat(self) -> int:
        """The seat that must cut or play, in a live match with every seat taken."""
        return self.to_cut[0] if self.game.turn is None else self.game.turn

    def time_allowed(self, idle_seconds: float) -> float:
        """The seconds that the awaited seat may take, or that the absent have to turn up."""
        control = self.start.time_control
        if control and control.arrival_seconds and self.absent:
            return control.arrival_seconds
        return control.turn_seconds + self.reserve[self.awaited_seat] if control else idle_seconds

    @property
    def rival_on_turn(self) -> str | None:
        who = None if self.game.turn is None else self.seats[self.game.turn]
        return who.id if who and who.kind == "rival" else None

    @property
    def shuffle(self) -> rules.Shuffle:
        return rules.Shuffle(self.start.seed, "|".join(c for c in self.cuts if c is not None))

    @property
    def kept(self) -> bool:
        if self.over and not all(self.seats):
            return False
        if "account" in [who.kind for who in self.seats if who]:
            return True
        return bool(self.departures) and "account" in [each.player.kind for each in self.leavers]

    @property
    def counts_for_season(self) -> bool:
        start = self.start
        is_ranked = start.rival is not None and start.host.kind == "account"
        return is_ranked and self.game.ruleset.for_season

    @property
    def rated(self) -> bool:
        """Whether it moves ratings: among strangers who all sat down with an account."""
        if not self.start.strangers or (self.ending and self.ending.winner is None):
            return False
        return all(
            who.kind == "account" and not self.began_as_guest(who.id) for _, who in self.players
        )

    @property
    def tally(self) -> list[int] | None:
        """Each side's wins over a run of rematches. The season's game has its table instead."""
        if self.game.ruleset.for_season:
            return None
        before = () if self._has_stand_in else self.start.tally
        winner = self.ending.winner if self.ending else None
        return [wins + (winner == side) for side, wins in enumerate(before or (0, 0))]

    @property
    def _has_stand_in(self) -> bool:
        """Whether a rematch gave a rival a person's seat. It inherits none of their wins."""
        taken_over = {each.seat for each in self.leavers}
        return any(
            held and who and who.kind == "rival" and seat not in taken_over
            for seat, (held, who) in enumerate(zip(self.start.held_for, self.seats, strict=False))
        )

    def began_as_guest(self, player: str) -> bool:
        """Whether this account was a guest when it sat down."""
        return any(each.player == player for each in self.sign_ups)

    def is_unchanged_since(self, seq: int) -> bool:
        """Whether a view at `seq` still shows the game. A sign-up or a pause moves no card."""
        aside = [*(each.seq for each in self.sign_ups), *self.clock_changes]
        return seq + sum(each > seq for each in aside) == self.seq

    def seat_of(self, player: str) -> int | None:
        """A rival may hold several seats, and then acts for the one on turn."""
        found = None
        for seat, who in enumerate(self.seats):
            if who and who.id == player and (found is None or seat == self.game.turn):
                found = seat
        return found

    def awaited_in(self, seat: int) -> str | None:
        """The person for whom a rematch or a challenge holds this seat."""
        return self.start.held_for[seat] if self.start.held_for else self.start.reserved_for

    def departure_of(self, player: str) -> Departure | None:
        """`None` for somebody who has sat down again."""
        own = [each for each in self.departures if each.player.id == player]
        return own[-1] if own and self.seat_of(player) is None else None

    def season_points(self, seat: int) -> int | None:
        if not self.over or not self.counts_for_season:
            return None
        outcome = rules.outcome_for(self.game, seat)
        return None if outcome is None else rules.season_points(outcome, self.game.ruleset)


def as_left(match: Match, departure: Departure) -> Match:
    """For somebody who has left, the match ended there: they learn nothing that came after."""
    game = rules.evolve(departure.game, rules.MatchAbandoned(departure.seat, departure.reason))
    seats = seats_at(match.seats, match.departures, departure.seq)
    ending = ending_for_leaver(departure.seat, departure.reason, game.dealer is not None)
    match = replace(match, seats=seats, game=game, ending=ending, absent=())
    return replace(match, seq=departure.seq, changed_at=departure.at)


def seats_at(seats: Seats, departures: Sequence[Departure], seq: int) -> Seats:
    """The seats, with those who left at `seq` or later put back."""
    for each in reversed(departures):
        if each.seq >= seq:
            seats = _with(seats, each.seat, each.player)
    return seats


def begin(match_id: str, start: MatchStarted, at: float) -> Match:
    game = rules.State.new(rules.RULESETS[start.ruleset], start.seats)
    nobody = (None,) * game.seats
    match = Match(
        id=match_id,
        start=start,
        commitment=rules.Shuffle(start.seed).commitment,
        started_at=at,
        changed_at=at,
        seated_at=at,
        seq=1,
        host_seat=start.held_for.index(start.host.id) if start.held_for else 0,
        seats=_with(nobody, 1, _rival(start.rival)),
        cuts=nobody,
        game=game,
        reserve=(start.time_control.reserve_seconds,) * game.seats if start.time_control else (),
    )
    return _after_joining(match, match.host_seat, start.host)


def evolve(match: Match, event: Event, at: float) -> Match:
    if isinstance(event, rules.CardsDealt):
        match = _before_dealing(match, is_new_deck=event.deal == 0)
    elif isinstance(event, LastEvent):
        ending = ending_by(event, match.is_binding)
        match = replace(match, ending=ending, absent=(), never_came=match.absent, is_paused=False)
    seq = match.seq + 1
    if isinstance(event, rules.Event):
        game = rules.evolve(match.game, event)
        return replace(match, seq=seq, changed_at=at, game=game, deal=(*match.deal, event))
    match = replace(match, seq=seq, changed_at=at)
    match event:
        case PlayerJoined():
            return _after_joining(match, event.seat, event.player)
        case InviteDeclined():
            return replace(match, is_declined=True)
        case PlayerArrived():
            return replace(match, absent=_without(match.absent, event.seat))
        case RivalSeated():
            return replace(match, seats=_with(match.seats, event.seat, _rival(event.rival)))
        case PlayerLeft():
            return _after_leaving(match, event)
        case PlayerSignedUp():
            return _after_signing_up(match, event.seat)
        case MatchStopped():
            game = match.game._replace(status="abandoned", turn=None, last=None)
            return replace(match, game=game, absent=event.absent)
        case DeckCut():
            return replace(match, cuts=_with(match.cuts, event.seat, event.text))
        case ReserveUsed():
            left = round(match.reserve[event.seat] - event.seconds, 3)
            return replace(match, reserve=_with(match.reserve, event.seat, left))
        case ClockPaused() | ClockResumed():
            is_paused, changes = isinstance(event, ClockPaused), (*match.clock_changes, seq)
            return replace(match, is_paused=is_paused, clock_changes=changes, seated_at=at)
        case MatchStarted():
            raise ValueError("a match starts once")


def _before_dealing(match: Match, is_new_deck: bool) -> Match:
    deck = [each for each in match.deal[:1] if type(each) is rules.CardsDealt and each.deal == 0]
    plays = [_shared(each) for each in match.deal if type(each) is rules.CardPlayed]
    earlier = () if is_new_deck else (*match.earlier, *plays)
    return replace(match, deal=(), earlier=earlier, past=(*match.past, *deck, *plays))


@lru_cache(20_000)
def _shared(play: rules.CardPlayed) -> rules.CardPlayed:
    """Thousands of live matches hold equal plays, and one object in memory does for them all."""
    return play


def _after_joining(match: Match, seat: int, player: Occupant) -> Match:
    match = replace(match, seats=_with(match.seats, seat, player), seated_at=match.changed_at)
    if (control := match.start.time_control) is None:
        return replace(match, host_seat=seat) if player.id == match.start.host.id else match
    absent = tuple(sorted((*match.absent, seat))) if control.arrival_seconds else ()
    return replace(match, absent=absent)


def _after_leaving(match: Match, left: PlayerLeft) -> Match:
    if (player := match.seats[left.seat]) is None:
        raise ValueError("nobody was in that seat")
    plays = sum(type(each) is rules.CardPlayed for each in (*match.past, *match.deal))
    departure = Departure(
        match.seq, plays, match.changed_at, left.seat, player, left.reason, match.game
    )
    return replace(
        match,
        seats=_with(match.seats, left.seat, _rival(left.rival)),
        # Whoever takes a freed seat makes a cut of their own.
        cuts=match.cuts if left.rival else _with(match.cuts, left.seat, None),
        departures=(*match.departures, departure),
        absent=_without(match.absent, left.seat),
    )


def _after_signing_up(match: Match, seat: int) -> Match:
    if (guest := match.seats[seat]) is None:
        raise ValueError("nobody was in that seat")
    return replace(
        match,
        seats=_with(match.seats, seat, Occupant(guest.id, "account")),
        sign_ups=(*match.sign_ups, SignUp(match.seq, guest.id)),
    )


def _rival(id: str | None) -> Occupant | None:
    return None if id is None else Occupant(id=id, kind="rival")


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    changed = [*by_seat]
    changed[seat] = value
    return tuple(changed)


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(each for each in seats if each != seat)


def apply(match_id: str, match: Match | None, commit: Commit) -> Match:
    """The one way from stored events to state, for a new commit as for a replayed one."""
    events = commit.events
    if commit.seq != (match.seq if match else 0) + 1:
        raise ValueError(f"the log has a gap or an overlap at seq {commit.seq}")
    if not events:
        raise ValueError("the commit has no events")
    if match is None:
        if not isinstance(events[0], MatchStarted):
            raise ValueError("the log doesn't open with match_started")
        match, events = begin(match_id, events[0], commit.at), events[1:]
    for event in events:
        match = evolve(match, event, commit.at)
    return match
