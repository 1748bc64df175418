"""A tournament's results and standings, as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from fastapi import APIRouter, Response

from cuarenta_contracts.tournaments import Tournament, TournamentPairing, TournamentTable

from .. import spreadsheet
from ..dependencies import Parts, clean_id
from ..spreadsheet import AskedSheet, Sheet

router = APIRouter(prefix="/v1", tags=["tournaments"], responses=spreadsheet.DESCRIBED)

_RESULTS: Final = ("round", "table", "game", "side_0", "side_1", "winner", "decided_by", "match")
_FIGURES: Final = ("points", "losses", "buchholz", "sonneborn_berger", "withdrawn")


@router.get("/tournaments/{id}/results.csv", response_class=Response)
async def tournament_results_as_csv(id: str, gateway: Parts, sheet: AskedSheet) -> Response:
    """A row for each match, bye and walkover, for a spreadsheet."""
    found = (await gateway.tournaments.read(clean_id(id, "tournament"))).tournament
    return _download(sheet, f"results-{found.id}", _RESULTS, _results(found, sheet))


@router.get("/tournaments/{id}/standings.csv", response_class=Response)
async def tournament_standings_as_csv(id: str, gateway: Parts, sheet: AskedSheet) -> Response:
    """A row for each entry, for a spreadsheet."""
    found = (await gateway.tournaments.read(clean_id(id, "tournament"))).tournament
    rows = [
        (row.rank, _together(row.players), *(getattr(row, name) for name in _FIGURES))
        for row in found.standings
    ]
    return _download(sheet, f"standings-{found.id}", ("rank", "players", *_FIGURES), rows)


def _results(tournament: Tournament, sheet: Sheet) -> Iterator[Sequence[object]]:
    names: dict[int | None, str] = {
        row.entry: _together(row.players) for row in tournament.standings
    }
    for pairing in tournament.pairings:
        place = (pairing.round, pairing.table)
        games = [each for each in tournament.tables if (each.round, each.table) == place]
        for game in games:
            sides = [_together(game.players[side::2]) for side in (0, 1)]
            winner = None if game.winner is None else sides[game.winner]
            how = game.decided_by and sheet.word(game.decided_by)
            yield (*place, game.game, *sides, winner, how, game.match)
        if pairing.decided and not (games and _decided_it(games[-1], pairing)):
            how = sheet.word("bye" if None in pairing.entries else "walkover")
            yield (*place, None, *map(names.get, [*pairing.entries, pairing.winner]), how, None)


def _decided_it(last: TournamentTable, pairing: TournamentPairing) -> bool:
    """A series may also end between two matches, when one side leaves."""
    return pairing.winner == (None if last.winner is None else pairing.entries[last.winner])


def _together(players: Sequence[str | None]) -> str:
    """No username holds & or ?, so neither can be taken for part of one."""
    return " & ".join(name or "?" for name in players)


def _download(
    sheet: Sheet, name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> Response:
    content = sheet.header(columns) + sheet.lines(rows)
    return Response(content, headers=spreadsheet.saved_as(name), media_type=spreadsheet.MEDIA_TYPE)
