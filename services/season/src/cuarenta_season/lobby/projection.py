"""The live tables, as a projection. docs/architecture.md walks through it."""

from collections.abc import Sequence
from typing import TypeAlias, get_args

from sqlalchemy import delete, select

from cuarenta_contracts import events as e
from cuarenta_contracts.wire import encode
from cuarenta_eventsourcing.projections import Projection, Transaction
from cuarenta_rules import side_of

from ..scoring import Ending
from .tables import LiveMatch, live_matches, read_match

Data: TypeAlias = e.MatchStarted | e.PlayerArrived | e.DealerDrawn | e.CardPlayed | e.Award | Ending
Events: TypeAlias = Sequence[e.CloudEvent[Data]]


def evolve(live: dict[str, LiveMatch], event: e.CloudEvent[Data]) -> None:
    data, table = event.data, live.get(event.subject)
    if isinstance(data, e.MatchStarted) and (data.strangers or data.tournament):
        live[event.subject] = LiveMatch(data.ruleset, data.seats, data.tournament)
    if table is None:  # Friends' matches and those against rivals never get one.
        return
    match data:
        case e.PlayerArrived():
            table.players[data.seat] = data.player
        case e.DealerDrawn():
            table.dealt_at = event.time.timestamp()
        case e.CardPlayed():
            table.plays += 1
            table.players[data.seat] = data.player  # Release 1.x logged no arrivals.
        case e.Award():
            table.scores[side_of(data.seat)] = data.score
        case e.MatchEnded():
            del live[event.subject]


class Lobby(Projection[Data, Events]):
    name = "lobby"
    handles = get_args(Data)
    tables = (live_matches,)
    while_live = live_matches.c.match_id

    async def prepare(self, events: Events) -> Events:
        return events

    async def store(self, transaction: Transaction, changes: Events) -> None:
        rows, execute = transaction.table(live_matches), transaction.connection.execute
        touched = select(rows).where(rows.c.match_id.in_({event.subject for event in changes}))
        before = {id: read_match(state) for id, state in await execute(touched)}
        live = dict(before)
        for event in changes:
            evolve(live, event)
        if ended := before.keys() - live.keys():
            await execute(delete(rows).where(rows.c.match_id.in_(ended)))
        if live:
            new = [{"match_id": id, "state": encode(each).decode()} for id, each in live.items()]
            await execute(transaction.database.overwrite(rows), new)
