"""The daily puzzle: showing it, answering it, playing it out, and an account's streak."""

from typing import Annotated, Final, TypeAlias

from fastapi import APIRouter, Depends, Request
from pydantic import Field

from cuarenta_contracts import puzzles as p
from cuarenta_contracts.base import Json, RefusedError
from cuarenta_contracts.events import Play
from cuarenta_rules import TEMPORADA

from ...accounts.sessions import unauthorized
from ..answers import Answer, Instant, Step
from ..bodies import Body, CardPlay
from ..dependencies import TOKEN_OPTIONAL, AccountId, Address, Parts, Visitor
from ..responses import EncodedResponse, described_by

router = APIRouter(prefix="/v1", tags=["puzzles"])

_ANSWER_FIRST: Final = "Playing it out would give the answer away: answer this puzzle first."


class NewLine(Body):
    """The player's own plays, from the puzzle's first. The server makes the rival's."""

    plays: Annotated[list[CardPlay], Field(min_length=1, max_length=TEMPORADA.hand_size)]


class PuzzleVerdict(Answer):
    correct: bool
    best: Play = Field(description="The one play that wins")


class PuzzleLine(Answer):
    """A puzzle played out against the best defence. Its steps are as a replay's."""

    steps: list[Step] = Field(description="Each of the plays sent, and the rival's reply to it")
    rest: list[Step] = Field(description="How it goes on to the end, if both play their best")
    winner: int | None = Field(description="The seat that has reached 40 at that end, if any")


class FirstAnswer(Answer):
    """The answer that counted for an account."""

    puzzle: str
    card: str
    take: list[str]
    correct: bool
    answered_at: Instant


class Streak(Answer):
    days: int = Field(description="Days in a row with a right first answer, to today or yesterday")
    longest: int
    today: FirstAnswer | None


async def _account_if_any(request: Request, visitor: Visitor) -> str | None:
    """A token that has ended is refused, or its account would see the answer and lose the day."""
    if visitor is None and request.headers.get("authorization", "").lower().startswith("bearer "):
        raise unauthorized()
    return visitor.player.id if visitor and visitor.player.kind == "account" else None


_Account: TypeAlias = Annotated[str | None, Depends(_account_if_any)]


@router.get("/puzzles/today", responses=described_by(p.Puzzle))
async def todays_puzzle(gateway: Parts) -> EncodedResponse:
    """The same for everybody. It turns at midnight in the season's zone."""
    return EncodedResponse(await gateway.puzzle_days.todays_puzzle())


@router.post("/puzzles/{id}/answers", response_model=PuzzleVerdict, openapi_extra=TOKEN_OPTIONAL)
async def answer_puzzle(
    id: str, play: CardPlay, account: _Account, address: Address, gateway: Parts
) -> Json:
    """Judge a first play for today's puzzle or yesterday's. An account's first answer counts."""
    gateway.rates.spend("puzzle plays", account or address)
    day, counts = await gateway.puzzle_days.find(id)
    verdict = await gateway.peers.ask(p.VERDICT, p.AnswerQuestion(day, _attempt(play)))
    correct = verdict.played == verdict.best
    if account and counts:
        await gateway.streaks.note(account, day, verdict.played, correct)
    return {"correct": correct, "best": verdict.best}


@router.post("/puzzles/{id}/lines", response_model=PuzzleLine, openapi_extra=TOKEN_OPTIONAL)
async def play_puzzle(
    id: str, line: NewLine, account: _Account, address: Address, gateway: Parts
) -> EncodedResponse:
    """Play against the best defence. Nothing is stored. An account must have answered first."""
    gateway.rates.spend("puzzle plays", account or address)
    day, counts = await gateway.puzzle_days.find(id)
    if account and counts and not await gateway.streaks.has_answered(account, day):
        raise RefusedError("answer_first", _ANSWER_FIRST)
    question = p.LineQuestion(day, tuple(map(_attempt, line.plays)))
    return EncodedResponse(await gateway.peers.ask(p.LINE, question))


@router.get("/me/streak", response_model=Streak)
async def streak(account: AccountId, gateway: Parts) -> Json:
    """An account's run of puzzles solved at the first try, and its answer to today's."""
    return await gateway.streaks.of(account, (await gateway.puzzle_days.today()).date)


def _attempt(play: CardPlay) -> p.Attempt:
    return p.Attempt(play.card, None if play.take is None else tuple(play.take))
