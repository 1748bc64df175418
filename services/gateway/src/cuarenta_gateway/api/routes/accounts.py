"""Signing up, in and out, and an account's secrets."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Depends
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from cuarenta_contracts.base import RefusedError

from ...accounts.receipts import Attempt, Receipt
from ...accounts.sessions import unauthorized
from ...accounts.usernames import folded
from ...live.leaving import leave_every_match
from ...parts import Gateway
from ...rates import RateLimitedError
from .. import answers, bodies
from ..dependencies import AccountId, Address, Caller, Key, Parts

log = logging.getLogger(__name__)
router = APIRouter(prefix="/v1", tags=["players"])

_BEFORE_NAME = " as "
_BEARER = HTTPBearer(auto_error=False)


async def _token(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str:
    if bearer is None:
        raise unauthorized()
    return bearer.credentials.strip()


# Not checked yet: a retry comes with the token that its first attempt ended.
Token: TypeAlias = Annotated[str, Depends(_token)]


@router.post("/accounts", status_code=201)
async def sign_up(
    body: bodies.NewAccount, gateway: Parts, address: Address, key: Key = ""
) -> answers.AccountToken:
    """Make an account. Its recovery code is shown this once."""
    gateway.rates.spend("sign-ups", address)
    registry, rivals = gateway.registry, await gateway.roster.names()
    access = await gateway.receipts.once(
        _attempt("sign-up", key, body.username, body),
        lambda receipt: registry.sign_up(body.username, body.password, rivals, receipt),
        registry.readmit,
    )
    return answers.AccountToken(**access._asdict())


@router.post("/me/account", status_code=201)
async def become_account(
    body: bodies.NewAccount, token: Token, gateway: Parts, address: Address, key: Key = ""
) -> answers.AccountToken:
    """Turn a guest into an account that keeps its seats. The guest's token ends."""
    gateway.rates.spend("sign-ups", address)
    registry, rivals = gateway.registry, await gateway.roster.names()
    access = await gateway.receipts.once(
        _attempt("become", key, token, body),
        lambda receipt: registry.sign_up(body.username, body.password, rivals, receipt, token),
        registry.readmit,
    )
    account = await gateway.sessions.authenticate(access.token)
    await gateway.keeping.keep_live_matches(account.player)
    return answers.AccountToken(**access._asdict())


@router.post("/sessions", status_code=201)
async def sign_in(body: bodies.Credentials, gateway: Parts, address: Address) -> answers.Token:
    """Get a token for an account."""
    gateway.rates.spend("sign-ins", address)
    with _guessing(gateway, _name_at(address, body.username)):
        grant = await gateway.registry.sign_in(body.username, body.password)
    return answers.Token(**grant._asdict())


@router.post("/recoveries", status_code=201)
async def recover(
    body: bodies.Recovery, gateway: Parts, address: Address, key: Key = ""
) -> answers.AccountToken:
    """Set a new password with a recovery code. Every token ends."""
    gateway.rates.spend("sign-ins", address)
    registry = gateway.registry
    # Counted apart, since whoever needs a code has just run out of guesses at the password.
    with _guessing(gateway, f"code {_name_at(address, body.username)}"):
        access = await gateway.receipts.once(
            _attempt("recover", key, body.username, body),
            lambda receipt: registry.recover(body.username, body.code, body.password, receipt),
            registry.readmit,
        )
    return answers.AccountToken(**access._asdict())


@router.delete("/sessions/current", status_code=204)
async def sign_out(caller: Caller, gateway: Parts) -> None:
    """End this token and its sockets."""
    await gateway.registry.sign_out(caller)


@router.post("/me/recovery-code", status_code=201)
async def replace_recovery_code(
    body: bodies.Confirmation, caller: Caller, gateway: Parts
) -> answers.RecoveryCode:
    """Get a new recovery code, in place of the old one."""
    gateway.rates.spend("sign-ins", caller.player.id)
    with _guessing(gateway, caller.player.id):
        code = await gateway.registry.replace_code(caller, body.password)
    return answers.RecoveryCode(recovery_code=code)


@router.post("/me/bot", status_code=204)
async def declare_bot(body: bodies.Confirmation, caller: Caller, gateway: Parts) -> None:
    """Say that a program plays on this account. The table marks it, and it can't be undone."""
    gateway.rates.spend("sign-ins", caller.player.id)
    with _guessing(gateway, caller.player.id):
        await gateway.registry.declare_bot(caller, body.password)


@router.put("/me/password", status_code=204)
async def change_password(
    body: bodies.PasswordChange, caller: Caller, gateway: Parts, key: Key = ""
) -> None:
    """Set a new password. Every other token ends."""
    gateway.rates.spend("sign-ins", caller.player.id)
    registry = gateway.registry
    with _guessing(gateway, caller.player.id):
        await gateway.receipts.once(
            _attempt("password", key, caller.id, body),
            lambda receipt: registry.change_password(
                caller, body.password, body.new_password, receipt
            ),
            _already_done,
        )


@router.get("/privacy")
async def privacy(gateway: Parts) -> answers.Privacy:
    """Whom to ask about one's data, and how long tokens are kept."""
    return answers.Privacy(**gateway.settings.model_dump(include=set(answers.Privacy.model_fields)))


@router.get("/me/export", response_model=answers.Export)
async def export_account(player: AccountId, gateway: Parts) -> StreamingResponse:
    """All that is kept about the account, with the record of each ended match."""
    gateway.rates.spend("exports", player)
    saved = {"Content-Disposition": 'attachment; filename="cuarenta.json"'}
    pieces = await gateway.exports.document(player)
    return StreamingResponse(pieces, headers=saved, media_type="application/json")


@router.delete("/me", status_code=204)
async def delete_account(
    body: bodies.Confirmation, token: Token, gateway: Parts, address: Address, key: Key = ""
) -> None:
    """Delete the account. Its live matches are abandoned."""

    async def delete(receipt: Receipt) -> None:
        caller = await gateway.sessions.authenticate(token)
        with _guessing(gateway, caller.player.id):
            await gateway.registry.delete(caller, body.password, receipt)
        await leave_every_match(caller.player, gateway.peers, gateway.actions)

    gateway.rates.spend("sign-ins", address)
    await gateway.receipts.once(_attempt("delete", key, token, body), delete, _already_done)


def _attempt(route: str, key: str, sender: str, body: bodies.Body) -> Attempt:
    return Attempt(route, key, sender, json.dumps(dict(body)))


async def _already_done(player: str, receipt: Receipt) -> None:
    pass


def _name_at(address: str, username: str) -> str:
    """By address too, so that a stranger's guesses can't lock the owner out."""
    return f"{address}{_BEFORE_NAME}{folded(username)[:64]}"


@contextmanager
def _guessing(gateway: Gateway, who: str) -> Iterator[None]:
    """Paid beforehand, so that many guesses at once get no further than one after another."""
    try:
        gateway.rates.spend("wrong passwords", who)
    except RateLimitedError:
        # A name is never logged, and what was typed as one may even be a password.
        log.warning("locked out", extra={"who": who.partition(_BEFORE_NAME)[0]})
        raise
    try:
        yield
    except RefusedError as refusal:
        if refusal.code == "banned":  # The secret was right.
            gateway.rates.refund("wrong passwords", who)
        raise
    gateway.rates.refund("wrong passwords", who)
