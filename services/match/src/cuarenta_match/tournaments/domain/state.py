"""A tournament's state, folded from its events and nothing else."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias, assert_never

from msgspec import Struct, field
from msgspec.structs import replace

from cuarenta_contracts.tournaments import DecidedBy, Terms, TournamentStatus

from . import events as e

_AtATable: TypeAlias = (
    e.MatchOrdered | e.MatchSeated | e.MatchVoided | e.MatchDecided | e.PairingDecided
)


class Game(Struct, frozen=True):
    """One match of a pairing. It is live until `by` says how it went to `side`, or to nobody."""

    match: str
    is_seated: bool = False
    side: int | None = None
    by: DecidedBy | None = None


class Pairing(Struct, frozen=True):
    """A voided match is not among its `games`, and is only counted in `voided`."""

    sides: e.Sides
    games: tuple[Game, ...] = ()
    is_decided: bool = False
    winner: int | None = None
    voided: int = 0

    @property
    def wins(self) -> list[int]:
        return [sum(game.side == side for game in self.games) for side in (0, 1)]

    @property
    def live_game(self) -> Game | None:
        return self.games[-1] if self.games and self.games[-1].by is None else None


class State(Struct, frozen=True):
    """`entries` has each entry's players. Those who withdraw after the start stay in it.

    `proposals` has the partner that each player waits for, and `tries` how often each has entered.
    """

    id: str
    organiser: str
    terms: Terms
    seq: int = 1
    status: TournamentStatus = "open"
    has_name: bool = True
    entries: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    proposals: Mapping[str, str] = field(default_factory=dict)
    tries: Counter[str] = field(default_factory=Counter)
    last_entry: int = 0
    withdrawn: frozenset[int] = frozenset()
    draw: tuple[int, ...] = ()
    planned_rounds: int = 0
    rounds: tuple[tuple[Pairing, ...], ...] = ()

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for round in self.rounds for pairing in round)

    @property
    def live_games(self) -> list[tuple[int, Pairing, Game]]:
        """Each with its table."""
        latest = self.rounds[-1] if self.status == "running" and self.rounds else ()
        return [
            (table, each, game) for table, each in enumerate(latest) if (game := each.live_game)
        ]

    @property
    def settled_games(self) -> list[Game]:
        """Those that the organiser decided."""
        return [game for each in self.pairings for game in each.games if game.by == "organiser"]

    def entry_of(self, player: str) -> int | None:
        return next((entry for entry, players in self.entries.items() if player in players), None)

    def is_in(self, entry: int | None) -> bool:
        return entry in self.entries and entry not in self.withdrawn

    def by_seat(self, pairing: Pairing) -> list[str]:
        """Partners sit opposite."""
        sides = [self.entries[entry] for entry in pairing.sides if entry is not None]
        return [player for row in zip(*sides, strict=True) for player in row]


def fold(id: str, state: State | None, events: Iterable[e.Event]) -> State | None:
    for event in events:
        if state:
            state = evolve(state, event)
        elif isinstance(event, e.Created):
            state = State(id, event.organiser, event.terms)
        else:
            raise ValueError("the log doesn't open with `tournament_created`")
    return state


def evolve(state: State, event: e.Event) -> State:
    state = replace(state, seq=state.seq + 1)
    match event:
        case e.NameRemoved():
            return replace(state, has_name=False)
        case e.PartnerProposed(player, None):
            return replace(state, proposals=_without(state.proposals, player))
        case e.PartnerProposed(player, str(partner)):
            proposals, tries = {**state.proposals, player: partner}, state.tries + Counter([player])
            return replace(state, proposals=proposals, tries=tries)
        case e.Entered(entry, players):
            return replace(
                state,
                entries={**state.entries, entry: players},
                proposals=_without(state.proposals, *players),
                tries=state.tries + Counter(players[-1:]),
                last_entry=entry,
            )
        case e.Withdrawn(entry) if state.status == "open":
            return replace(state, entries={n: v for n, v in state.entries.items() if n != entry})
        case e.Withdrawn(entry):
            return replace(state, withdrawn=state.withdrawn | {entry})
        case e.Started(draw, rounds):
            return replace(state, status="running", draw=draw, planned_rounds=rounds, proposals={})
        case e.RoundPaired(pairings):
            return replace(state, rounds=(*state.rounds, tuple(map(Pairing, pairings))))
        case _ if isinstance(event, _AtATable):
            latest = [*state.rounds[-1]]
            latest[event.table] = _evolve_pairing(latest[event.table], event)
            return replace(state, rounds=(*state.rounds[:-1], tuple(latest)))
        case e.Finished():
            return replace(state, status="finished")
        case e.Cancelled():
            return replace(state, status="cancelled")
        case _:
            raise ValueError("a tournament is created once")


def _evolve_pairing(pairing: Pairing, event: _AtATable) -> Pairing:
    match event:
        case e.MatchOrdered():
            return replace(pairing, games=(*pairing.games, Game(event.match)))
        case e.MatchSeated():
            game = replace(pairing.games[-1], is_seated=True)
        case e.MatchVoided():
            return replace(pairing, games=pairing.games[:-1], voided=pairing.voided + 1)
        case e.MatchDecided():
            game = replace(pairing.games[-1], side=event.side, by=event.by)
        case e.PairingDecided():
            return replace(pairing, is_decided=True, winner=event.winner)
        case _:
            assert_never(event)
    return replace(pairing, games=(*pairing.games[:-1], game))


def _without(proposals: Mapping[str, str], *players: str) -> dict[str, str]:
    return {player: partner for player, partner in proposals.items() if player not in players}
