"""Now. Each part is asked for by itself, so that the doctor's shows when a database is down."""

from collections import deque

from fastapi import APIRouter, Request, Response

from cuarenta_contracts.announcements import DeadLetter

from ...console import plain
from ..dead_letters import dead_letters
from ..doctor import examine
from ..doctor.feed import LONGEST_LAG_SECONDS, lags
from ..operations.accounts import every_account
from ..operations.matches import live_matches, void_match
from .pages import Deployment, Field, go_to, render

router = APIRouter()


@router.get("/")
async def now(request: Request) -> Response:
    return render(request, "now")


@router.get("/now/playing")
async def playing(request: Request, target: Deployment) -> Response:
    live = await live_matches(target)
    seated = [who for match in live for who in match["players"] if who]
    people = {who["id"] for who in seated if who["kind"] != "rival"}
    accounts = sum([1 async for _ in every_account(target)])
    return render(request, "now/playing", live=live, people=len(people), accounts=accounts)


@router.get("/now/lag")
async def lag(request: Request, target: Deployment) -> Response:
    return render(request, "now/lag", lags=await lags(target), longest=LONGEST_LAG_SECONDS)


@router.get("/now/letters")
async def letters(request: Request, target: Deployment) -> Response:
    count, latest = 0, deque[DeadLetter](maxlen=10)
    async for letter in dead_letters(target):
        count += 1
        latest.appendleft(letter)
    return render(request, "now/letters", count=count, latest=latest)


@router.get("/now/doctor")
async def doctor(request: Request, target: Deployment) -> Response:
    return render(request, "now/doctor", findings=await examine(target))


@router.post("/matches/void")
async def void(request: Request, target: Deployment, id: Field) -> Response:
    await void_match(target, plain(id))
    return go_to(request, "/log/find", id=id)
