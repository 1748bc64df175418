"""Challenges: sending one, and the invitee's ways to see them and say no."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter
from msgspec import Raw

from cuarenta_contracts.base import Occupant, RefusedError

from ...parts import Gateway
from .. import answers, bodies
from ..dependencies import AccountId, Caller, Parts
from ..problems import invalid
from .invites import invited_to
from .players import account_named

router = APIRouter(prefix="/v1", tags=["friends"])


async def send_challenge(
    gateway: Gateway, host: Occupant, username: str, body: bodies.NewMatch, key: str, address: str
) -> Raw:
    """The host's view of a table that waits for that account alone."""
    id = await gateway.actions.prepare_match(host, key, address)
    if key.strip():
        # A retry must not be refused for the challenge that it made itself.
        with suppress(RefusedError):
            return (await gateway.dispatcher.read(id, host.id)).view
    invitee = (await account_named(gateway, username)).id
    if invitee == host.id:
        raise invalid("invitee", "you can't challenge yourself")
    await gateway.challenges.admit(id, host, invitee)
    try:
        return await gateway.actions.challenge(id, host, invitee, body.cut, key, body.ruleset)
    except RefusedError:
        await gateway.challenges.withdraw(id)
        raise


@router.get("/me/invites")
async def own_invites(caller: Caller, gateway: Parts) -> answers.Invites:
    """The challenges that wait for the caller, oldest first. It is cheap to ask often."""
    waiting = await gateway.challenges.waiting_for(caller.player.id)
    names = await gateway.names.of(each.host.id for each in waiting)
    return answers.Invites(
        invites=[
            answers.OwnInvite(code=each.code, host=names.get(each.host.id), ruleset=each.ruleset)
            for each in waiting
            # A banned or deleted host's is about to be cancelled.
            if each.host.id in names or each.host.kind == "guest"
        ]
    )


@router.post("/invites/{code}/decline", status_code=204)
async def decline_invite(code: str, caller: Caller, gateway: Parts) -> None:
    """As its invitee, turn a challenge down. Its host is told. Doing it again changes nothing."""
    outline = await invited_to(gateway, code)
    await _decline(gateway, outline.match_id, caller.player, unless=("match_over",))


@router.get("/me/challenges")
async def challenge_setting(account: AccountId, gateway: Parts) -> answers.ChallengeSetting:
    """Whether the account takes challenges."""
    own = await gateway.names.account(account)
    return answers.ChallengeSetting(enabled=bool(own and own.takes_challenges))


@router.put("/me/challenges", status_code=204)
async def switch_challenges(body: bodies.Switch, account: AccountId, gateway: Parts) -> None:
    """Say whether the account takes challenges. Turning them off declines those that wait."""
    gateway.rates.spend("matches", account)
    await gateway.challenges.switch(account, body.enabled)
    if not body.enabled:
        player, gone = Occupant(account, "account"), ("match_over", "match_begun", "not_found")
        waiting = await gateway.challenges.waiting_for(account)
        await asyncio.gather(*(_decline(gateway, each.match_id, player, gone) for each in waiting))


async def _decline(
    gateway: Gateway, match_id: str, invitee: Occupant, unless: tuple[str, ...]
) -> None:
    """`unless` has the refusals which only say that there is nothing left to decline."""
    try:
        await gateway.actions.decline(match_id, invitee)
    except RefusedError as refusal:
        if refusal.code not in unless:
            raise
