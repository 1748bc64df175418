"""Every failure, as the API tells it: `application/problem+json` with a stable `code`."""

import logging
import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, Final

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import Counter
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.types import Scope

from cuarenta_contracts.base import OUTAGE_CAUSES, RefusedError, UnavailableError
from cuarenta_rules import RecordError

from ..accounts.registry import BannedError
from ..live.congestion import FullError
from ..rates import RateLimitedError
from .unavailable import UnavailableLog

MEDIA_TYPE: Final = "application/problem+json"
_LONGEST_NAME: Final = 64
_MAINTENANCE_RETRY_SECONDS: Final = 30
# Any other refusal is a conflict with how things stand.
_STATUS: Final = {
    "unauthorized": 401,
    "wrong_password": 403,
    "account_required": 403,
    "banned": 403,
    "not_organiser": 403,
    "not_invited": 403,
    "challenges_off": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "too_large": 413,
    "invalid_request": 422,
    "illegal_play": 422,
    "bad_record": 422,
    "bad_shuffle": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "unavailable": 503,
    "maintenance": 503,
}

REFUSALS = Counter(
    "cuarenta_refusals", "Requests and frames answered with an error", ["code", "cause"]
)
for _code, _status in _STATUS.items():
    if _status != 503:
        REFUSALS.labels(_code, "")
for _cause in OUTAGE_CAUSES:
    REFUSALS.labels("maintenance" if _cause == "maintenance" else "unavailable", _cause)

_PLAYERS_LOG: Final = UnavailableLog(logging.WARNING)
# A healthy start answers its probes with 503 for a while, which is nothing to warn of.
_PROBES_LOG: Final = UnavailableLog(logging.INFO)


class Problem(BaseModel):
    status: int
    code: str
    title: str
    detail: str
    field: str | None = None
    play: int | None = None
    reason: str | None = Field(None, description="Of a ban, in the operator's words")
    id: str | None = Field(None, description="Of a 503: the gateway's log has it, with the cause")


def invalid(field: str, cause: str) -> RefusedError:
    return RefusedError("invalid_request", f"{field}: {cause}")


def unknown_field(name: str, place: str) -> RefusedError:
    """The name is the client's own text, so it is cut short and kept to a field's characters."""
    shown = re.sub(r"[^\w.-]", "?", name[:_LONGEST_NAME]) or "?"
    return invalid(shown, f"{place} takes no such field")


def invalid_from(faults: Sequence[Mapping[str, Any]], whole: str, skip: int = 0) -> RefusedError:
    """Pydantic's first complaint, never with the value: that may be a password or a token."""
    # A misspelt field is both unknown and missing, and its own name is the better clue.
    fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
    if fault["type"] == "json_invalid":
        return invalid(whole, "not valid JSON")
    names = [part for part in fault["loc"][skip:] if isinstance(part, str)]
    if fault["type"] == "extra_forbidden":
        return unknown_field(".".join(names), f"the {whole}")
    return invalid(".".join(names) or whole, fault["msg"].removeprefix("Value error, "))


def as_refusal(error: Exception) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case RecordError():
            return RefusedError(error.code, error.message)
        case RequestValidationError():
            return invalid_from(error.errors(), "body", skip=1)
        case HTTPException(status_code=400):
            return invalid("body", "not valid JSON")
        case HTTPException(status_code=405):
            return RefusedError("method_not_allowed", "This route takes another method.")
        case HTTPException():
            return RefusedError("not_found", "There is nothing at this address.")
        case UnavailableError():
            message = "The outcome is unknown: ask again in a moment."
            return RefusedError("unavailable", message, error.cause)
        case _:
            return RefusedError("internal_error", "Something failed, and the server logged it.")


def note_refusal(refusal: RefusedError, error: Exception) -> str | None:
    """Count what a player is told for `error`. A 503 is logged too, and its id is returned."""
    if _STATUS.get(refusal.code) != 503:
        REFUSALS.labels(refusal.code, "").inc()
        return None
    REFUSALS.labels(refusal.code, refusal.cause).inc()
    return _PLAYERS_LOG.id_for(refusal.cause, _reason(error))


def _reason(error: Exception) -> str:
    return f"{error.code}: {error.message}" if isinstance(error, RefusedError) else str(error)


def problem_response(error: Exception, scope: Scope) -> Response:
    refusal = as_refusal(error)
    if scope.get("path") == "/readyz" and refusal.code == "unavailable":
        id: str | None = _PROBES_LOG.id_for("probe", _reason(error))
    else:
        id = note_refusal(refusal, error)
    status = _STATUS.get(refusal.code, 409)
    problem = Problem(
        status=status,
        code=refusal.code,
        title=HTTPStatus(status).phrase,
        detail=refusal.message.encode(errors="backslashreplace").decode(),
        field=refusal.message.partition(":")[0] if refusal.code == "invalid_request" else None,
        play=error.play if isinstance(error, RecordError) else None,
        reason=error.reason if isinstance(error, BannedError) else None,
        id=id,
    )
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif refusal.code == "maintenance":
        headers["Retry-After"] = str(_MAINTENANCE_RETRY_SECONDS)
    elif status in (429, 503):
        headers["Retry-After"] = str(
            error.retry_after if isinstance(error, RateLimitedError | FullError) else 1
        )
    return Response(problem.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)


async def answer_with_problem(request: Request, error: Exception) -> Response:
    return problem_response(error, request.scope)


HANDLED: Final = (
    RefusedError,
    UnavailableError,
    RecordError,
    RequestValidationError,
    HTTPException,
    Exception,
)
