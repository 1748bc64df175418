"""The tournaments, as they were served, against their matches in the log."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cuarenta_client import Json

from .checker import History
from .ledger import Ledger, Violation


def check_tournaments(ledger: Ledger, log: Mapping[str, History]) -> Iterator[Violation]:
    """For those of one chica a round, from which nobody withdraws."""
    for tournament in ledger.tournaments:
        for fault in _faults(tournament, ledger, log):
            yield Violation("tournaments", f"tournament {tournament['id']}: {fault}")


def is_of_a_tournament(event: Json) -> bool:
    return str(event["type"]).startswith("cuarenta.tournament_")


def check_tournament_events(feed: Sequence[Json]) -> Iterator[Violation]:
    """The feed has each tournament's events once and in order, with no gap."""
    seen = Counter[str]()
    for event in feed:
        id, seq = event["subject"], event["data"]["seq"]
        if seq != seen[id] + 1:
            yield Violation("feed", f"tournament {id} goes from seq {seen[id]} to {seq}")
        seen[id] = seq


def _faults(tournament: Json, ledger: Ledger, log: Mapping[str, History]) -> Iterator[str]:
    made = {
        id: each.match
        for id, each in log.items()
        if each.match and each.match.start.tournament == tournament["id"]
    }
    tables, entries = tournament["tables"], len(tournament["standings"])
    if sorted(made) != sorted(table["match"] for table in tables):
        yield f"it lists {len(tables)} matches, and the log has {len(made)} or others"
        return
    listed = tournament.get("acts", [])  # The upgrade's test begins on a release that has none.
    late = [act["round"] for act in listed if act["type"] == "entered_late"]
    fields = [
        entries - sum(since > round for since in late) for round in range(tournament["rounds"])
    ]
    is_knockout = tournament["format"] == "knockout"
    if len(tables) != (due := entries - 1 if is_knockout else sum(each // 2 for each in fields)):
        yield f"it had {len(tables)} matches in place of {due}"
    for table in tables:
        game, id = made[table["match"]].game, table["match"]
        winner = game.winner if game.abandoned is None else 1 - game.abandoned % 2
        if table["winner"] != (winner := ledger.corrections.get(id, winner)):
            yield f"it gives match {id} to side {table['winner']}, in place of {winner}"
        told = [ledger.seats.get((id, seat)) for seat in range(game.seats)]
        if [seat and seat.player for seat in told] != table["players"]:
            yield f"others sat at match {id} than it lists"
    acts = Counter(act["type"] for act in listed)
    corrected = sum(table["match"] in ledger.corrections for table in tables)
    begun = tournament["rounds"] - 1 if tournament.get("manual") else 0
    asked = (corrected, begun, acts["resumed"])
    if (acts["corrected"], acts["round_begun"], acts["paused"]) != asked:
        yield f"its organiser's acts are not listed once each: {dict(acts)}"
    if max(Counter(frozenset(table["players"]) for table in tables).values()) > 1:
        yield "two entries met twice"
