"""What follows by itself in a running tournament: results, further matches, rounds and the end."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Final, NamedTuple

from cuarenta_contracts.tournaments import DecidedBy

from . import events as e
from . import knockout, swiss
from .evolution import after
from .state import Game, Pairing, State


class Report(NamedTuple):
    """What has become of a match. `by` says how it was decided, for `side` or for nobody.

    `absent` has the seats that it waits for, or that never came. A `walkover` is a forfeit before
    the deal.
    """

    side: int | None = None
    by: DecidedBy | None = None
    is_void: bool = False
    absent: tuple[int, ...] = ()
    walkover: bool = False


VOID: Final = Report(is_void=True)


def advance(state: State, reports: Mapping[str, Report]) -> list[e.Event]:
    """It goes as far as it can, so a second call with the same reports gives nothing."""
    events: list[e.Event] = []
    while state.status == "running" and may_advance(state, reports):
        step = [next_round(state)] if state.is_round_over else [*_at_the_tables(state, reports)]
        state = after(state, step)
        events += step
    return events


def may_advance(state: State, reports: Mapping[str, Report]) -> bool:
    """Whether `advance` has a step to take. It pairs no round, so it is quick."""
    if state.is_round_over:
        return not (state.waiting_reason or (state.is_paused and state.has_rounds_left))
    return any(_at_the_tables(state, reports))


def next_round(state: State) -> e.RoundPaired | e.Finished:
    pair = knockout.pair if state.terms.format == "knockout" else swiss.pair
    pairings = pair(state) if state.has_rounds_left else None
    return e.RoundPaired(tuple(pairings)) if pairings else e.Finished()


def verdict(state: State, table: int, pairing: Pairing) -> e.PairingDecided | None:
    """`None` while the pairing needs a match: its live one, or a further one."""
    for entry, wins in zip(pairing.sides, pairing.wins, strict=True):
        if wins > state.terms.best_of // 2:
            return e.PairingDecided(table, entry)
    if pairing.live_game:
        return None
    if pairing.games and pairing.games[-1].side is None:
        return e.PairingDecided(table, None)
    present = [entry for entry in pairing.sides if state.is_in(entry)]
    if len(present) < 2:
        return e.PairingDecided(table, present[0] if present else None)
    return None


def _at_the_tables(state: State, reports: Mapping[str, Report]) -> Iterator[e.Event]:
    for table, pairing in enumerate(state.latest_round):
        if game := pairing.live_game:
            if report := reports.get(game.match):
                yield from _news_in(report, table, game)
        elif pairing.is_decided:
            continue
        elif decided := verdict(state, table, pairing):
            yield decided
        elif not pairing.is_paused:
            yield _order(state, table, pairing)


def _news_in(report: Report, table: int, game: Game) -> Iterator[e.Event]:
    if not game.is_seated:
        yield e.MatchSeated(table)
    if report.is_void:
        yield e.MatchVoided(table)
        return
    if report.absent != game.absent:
        yield e.AttendanceNoted(table, report.absent)
    if report.by:
        yield e.MatchDecided(table, report.side, report.by, report.walkover)


def _order(state: State, table: int, pairing: Pairing) -> e.MatchOrdered:
    # The players are part of the id, for a tournament that is drawn anew after a restore.
    place = (
        state.id,
        len(state.rounds),
        table,
        len(pairing.games) + pairing.voided,
        *state.by_seat(pairing),
    )
    return e.MatchOrdered(table, sha256(" ".join(map(str, place)).encode()).hexdigest()[:32])
