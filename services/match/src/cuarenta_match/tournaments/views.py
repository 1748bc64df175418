"""A tournament as everybody may see it."""

from typing import Literal

from cuarenta_contracts import tournaments as t

from .domain.corrections import correctable_until, is_correctable
from .domain.standings import champions, standings
from .domain.state import Place, State


def view_of(state: State, name: str | None, created_at: float) -> t.Tournament:
    terms, is_swiss = state.terms, state.terms.format == "swiss"
    numbered = [
        (round, table, pairing)
        for round, pairings in enumerate(state.rounds, 1)
        for table, pairing in enumerate(pairings)
    ]
    rows = standings(state)
    return t.Tournament(
        id=state.id,
        name=name if state.has_name else None,
        status=state.status,
        created_at=created_at,
        seq=state.seq,
        organiser=state.organiser,
        format=terms.format,
        ruleset=terms.ruleset,
        seats=terms.seats,
        best_of=terms.best_of,
        cut=terms.cut,
        rounds=state.planned_rounds or terms.rounds,
        round=len(state.rounds),
        tables=[
            _table(state, Place(round, table, number))
            for round, table, pairing in numbered
            for number, game in enumerate(pairing.games)
            if game.is_seated
        ],
        pairings=[
            t.TournamentPairing(
                round=round,
                table=table + 1,
                entries=[*pairing.sides],
                wins=pairing.wins,
                winner=pairing.winner,
                decided=pairing.is_decided,
                paused=pairing.is_paused,
            )
            for round, table, pairing in numbered
        ],
        standings=[
            t.TournamentStanding(
                rank=row.rank,
                entry=row.entry,
                players=[*state.entries[row.entry]],
                points=row.points,
                losses=row.losses,
                buchholz=row.buchholz if is_swiss else None,
                sonneborn_berger=row.sonneborn_berger if is_swiss else None,
                withdrawn=row.entry in state.withdrawn,
                state=state.withdrawn.get(row.entry, "in"),
            )
            for row in rows
        ],
        proposals=[t.PartnerProposal(*each) for each in state.proposals.items()],
        manual=terms.manual,
        listed=terms.listed,
        turn_seconds=terms.turn_seconds,
        reserve_seconds=terms.reserve_seconds,
        arrival_seconds=terms.arrival_seconds,
        tie_breaks=state.tie_breaks,
        waiting=state.waiting_reason is not None,
        waiting_reason=state.waiting_reason,
        paused=state.is_paused,
        takes_entries=state.takes_entries,
        ended_early=_why_it_ended_early(state),
        correctable_until=correctable_until(state),
        champions=champions(state, rows),
        lapsed_proposals=[t.LapsedProposal(player, *how) for player, how in state.lapsed.items()],
        substitutions=[t.Substitution(*offer) for offer in state.substitutions],
        removed=[
            t.RemovedEntry(entry, [*state.removed_with(entry)])
            for entry in sorted({*state.removed.values()})
        ],
        acts=[
            t.TournamentAct(
                at, type, round, None if table is None else table + 1, entry, [*players]
            )
            for at, type, round, table, entry, players in state.acts
        ],
    )


def _table(state: State, place: Place) -> t.TournamentTable:
    pairing = state.pairing_at(place.round, place.table)
    game = pairing.games[place.game]
    return t.TournamentTable(
        round=place.round,
        table=place.table + 1,
        game=place.game + 1,
        match=game.match,
        players=[*game.players],
        winner=game.side,
        decided_by=game.by,
        absent=[] if game.by == "organiser" else [*game.absent],
        paused=pairing.is_paused and game.by is None,
        wins=pairing.wins,
        correctable=is_correctable(state, place),
    )


def _why_it_ended_early(state: State) -> Literal["too_few_entries", "no_pairing"] | None:
    if state.status != "finished" or not state.has_rounds_left:
        return None
    return "too_few_entries" if sum(map(state.is_in, state.entries)) < 2 else "no_pairing"
