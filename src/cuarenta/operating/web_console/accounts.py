"""Finding accounts, and moderating them."""

from typing import Final

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from cuarenta_contracts.base import RefusedError
from cuarenta_gateway.accounts.usernames import folded

from ..operations import accounts as operations
from .pages import Deployment, Field, go_to, render

_SHOWN: Final = 50

router = APIRouter(prefix="/accounts")


@router.get("")
async def search(request: Request, target: Deployment, q: str = "", done: str = "") -> Response:
    q = q.strip()
    wanted = folded(q)
    found = [
        each
        async for each in operations.every_account(target)
        if wanted in folded(each.username) or q.lower() == each.id
    ]
    found.sort(key=lambda each: folded(each.username) != wanted)
    return render(request, "accounts", q=q, done=done, found=found[:_SHOWN], count=len(found))


@router.get("/export")
async def export(target: Deployment, name: str) -> Response:
    account = await operations.find_account(target, name)
    saved = {"Content-Disposition": f'attachment; filename="account-{account.id}.json"'}
    return JSONResponse(await operations.export_account(target, name), headers=saved)


@router.post("/rename")
async def rename(request: Request, target: Deployment, name: Field, new: Field) -> Response:
    stored = await operations.rename_account(target, name, new)
    return go_to(request, "/accounts", q=stored, done="rename")


@router.post("/ban")
async def ban(request: Request, target: Deployment, name: Field, reason: Field = "") -> Response:
    await operations.ban_account(target, name, reason.strip())
    return go_to(request, "/accounts", q=name, done="ban")


@router.post("/unban")
async def unban(request: Request, target: Deployment, name: Field) -> Response:
    await operations.unban_account(target, name)
    return go_to(request, "/accounts", q=name, done="unban")


@router.post("/delete")
async def delete(request: Request, target: Deployment, name: Field, sure: Field = "") -> Response:
    if not sure:
        raise RefusedError("invalid_request", "a deletion can't be undone: tick the box to go on.")
    await operations.delete_account(target, name)
    return go_to(request, "/accounts", done="delete")
