"""Guests, the notice to players, profiles and history."""

import asyncio
from contextlib import suppress
from typing import Final, Literal

from fastapi import APIRouter
from msgspec.structs import asdict, replace

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.notice import Notice
from cuarenta_contracts.ratings import OWN_RATINGS, OwnRatingsQuestion

from ...accounts.names import Account
from ...parts import Gateway
from .. import answers
from ..dependencies import Address, Caller, Cursor, Limit, Parts, not_found
from ..responses import EncodedResponse, PlayerStatistics, described_by

router = APIRouter(prefix="/v1", tags=["players"])

_ON_A_PROFILE: Final = 10


@router.post("/guests", status_code=201)
async def play_as_guest(gateway: Parts, address: Address) -> answers.Token:
    """Get a token with no account. A guest's matches don't count for the season."""
    gateway.rates.spend("guests", address)
    return answers.Token(**(await gateway.sessions.admit_guest())._asdict())


@router.get("/notice", responses=described_by(Notice))
async def notice(gateway: Parts) -> EncodedResponse:
    """What the operator tells all players, and whether a new match may begin."""
    return EncodedResponse(gateway.notice.current)


@router.get("/me")
async def profile(caller: Caller, gateway: Parts) -> answers.Profile:
    """Who the token belongs to."""
    account = await gateway.names.account(caller.player.id)
    return answers.Profile(
        username=account.username if account else None,
        guest=caller.player.kind == "guest",
        has_recovery_code=bool(account and account.has_recovery_code),
        bot=bool(account and account.bot),
    )


@router.get("/me/matches", responses=described_by(q.Matches))
async def history(
    caller: Caller,
    gateway: Parts,
    status: Literal["live", "ended"] | None = None,
    limit: Limit = 50,
    cursor: Cursor = "",
) -> EncodedResponse:
    """The caller's matches, newest first."""
    question = q.MatchesQuestion(player=caller.player.id, status=status, limit=limit, cursor=cursor)
    page = await gateway.peers.ask(q.MATCHES, question)
    named = await gateway.names.put_into(page.matches)
    named = await _as_earned(gateway, caller.player.id, named)
    return EncodedResponse(q.Matches(matches=named, next=page.next))


@router.get("/me/rivals", responses=described_by(q.RivalTallies))
async def record_against_rivals(caller: Caller, gateway: Parts) -> EncodedResponse:
    """The caller's wins and losses against each rival met."""
    return EncodedResponse(
        await gateway.peers.ask(q.TALLIES, q.PlayerQuestion(player=caller.player.id))
    )


@router.get("/players/{username}", responses=described_by(PlayerStatistics))
async def statistics(username: str, gateway: Parts) -> EncodedResponse:
    """An account's statistics."""
    account = await account_named(gateway, username)
    found = await gateway.peers.ask(q.STATISTICS, q.PlayerQuestion(player=account.id))
    return EncodedResponse(
        PlayerStatistics(username=account.username, bot=account.bot, **asdict(found))
    )


@router.get("/players/{username}/matches", responses=described_by(q.PublicMatches))
async def public_matches(username: str, gateway: Parts) -> EncodedResponse:
    """An account's latest results, and its latest rated matches and those of listed tournaments."""
    player = (await account_named(gateway, username)).id
    own = await gateway.peers.ask(OWN_RATINGS, OwnRatingsQuestion(player, history=_ON_A_PROFILE))
    rated = [point.match for rating in own.ratings for point in rating.history]
    question = q.PublicMatchesQuestion(player, rated, _ON_A_PROFILE)
    found = await gateway.peers.ask(q.PUBLIC_MATCHES, question)
    named = await gateway.names.put_into(found.matches)
    return EncodedResponse(q.PublicMatches(named, found.results))


async def account_named(gateway: Gateway, username: str) -> Account:
    if (account := await gateway.names.find(username)) is None or account.banned:
        raise not_found("player")
    return account


async def _as_earned(
    gateway: Gateway, player: str, matches: list[q.MatchSummary]
) -> list[q.MatchSummary]:
    """Match knows what an outcome is worth, and only season whether it counted."""
    earned = {}
    if ids := [match.id for match in matches if match.season_points is not None]:
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(1):
                question = q.EarningsQuestion(player=player, match_ids=ids)
                earned = (await gateway.peers.ask(q.EARNINGS, question)).by_match
    return [replace(m, season_points=earned[m.id].points) if m.id in earned else m for m in matches]
