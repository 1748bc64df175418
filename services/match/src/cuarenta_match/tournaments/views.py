"""A tournament as everybody may see it."""

from cuarenta_contracts import tournaments as t

from .domain.standings import standings
from .domain.state import State


def view_of(state: State, name: str | None, created_at: float) -> t.Tournament:
    terms, is_swiss = state.terms, state.terms.format == "swiss"
    numbered = [
        (round, table, pairing)
        for round, pairings in enumerate(state.rounds, 1)
        for table, pairing in enumerate(pairings, 1)
    ]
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
            t.TournamentTable(
                round, table, number, game.match, [*state.by_seat(pairing)], game.side, game.by
            )
            for round, table, pairing in numbered
            for number, game in enumerate(pairing.games, 1)
            if game.is_seated
        ],
        pairings=[
            t.TournamentPairing(round, table, [*pairing.sides], pairing.wins, pairing.winner)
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
            )
            for row in standings(state)
        ],
        proposals=[t.PartnerProposal(*each) for each in state.proposals.items()],
    )
