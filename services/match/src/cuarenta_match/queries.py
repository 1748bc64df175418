"""The match service's answers to queries, all from what is stored."""

from typing import Any

from cachetools import TTLCache

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.challenges import ACQUAINTANCE
from cuarenta_rules import MatchAbandoned
from cuarenta_runtime.queries import QueryHandler

from .domain.decisions import NOT_FOUND
from .domain.match import Commit, Match, as_left
from .domain.records import leavers_of, record_of
from .log.store import MatchStore
from .projections.directory import Directory
from .settings import MatchSettings


class Queries:
    def __init__(self, store: MatchStore, directory: Directory, settings: MatchSettings) -> None:
        self._store, self._directory, self._settings = store, directory, settings
        # A kept match that has ended never changes, and its link may be shared widely.
        self._lasting: TTLCache[str, q.MatchOutline] = TTLCache(200, ttl=10)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [
            QueryHandler(q.OUTLINE, self.outline),
            QueryHandler(q.INVITE, self.invite),
            QueryHandler(q.MATCHES, self.matches),
            QueryHandler(q.LISTED, self.listed),
            QueryHandler(q.OFFERS, self._directory.offers),
            QueryHandler(q.LIMITS, self.limits),
            QueryHandler(q.TALLIES, self._directory.tallies),
            QueryHandler(q.RIVALS_MET, self._directory.rivals_met),
            QueryHandler(ACQUAINTANCE, self._directory.acquaintance),
        ]

    async def outline(self, question: q.MatchQuestion) -> q.MatchOutline:
        if outline := self._lasting.get(question.match_id):
            return outline
        match, _ = await read_match(self._store, question.match_id)
        outline = q.MatchOutline(
            match_id=match.id,
            status=match.status,
            seats=match.seats,
            cut=match.start.cut,
            kept=match.kept,
            record=record_of(match) if match.over else None,
            reserved_for=match.start.reserved_for,
            ruleset=match.start.ruleset,
            host=match.host_seat,
            held_for=match.start.held_for,
            tally=tuple(match.tally or ()),
            leavers=tuple(leavers_of(match)),
        )
        if match.over and match.kept:
            self._lasting[match.id] = outline
        return outline

    async def invite(self, question: q.InviteQuestion) -> q.MatchOutline:
        if (match_id := await self._directory.by_invite(question.invite)) is None:
            raise RefusedError(NOT_FOUND.code, "There is no such invite, or it has expired.")
        return await self.outline(q.MatchQuestion(match_id=match_id))

    async def matches(self, question: q.MatchesQuestion) -> q.Matches:
        page = await self._directory.matches(question)
        await self._complete(page.matches, question.player)
        return page

    async def matches_among(self, player: str, match_ids: list[str]) -> list[q.MatchSummary]:
        summaries = await self._directory.matches_among(player, match_ids)
        await self._complete(summaries, player)
        return summaries

    async def _complete(self, summaries: list[q.MatchSummary], player: str) -> None:
        """Add to the directory's summaries the things that only the log says."""
        seating = await self._store.read_seating([m.id for m in summaries])
        last = await self._store.last_events([m.id for m in summaries if m.abandoned is not None])
        for summary in summaries:
            if isinstance(event := last.get(summary.id), MatchAbandoned):
                summary.reason = event.reason
            if summary.rival:
                summary.opponent_kind = "rival"
            if match := seating[summary.id].match:
                _add_seating(summary, match, player)

    async def listed(self, question: q.MatchIds) -> q.Listed:
        statuses = await self._directory.statuses(question.match_ids)
        logs = await self._store.read_seating(
            [id for id in statuses if statuses[id] == "abandoned"]
        )
        unused = [id for id, log in logs.items() if not (log.match and all(log.match.seats))]
        unused += [id for id, status in statuses.items() if status == "deleted"]
        return q.Listed(unused=unused, others=[id for id in statuses if id not in unused])

    async def limits(self, _: q.Nothing) -> q.Limits:
        names = set(q.Limits.__struct_fields__)
        return q.Limits(**self._settings.model_dump(include=names))


async def read_match(store: MatchStore, match_id: str) -> tuple[Match, list[Commit]]:
    log = (await store.read([match_id]))[match_id]
    if log.fault:
        raise UnavailableError(f"match {match_id} can't be loaded: {log.fault}", "unreadable")
    if log.match is None:
        raise RefusedError(NOT_FOUND.code, NOT_FOUND.message)
    return log.match, log.commits


def _add_seating(summary: q.MatchSummary, match: Match, player: str) -> None:
    summary.ruleset, summary.seats = match.start.ruleset, len(match.seats)
    summary.strangers, summary.tournament = match.start.strangers, match.start.tournament
    summary.declined = match.is_declined
    if summary.seats == 2:
        other = match.seats[1 - summary.seat]
        summary.opponent_kind = other.kind if other else None
        return
    if departure := match.departure_of(player):
        match = as_left(match, departure)
        summary.status, summary.ended_at = match.status, match.changed_at
        summary.scores, summary.winner = match.game.scores, None
        summary.abandoned, summary.reason = departure.seat, departure.reason
        summary.outcome = match.ending.outcome_for(departure.seat) if match.ending else None
        summary.absent = ()
    summary.players = list(map(_seat_summary, match.seats))
    for each in leavers_of(match):
        if (seat := summary.players[each.seat]).rival:
            seat.took_over_from = q.LeaverSummary(each.player.id, each.player.kind, each.play)


def _seat_summary(who: Occupant | None) -> q.SeatSummary:
    if who is None:
        return q.SeatSummary(username=None, rival=None, kind=None)
    if who.kind == "rival":
        return q.SeatSummary(username=None, rival=who.id, kind=who.kind)
    return q.SeatSummary(username=who.id, rival=None, kind=who.kind)
