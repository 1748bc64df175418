"""Everybody who follows a match on this replica."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from cuarenta_contracts.announcements import MatchUpdate
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import HEADS, HeadsQuestion
from cuarenta_runtime.database import chunks
from cuarenta_runtime.interest import Interest
from cuarenta_runtime.queries import Peers

from ..accounts.sessions import Session, Sessions, unauthorized
from .follower import Audience, Follower


class Followers:
    def __init__(self, peers: Peers, sessions: Sessions, interest: Interest) -> None:
        self._peers, self._sessions, self._interest = peers, sessions, interest
        self._by_match: dict[str, tuple[Follower, ...]] = {}

    def matches(self) -> int:
        return len(self._by_match)

    def add(self, match_id: str, session: Session, audience: Audience) -> Follower:
        """Each call needs a `remove` of its own."""
        follower = Follower(match_id, session, audience, self._peers)
        self._by_match[match_id] = (*self._by_match.get(match_id, ()), follower)
        self._interest.follow(match_id)
        return follower

    def remove(self, follower: Follower) -> None:
        match_id = follower.match_id
        self._interest.unfollow(match_id)
        follower.stop()
        if others := tuple(each for each in self._by_match.pop(match_id) if each is not follower):
            self._by_match[match_id] = others

    @contextmanager
    def following(self, match_id: str, session: Session, audience: Audience) -> Iterator[Follower]:
        follower = self.add(match_id, session, audience)
        try:
            yield follower
        finally:
            self.remove(follower)

    def hear(self, update: MatchUpdate) -> None:
        for follower in self._by_match.get(update.match_id, ()):
            for seat in update.seats:
                if seat.player == follower.session.player.id:
                    follower.offer(seat)

    async def recheck_quiet(self) -> None:
        """A lost last update leaves no gap to notice, so ask where the quiet matches stand."""
        quiet = []
        for follower in self._all():
            if follower.seq is not None and follower.seq == follower.seq_when_checked:
                quiet.append(follower)
            follower.seq_when_checked = follower.seq
        for some in chunks(quiet):
            question = HeadsQuestion(match_ids=[follower.match_id for follower in some])
            heads = (await self._peers.ask(HEADS, question)).seqs
            for follower in some:
                if follower.match_id in heads:
                    follower.learn_head(heads[follower.match_id])
                else:
                    follower.look_again()  # It has ended.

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
            follower.audience.dismiss(UnavailableError("this replica is stopping"))

    def _all(self) -> list[Follower]:
        return [follower for followers in self._by_match.values() for follower in followers]
