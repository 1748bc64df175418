"""Requests over HTTP: the token, idempotency keys, retries and refusals."""

import json
import secrets
from collections.abc import Callable
from typing import Any, Final, Self

import aiohttp

from .errors import ApiError
from .link import LOST, Link, Retries
from .types import Json

_ATTEMPT: Final = aiohttp.ClientTimeout(total=30, sock_connect=5)
_PASSING: Final = (429, 502, 503, 504)


class Transport:
    def __init__(
        self,
        url: str = "http://127.0.0.1:8040",
        *more_urls: str,
        token: str | None = None,
        patience: float = 60,
        session: aiohttp.ClientSession | None = None,
        on_retry: Callable[[str], object] | None = None,
    ) -> None:
        self.token = token and token.strip()
        self._link = Link([url, *more_urls], patience, session, on_retry)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._link.close()

    async def request(self, method: str, path: str, body: Json | None = None) -> Json:
        """Any route that answers with JSON. An answer with no body gives `{}`."""
        return await self._request(method, path, body, Retries(self._link))

    async def _request(self, method: str, path: str, body: Json | None, retries: Retries) -> Json:
        return _answer(*await self._send(method, path, body, retries))

    async def _download(self, path: str) -> str:
        """A CSV or an SVG. The byte order mark that spreadsheets need is not part of its text."""
        status, content = await self._send("GET", path, None, Retries(self._link))
        if status != 200:
            raise _refusal(status, content)
        return content.decode("utf-8-sig")

    async def _send(
        self, method: str, path: str, body: Json | None, retries: Retries
    ) -> tuple[int, bytes]:
        headers = {"Idempotency-Key": secrets.token_hex(16)} if method != "GET" else {}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        while True:
            url = self._link.urls[0]
            try:
                async with self._link.session.request(
                    method, url + path, json=body, headers=headers, timeout=_ATTEMPT
                ) as response:
                    content = await response.read()
            except LOST as error:
                await retries.pause(url, str(error) or type(error).__name__)
                continue
            if response.status not in _PASSING:
                return response.status, content
            header = response.headers.get("Retry-After", "")
            wait = int(header) if header.isdecimal() else 0
            code = _refusal(response.status, content).code
            is_refusal = response.status == 429 or code == "maintenance"
            if is_refusal and not retries.can_wait(wait):
                return response.status, content  # Refused for sure, not unknown.
            await retries.pause(url, f"HTTP {response.status}", wait)


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content or "{}")
    except ValueError:
        return None


def _answer(status: int, content: bytes) -> Json:
    if status < 300 and isinstance(answer := _parsed(content), dict):
        return answer
    raise _refusal(status, content)


def _refusal(status: int, content: bytes) -> ApiError:
    if isinstance(problem := _parsed(content), dict) and "code" in problem:
        return ApiError(problem["code"], problem.get("detail") or problem.get("message", ""))
    if status == 401:  # The feed refuses a token in plain text.
        return ApiError("unauthorized", content[:200].decode(errors="replace"))
    return ApiError("bad_answer", f"HTTP {status}, and not from Cuarenta's API: check the address.")
