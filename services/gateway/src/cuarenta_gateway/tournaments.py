"""The accounts' side of match's tournaments: names for their ids, and who is no longer there."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeVar

from cachetools import TTLCache
from msgspec import Raw
from msgspec.structs import replace

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.queries import Players
from cuarenta_contracts.wire import encode
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import Clock

from .accounts.names import Names

_NAMES_LAST_SECONDS: Final = 2

_Row = TypeVar(
    "_Row", bound=t.TournamentTable | t.TournamentStanding | t.RemovedEntry | t.TournamentAct
)
_Proposal = TypeVar("_Proposal", bound=t.PartnerProposal)


class Named(NamedTuple):
    tournament: t.Tournament
    encoded: Raw


class NamedTournaments:
    """All of a tournament's players ask for it again and again, so an unchanged one is kept."""

    def __init__(self, peers: Peers, names: Names, clock: Clock) -> None:
        self._peers, self._names = peers, names
        self._recent: TTLCache[str, Named] = TTLCache(200, _NAMES_LAST_SECONDS, clock)

    async def read(self, id: str) -> Named:
        known = self._recent.get(id)
        question = t.TournamentQuestion(id, known.tournament.seq if known else 0)
        if changed := (await self._peers.ask(t.TOURNAMENT, question)).changed:
            return await self._named(changed)
        assert known is not None
        return known

    async def command(self, command: t.TournamentCommand) -> Named:
        return await self._named(await self._peers.ask(t.COMMAND_TOURNAMENT, command))

    async def _named(self, found: t.Tournament) -> Named:
        # A first pass only collects the ids, so that one function knows where they all are.
        ids = set[str | None]()
        _renamed(found, ids.add)
        named = _renamed(found, (await self._names.of([*ids])).get)
        self._recent[found.id] = ready = Named(named, Raw(encode(named)))
        return ready


def _renamed(found: t.Tournament, name_of: Callable[[str | None], str | None]) -> t.Tournament:
    def with_players(row: _Row) -> _Row:
        return replace(row, players=[*map(name_of, row.players)])

    def with_partners(rows: list[_Proposal]) -> list[_Proposal]:
        return [
            replace(row, player=name_of(row.player), partner=name_of(row.partner)) for row in rows
        ]

    return replace(
        found,
        organiser=name_of(found.organiser),
        tables=[*map(with_players, found.tables)],
        standings=[*map(with_players, found.standings)],
        removed=[*map(with_players, found.removed)],
        acts=[*map(with_players, found.acts)],
        proposals=with_partners(found.proposals),
        lapsed_proposals=with_partners(found.lapsed_proposals),
        substitutions=[
            replace(each, out=name_of(each.out), newcomer=name_of(each.newcomer))
            for each in found.substitutions
        ],
    )


class EntrantCheck:
    """Has match expel deleted and banned accounts from tournaments, which it can't know of itself.

    It goes round all the entrants again and again, a page a run, so it depends on no message.
    """

    def __init__(self, peers: Peers, names: Names) -> None:
        self._peers, self._names, self._after = peers, names, ""

    async def run(self) -> None:
        page = await self._peers.ask(t.ENTRANTS, t.EntrantsQuestion(self._after))
        self._after = page.next or ""
        if gone := await self._names.removed_among(page.players):
            await self._peers.ask(t.EXPEL, Players(gone))
