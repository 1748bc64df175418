"""The gateway's parts, wired together once. Routes and sockets reach everything through this."""

from cuarenta_contracts.announcements import (
    AccountForgotten,
    AccountNews,
    TokensRevoked,
)
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.queries import Nothing
from cuarenta_runtime.service import Wiring

from .accounts.export import Exports
from .accounts.expulsions import Expulsions
from .accounts.names import Names
from .accounts.passwords import Passwords
from .accounts.receipts import Receipts
from .accounts.registry import Registry
from .accounts.sessions import Sessions
from .challenges.ledger import Ledger
from .coach import Coach
from .ids import Ids
from .live.actions import Actions
from .live.arrivals import Arrivals
from .live.background import Background
from .live.broadcasts import Broadcasts
from .live.congestion import Congestion
from .live.dispatch import Dispatcher
from .live.followers import Followers
from .live.gathering import Gathering
from .live.keeping import Keeping
from .live.leaving import leave_every_match
from .live.owners import Owners
from .live.pacing import Pacing
from .live.priority import PlayPriority
from .lobby import KnownLobby
from .notice import KnownNotice
from .puzzles.days import Days
from .puzzles.streaks import Streaks
from .rates import Rates
from .readiness import Readiness
from .roster import KnownRoster
from .settings import GatewaySettings
from .strangers.attendance import Attendance
from .strangers.matchmaker import Matchmaker
from .strangers.tickets import Tickets
from .tournaments import NamedTournaments


class Gateway:
    def __init__(self, wiring: Wiring[GatewaySettings]) -> None:
        settings, database, bus, clock = wiring.settings, wiring.database, wiring.bus, wiring.clock
        assert database is not None and wiring.dialer is not None
        self.congestion = congestion = Congestion(settings.overload_seconds)
        self.settings, self.peers = settings, wiring.peers
        self.ids = Ids(settings.keys)
        self.rates = Rates(settings.rate_limits == "on")
        self.sessions = Sessions(database, settings, clock)
        self.priority, self.pacing = PlayPriority(), Pacing(settings.rate_limits == "on")
        self.replayer = Background("replays", 1, self.priority)
        self.describer = Background("descriptions", 1, self.priority)
        passwords = Passwords(self.priority)
        self.receipts = Receipts(database, passwords, self.rates, settings.keys, clock)
        self.registry = Registry(
            database, self.sessions, passwords, self.receipts, bus, clock, settings.refused_words
        )
        self.names = Names(database)
        self.challenges = Ledger(database, self.peers, clock)
        self.exports = Exports(database, self.peers)
        self.notice = KnownNotice(self.peers)
        self.roster = KnownRoster(self.peers, clock)
        self.coach = Coach(self.peers)
        self.puzzle_days, self.streaks = Days(self.peers, clock), Streaks(database, clock)
        self.owners = owners = Owners(wiring.dialer)
        self.readiness = Readiness(database, bus, self.peers, owners, clock)
        # One greedy client's many matches must not pass for a crowd, and make others wait.
        self.gathering = gathering = Gathering(lambda: self.pacing.is_holding)
        self.dispatcher = Dispatcher(owners, gathering, congestion, clock, wiring.tracer)
        self.actions = Actions(
            self.dispatcher,
            self.ids,
            self.rates,
            congestion,
            self.priority,
            self.pacing,
            self.notice,
        )
        self.keeping = Keeping(self.peers, self.actions)
        self.broadcasts = Broadcasts(self.dispatcher, owners, self.priority, settings)
        self.tickets = tickets = Tickets(database, settings, clock)
        self.attendance = Attendance(database, tickets, self.actions, settings, clock)
        self.arrivals = Arrivals(self.dispatcher, self.actions, self.attendance.note_begun)
        self.followers = Followers(self.arrivals, owners, self.sessions)
        self.matchmaker = Matchmaker(
            tickets, self.attendance, self.actions, self.dispatcher, self.peers, settings
        )
        self.tournaments = NamedTournaments(self.peers, self.names, clock)
        self.lobby = KnownLobby(self.peers, tickets, self.names, clock)
        self._banned, self._deleted = Expulsions(self._expel), Expulsions(self._expel)

    async def enforce_bans(self) -> None:
        await self._banned.keep_out((await self.names.banned(Nothing())).players)

    async def finish_deletions(self) -> None:
        """Their matches end first, since an announced deletion is soon off this list."""
        await self._deleted.keep_out(players := await self.registry.unsettled_deletions())
        await self.registry.announce_deletions(players)

    async def _expel(self, player: Occupant) -> None:
        await self.followers.recheck_sessions()
        await leave_every_match(player, self.peers, self.actions)

    async def hear_account_news(self, all_news: list[AccountNews]) -> None:
        self.followers.end_sessions(
            {id for news in all_news if isinstance(news, TokensRevoked) for id in news.sessions}
        )
        if forgotten := [news.player for news in all_news if isinstance(news, AccountForgotten)]:
            await self.registry.settle_deletions(forgotten)
