"""The notice that players see on every page."""

from fastapi import APIRouter, Request, Response

from ..operations.notice import clear_notice, current_notice, set_notice
from ..operations.text import LONGEST
from .pages import Deployment, Field, go_to, render

router = APIRouter(prefix="/notice")


@router.get("")
async def show(request: Request, target: Deployment) -> Response:
    return render(request, "notice", notice=await current_notice(target), longest=LONGEST)


@router.post("")
async def put_up(
    request: Request, target: Deployment, text: Field = "", no_new_matches: Field = ""
) -> Response:
    await set_notice(target, text, new_matches=not no_new_matches)
    return go_to(request, "/notice")


@router.post("/clear")
async def take_down(request: Request, target: Deployment) -> Response:
    await clear_notice(target)
    return go_to(request, "/notice")
