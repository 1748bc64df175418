"""Everybody who follows a match on this replica."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from cuarenta_contracts.base import UnavailableError

from ..accounts.sessions import Session, Sessions, unauthorized
from .arrivals import Arrivals
from .follower import Audience, Follower
from .owners import Owners


class Followers:
    def __init__(self, arrivals: Arrivals, owners: Owners, sessions: Sessions) -> None:
        self._arrivals, self._owners, self._sessions = arrivals, owners, sessions
        self._by_match: dict[str, list[Follower]] = {}

    @contextmanager
    def following(self, match_id: str, session: Session, audience: Audience) -> Iterator[Follower]:
        follower = Follower(match_id, session, audience, self._arrivals, self._owners)
        self._by_match.setdefault(match_id, []).append(follower)
        try:
            yield follower
        finally:
            follower.stop()
            self._by_match[match_id].remove(follower)
            if not self._by_match[match_id]:
                del self._by_match[match_id]

    async def recheck_sessions(self) -> None:
        """For a token that has expired, or whose revocation went unheard."""
        ids = list({follower.session.id for follower in self._all()})
        self.end_sessions(await self._sessions.ended_among(ids))

    def end_sessions(self, ids: Collection[str]) -> None:
        for follower in self._all() if ids else ():
            if follower.session.id in ids:
                follower.audience.dismiss(unauthorized())

    def dismiss_all(self) -> None:
        for follower in self._all():
            follower.audience.dismiss(UnavailableError("this replica is stopping", "stopping"))

    def _all(self) -> list[Follower]:
        return [follower for followers in self._by_match.values() for follower in followers]
