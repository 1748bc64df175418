"""A match's state: who sits at it and the game on it, folded from its events and nothing else."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant

from .events import DeckCut, Event, MatchStarted, PlayerJoined

Status: TypeAlias = Literal["waiting", "cutting"] | rules.Status


class Commit(NamedTuple):
    """All the events of one command, stored as one row. `seq` is that of the first."""

    seq: int
    command_id: str
    at: float
    events: tuple[Event, ...]


class Match(NamedTuple):
    """`decks` holds the game's events, in a run for each deck."""

    id: str
    start: MatchStarted
    commitment: str
    started_at: float
    changed_at: float
    seq: int
    seats: tuple[Occupant | None, ...]
    cuts: tuple[str | None, ...]
    game: rules.State
    decks: tuple[tuple[rules.Event, ...], ...] = ((),)

    @property
    def over(self) -> bool:
        return self.game.status != "playing"

    @property
    def status(self) -> Status:
        if self.over or self.game.dealer is not None:
            return self.game.status
        return "cutting" if all(self.seats) else "waiting"

    @property
    def players(self) -> list[tuple[int, Occupant]]:
        """The seats that people hold."""
        return [(seat, who) for seat, who in enumerate(self.seats) if who and who.kind != "rival"]

    @property
    def to_cut(self) -> list[int]:
        if not self.start.cut or self.over or self.game.dealer is not None:
            return []
        cutters = (0,) if self.start.rival else (0, 1)
        return [seat for seat in cutters if self.cuts[seat] is None]

    @property
    def rival_on_turn(self) -> bool:
        return self.start.rival is not None and self.game.turn == 1

    @property
    def shuffle(self) -> rules.Shuffle:
        return rules.Shuffle(self.start.seed, "|".join(c for c in self.cuts if c is not None))

    @property
    def kept(self) -> bool:
        if self.over and not all(self.seats):
            return False
        return any(who and who.kind == "account" for who in self.seats)

    @property
    def counts_for_season(self) -> bool:
        return self.start.rival is not None and self.start.host.kind == "account"

    def seat_of(self, player: str) -> int | None:
        for seat, who in enumerate(self.seats):
            if who and who.id == player:
                return seat
        return None

    def season_points(self, seat: int) -> int | None:
        if not self.over or not self.counts_for_season:
            return None
        outcome = rules.outcome_for(self.game, seat)
        return None if outcome is None else rules.season_points(outcome, self.game.ruleset)


def begin(match_id: str, start: MatchStarted, at: float) -> Match:
    rival = None if start.rival is None else Occupant(id=start.rival, kind="rival")
    return Match(
        id=match_id,
        start=start,
        commitment=rules.Shuffle(start.seed).commitment,
        started_at=at,
        changed_at=at,
        seq=1,
        seats=(start.host, rival),
        cuts=(None, None),
        game=rules.State(rules.RULESETS[start.ruleset]),
    )


def evolve(match: Match, events: Sequence[Event], at: float) -> Match:
    seats, cuts, game, decks = list(match.seats), list(match.cuts), match.game, match.decks
    for event in events:
        if isinstance(event, PlayerJoined):
            seats[event.seat] = event.player
        elif isinstance(event, DeckCut):
            cuts[event.seat] = event.text
        elif isinstance(event, MatchStarted):
            raise ValueError("a match starts once")
        else:
            game = rules.evolve(game, event)
            opens_deck = isinstance(event, rules.CardsDealt) and event.deal == 0
            decks = (*decks, (event,)) if opens_deck else (*decks[:-1], (*decks[-1], event))
    seq = match.seq + len(events)
    return match._replace(
        changed_at=at, seq=seq, seats=tuple(seats), cuts=tuple(cuts), game=game, decks=decks
    )


def apply(match_id: str, match: Match | None, commit: Commit) -> Match:
    """The one way from stored events to state, for a new commit as for a replayed one."""
    first = commit.events[0]
    if commit.seq != (match.seq if match else 0) + 1:
        raise ValueError(f"the log has a gap or an overlap at seq {commit.seq}")
    if match is not None:
        return evolve(match, commit.events, commit.at)
    if not isinstance(first, MatchStarted):
        raise ValueError("the log doesn't open with match_started")
    return evolve(begin(match_id, first, commit.at), commit.events[1:], commit.at)
