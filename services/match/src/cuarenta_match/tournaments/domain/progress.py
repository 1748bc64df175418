"""What follows by itself in a running tournament: results, further matches, rounds and the end."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Final, NamedTuple

from cuarenta_contracts.tournaments import DecidedBy

from . import events as e
from . import knockout, swiss
from .state import Pairing, State, evolve


class Report(NamedTuple):
    """What has become of a match. `by` says how it was decided, for `side` or for nobody."""

    side: int | None = None
    by: DecidedBy | None = None
    is_void: bool = False


LIVE: Final = Report()
VOID: Final = Report(is_void=True)


def advance(state: State, reports: Mapping[str, Report]) -> list[e.Event]:
    """It goes as far as it can, so a second call with the same reports gives nothing."""
    events: list[e.Event] = []
    while state.status == "running" and (step := [*_next_step(state, reports)]):
        for event in step:
            state = evolve(state, event)
        events += step
    return events


def may_advance(state: State, reports: Mapping[str, Report]) -> bool:
    """Whether `advance` has a step to take. It pairs no round, so it is quick."""
    return _is_round_over(state) or any(_steps_at_the_tables(state, reports))


def _is_round_over(state: State) -> bool:
    return not state.rounds or all(pairing.is_decided for pairing in state.rounds[-1])


def _next_step(state: State, reports: Mapping[str, Report]) -> Iterator[e.Event]:
    if _is_round_over(state):
        pair = knockout.pair if state.terms.format == "knockout" else swiss.pair
        pairings = pair(state) if len(state.rounds) < state.planned_rounds else None
        yield e.RoundPaired(tuple(pairings)) if pairings else e.Finished()
    else:
        yield from _steps_at_the_tables(state, reports)


def _steps_at_the_tables(state: State, reports: Mapping[str, Report]) -> Iterator[e.Event]:
    for table, pairing in enumerate(state.rounds[-1]):
        if game := pairing.live_game:
            if (report := reports.get(game.match)) and not game.is_seated:
                yield e.MatchSeated(table)
            if report and report.by:
                yield e.MatchDecided(table, report.side, report.by)
            elif report and report.is_void:
                yield e.MatchVoided(table)
        elif not pairing.is_decided:
            yield _between_games(state, table, pairing)


def _between_games(state: State, table: int, pairing: Pairing) -> e.Event:
    for entry, wins in zip(pairing.sides, pairing.wins, strict=True):
        if wins > state.terms.best_of // 2:
            return e.PairingDecided(table, entry)
    if pairing.games and pairing.games[-1].side is None:  # Neither side turned up.
        return e.PairingDecided(table, None)
    present = [entry for entry in pairing.sides if state.is_in(entry)]
    if len(present) < 2:
        return e.PairingDecided(table, present[0] if present else None)
    # The players are part of the id, for a tournament that is drawn anew after a restore.
    place = (
        state.id,
        len(state.rounds),
        table,
        len(pairing.games) + pairing.voided,
        *state.by_seat(pairing),
    )
    return e.MatchOrdered(table, sha256(" ".join(map(str, place)).encode()).hexdigest()[:32])
