"""From a tournament's events to its state."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Final, TypeAlias, TypeVar, assert_never

from msgspec.structs import replace

from cuarenta_contracts.tournaments import ActType, Lapse

from . import events as e
from .state import Act, Game, Offer, Pairing, State

K = TypeVar("K")
V = TypeVar("V")

_AboutEntries: TypeAlias = (
    e.PartnerProposed | e.Entered | e.Withdrawn | e.Readmitted | e.SubstituteAsked | e.Substituted
)
_AtATable: TypeAlias = (
    e.MatchOrdered | e.MatchSeated | e.AttendanceNoted | e.MatchDecided | e.PairingDecided
)

_LAPSES_KEPT: Final = 256


def fold(id: str, state: State | None, events: Iterable[e.Event], at: float = 0) -> State | None:
    """`at` is when the events were stored."""
    for event in events:
        if state:
            state = evolve(state, event, at)
        elif isinstance(event, e.Created):
            state = State(id, event.organiser, event.terms)
        else:
            raise ValueError("the log doesn't open with `tournament_created`")
    return state


def after(state: State, events: Iterable[e.Event]) -> State:
    """The state that events which are not stored yet would leave."""
    for event in events:
        state = evolve(state, event, 0)
    return state


def evolve(state: State, event: e.Event, at: float) -> State:
    act = _as_an_act(state, event, at)
    state = replace(state, seq=state.seq + 1, acts=(*state.acts, act) if act else state.acts)
    state = _evolve(state, event, at)
    if state.proposals and not state.takes_entries:
        return _lapse(state, [*state.proposals], "entries_closed")
    return state


def _evolve(state: State, event: e.Event, at: float) -> State:
    if isinstance(event, _AboutEntries):
        return _evolve_entries(state, event)
    latest = len(state.rounds)
    if isinstance(event, _AtATable):
        return _put(state, latest, event.table, _evolve_pairing(state, event))
    match event:
        case e.NameRemoved():
            return replace(state, has_name=False)
        case e.OrganiserGone():
            return _set_paused(replace(state, has_organiser=False), None, False)
        case e.Started(draw, rounds, rule):
            state = replace(state, draw=draw, planned_rounds=rounds, tie_breaks=rule)
            return replace(state, status="running")
        case e.RoundCalled():
            return state
        case e.RoundPaired(pairings):
            round = tuple(Pairing(sides, is_paused=state.is_paused) for sides in pairings)
            return replace(state, rounds=(*state.rounds, round))
        case e.RoundRecalled(tables):
            for table in tables:
                state = _void(state, latest, table, 1)
            return state
        case e.Paused(table) | e.Resumed(table):
            return _set_paused(state, table, isinstance(event, e.Paused))
        case e.MatchVoided(table):
            return _void(state, latest, table, 1)
        case e.MatchCorrected():
            return _correct(state, event)
        case e.PairingRevised():
            return _revise(state, event)
        case e.Reopened():
            return replace(state, status="running", finished_at=None)
        case e.Finished():
            return _end(replace(state, status="finished", finished_at=at))
        case e.Cancelled():
            for table, *_ in state.live_games:
                state = _void(state, latest, table, 1)
            return _end(replace(state, status="cancelled"))
        case e.Created():
            raise ValueError("a tournament is created once")
        case _:
            assert_never(event)


def _end(state: State) -> State:
    return _set_paused(replace(state, substitutions=()), None, False)


def _evolve_entries(state: State, event: _AboutEntries) -> State:
    if isinstance(event, e.PartnerProposed):
        player, state = event.player, replace(state, lapsed=_without(state.lapsed, event.player))
        if event.partner is None:
            return replace(state, proposals=_without(state.proposals, player))
        proposals = {**state.proposals, player: event.partner}
        return replace(state, proposals=proposals, tries=state.tries + Counter([player]))

    entry = event.entry
    offers = tuple(each for each in state.substitutions if each.entry != entry)
    state = replace(state, substitutions=offers)
    match event:
        case e.Entered(_, players):
            draw = (*state.draw, entry) if state.draw else ()
            tries = state.tries + Counter(players[-1:])
            return _admit(replace(state, draw=draw, tries=tries, last_entry=entry), entry, players)
        case e.Withdrawn(_, reason):
            barred = dict.fromkeys(state.entries[entry] if reason == "removed" else (), entry)
            state = replace(state, removed={**state.removed, **barred})
            if state.status == "open":
                return replace(state, entries=_without(state.entries, entry))
            return replace(state, withdrawn={**state.withdrawn, entry: reason})
        case e.Readmitted():
            removed = {player: own for player, own in state.removed.items() if own != entry}
            return replace(state, removed=removed, withdrawn=_without(state.withdrawn, entry))
        case e.SubstituteAsked(_, out, newcomer):
            new = (Offer(entry, out, newcomer),) if newcomer else ()
            return replace(state, substitutions=(*offers, *new))
        case e.Substituted(_, out, newcomer):
            pair = tuple(newcomer if each == out else each for each in state.entries[entry])
            return _admit(state, entry, pair)
        case _:
            assert_never(event)


def _admit(state: State, entry: int, players: tuple[str, ...]) -> State:
    """These players now have their place, so every other plan for them is over."""
    state = replace(
        state,
        entries={**state.entries, entry: players},
        proposals=_without(state.proposals, *players),
        lapsed=_without(state.lapsed, *players),
        removed=_without(state.removed, *players),
        substitutions=tuple(each for each in state.substitutions if each.newcomer not in players),
    )
    left_over = [player for player, partner in state.proposals.items() if partner in players]
    return _lapse(state, left_over, "partner_taken")


def _lapse(state: State, players: Collection[str], why: Lapse) -> State:
    lapsed = [*state.lapsed.items(), *((each, (state.proposals[each], why)) for each in players)]
    proposals = _without(state.proposals, *players)
    return replace(state, proposals=proposals, lapsed=dict(lapsed[-_LAPSES_KEPT:]))


def _evolve_pairing(state: State, event: _AtATable) -> Pairing:
    pairing = state.latest_round[event.table]
    match event:
        case e.MatchOrdered():
            game = Game(event.match, state.by_seat(pairing))
            return replace(pairing, games=(*pairing.games, game))
        case e.MatchSeated():
            game = replace(pairing.games[-1], is_seated=True)
        case e.AttendanceNoted():
            game = replace(pairing.games[-1], absent=event.absent)
        case e.MatchDecided():
            game = replace(
                pairing.games[-1], side=event.side, by=event.by, is_walkover=event.walkover
            )
        case e.PairingDecided():
            return replace(pairing, is_decided=True, winner=event.winner, is_paused=False)
        case _:
            assert_never(event)
    return replace(pairing, games=(*pairing.games[:-1], game))


def _set_paused(state: State, table: int | None, is_paused: bool) -> State:
    for at, pairing in enumerate(state.latest_round):
        if table in (None, at) and not pairing.is_decided:
            state = _put(state, len(state.rounds), at, replace(pairing, is_paused=is_paused))
    return replace(state, is_paused=is_paused) if table is None else state


def _void(state: State, round: int, table: int, count: int) -> State:
    """Take away the pairing's last `count` matches, which leaves it undecided."""
    pairing = state.pairing_at(round, table)
    kept = len(pairing.games) - count
    state = replace(state, voided=(*state.voided, *(game.match for game in pairing.games[kept:])))
    is_paused = state.is_paused if pairing.is_decided else pairing.is_paused
    games, voided = pairing.games[:kept], pairing.voided + count
    return _put(
        state, round, table, Pairing(pairing.sides, games, voided=voided, is_paused=is_paused)
    )


def _correct(state: State, event: e.MatchCorrected) -> State:
    pairing = state.pairing_at(event.round, event.table)
    games = tuple(
        replace(game, side=event.side, by="organiser") if game.match == event.match else game
        for game in pairing.games
    )
    return _put(state, event.round, event.table, replace(pairing, games=games))


def _revise(state: State, event: e.PairingRevised) -> State:
    round, table = event.round, event.table
    before = state.pairing_at(round, table)
    state = _void(state, round, table, len(before.games) if event.sides != before.sides else 0)
    pairing = replace(state.pairing_at(round, table), sides=event.sides)
    if event.is_decided:
        pairing = replace(pairing, is_decided=True, winner=event.winner, is_paused=False)
    return _put(state, round, table, pairing)


def _put(state: State, round: int, table: int, pairing: Pairing) -> State:
    rounds, pairings = [*state.rounds], [*state.rounds[round - 1]]
    pairings[table] = pairing
    rounds[round - 1] = tuple(pairings)
    return replace(state, rounds=tuple(rounds))


def _as_an_act(state: State, event: e.Event, at: float) -> Act | None:
    """`state` is the one before the event."""
    latest = len(state.rounds)

    def ruling(type: ActType, round: int, table: int, side: int | None) -> Act:
        entry = None if side is None else state.pairing_at(round, table).sides[side]
        return Act(at, type, round, table, entry, state.entries[entry] if entry else ())

    match event:
        case e.Started():
            return Act(at, "started", latest)
        case e.RoundCalled():
            return Act(at, "round_begun", latest + 1)
        case e.RoundRecalled():
            return Act(at, "round_recalled", latest)
        case e.Paused(table):
            return Act(at, "paused", latest, table)
        case e.Resumed(table):
            return Act(at, "resumed", latest, table)
        case e.MatchDecided(table, side, "organiser"):
            return ruling("settled", latest, table, side)
        case e.MatchCorrected(round, table, _, side):
            return ruling("corrected", round, table, side)
        case e.Withdrawn(entry, "removed"):
            return Act(at, "removed", latest, None, entry, state.entries[entry])
        case e.Readmitted(entry):
            players = state.entries.get(entry) or state.removed_with(entry)
            return Act(at, "readmitted", latest, None, entry, players)
        case e.SubstituteAsked(entry, out, str(newcomer)):
            return Act(at, "substitute_asked", latest, None, entry, (out, newcomer))
        case e.Substituted(entry, out, newcomer):
            return Act(at, "substituted", latest, None, entry, (out, newcomer))
        case e.Entered(entry, players) if state.status == "running":
            return Act(at, "entered_late", latest, None, entry, players)
        case e.Cancelled():
            return Act(at, "cancelled", latest)
        case _:
            return None


def _without(mapping: Mapping[K, V], *keys: K) -> dict[K, V]:
    return {key: value for key, value in mapping.items() if key not in keys}
