"""The tournaments that the lobby shows."""

from contextlib import suppress
from typing import Final

from sqlalchemy import func, select

from cuarenta_contracts.lobby import ListedTournament, ListedTournaments
from cuarenta_contracts.queries import Nothing
from cuarenta_runtime.database import Database

from .store import TournamentStore
from .streams import UnreadableError
from .tables import IS_UNFINISHED, named_tournaments, names, tournaments

MOST_LISTED: Final = 30

_row: Final = tournaments.c
# Where there are too many, every organiser has one shown before any has two, and those in which
# nothing has happened for longest go first. So no flood and no forgotten ones fill the list.
_TURN: Final = func.row_number().over(partition_by=_row.organiser, order_by=_row.changed_at.desc())
_SHOWN: Final = (
    select(_row.id, _row.seq, names.c.name, _row.created_at)
    .select_from(named_tournaments)
    .where(_row.listed, IS_UNFINISHED)
    .order_by(_TURN, _row.changed_at.desc())
    .limit(MOST_LISTED)
)


async def listed_tournaments(
    database: Database, store: TournamentStore, _: Nothing
) -> ListedTournaments:
    async with database.read() as connection:
        rows = (await connection.execute(_SHOWN)).all()
    found = []
    for id, seq, name, created_at in sorted(rows, key=lambda row: -row.created_at):
        with suppress(UnreadableError):  # A damaged one holds up no other.
            if (state := await store.load(id, seq)) and not state.is_over:
                found.append(
                    ListedTournament(
                        id=id,
                        name=name,
                        status=state.status,
                        created_at=created_at,
                        organiser=state.organiser,
                        format=state.terms.format,
                        ruleset=state.terms.ruleset,
                        seats=state.terms.seats,
                        entries=sum(map(state.is_in, state.entries)),
                        takes_entries=state.takes_entries,
                        round=len(state.rounds),
                    )
                )
    return ListedTournaments(found)
