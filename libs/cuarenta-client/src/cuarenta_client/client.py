"""One player, over HTTP."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, Final, Self, cast
from urllib.parse import quote, urlencode

import aiohttp

from .errors import ApiError
from .events import Event
from .invites import read_invite
from .link import LOST, Link, Retries
from .table import Table
from .types import Json, Play, Rival, View

_ATTEMPT: Final = aiohttp.ClientTimeout(total=30, sock_connect=5)
_PASSING: Final = (429, 502, 503, 504)
_POLL_SECONDS: Final = 1
_SEARCH_GOES_ON: Final = ("no_show", "expired")
_TEMPORADA: Final = "temporada"


class Client:
    """Give one gateway's address or several, which are tried in turn.

    A call is repeated, under one Idempotency-Key, for up to `patience` seconds. `on_retry` is told
    the cause each time. Many clients may share one `session`, which they then leave open.
    """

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

    async def guest(self) -> None:
        self.token = (await self.request("POST", "/v1/guests"))["token"]

    async def sign_up(self, username: str, password: str) -> None:
        retries, body = Retries(self._link), {"username": username, "password": password}
        try:
            self.token = (await self._request("POST", "/v1/accounts", body, retries))["token"]
        except ApiError as taken:
            if taken.code != "username_taken" or not retries.count:
                raise
            try:  # An attempt whose answer was lost may be what took the name.
                await self.sign_in(username, password)
            except ApiError:
                raise taken from None

    async def sign_in(self, username: str, password: str) -> None:
        body = {"username": username, "password": password}
        self.token = (await self.request("POST", "/v1/sessions", body))["token"]

    async def declare_bot(self, password: str) -> None:
        """Say that a program plays on this account. The table marks it, for good."""
        await self.request("POST", "/v1/me/bot", {"password": password})

    async def rivals(self) -> list[Rival]:
        """Easiest first."""
        return cast("list[Rival]", (await self.request("GET", "/v1/rivals"))["rivals"])

    async def start(self, rival: str, *, cut: bool = False, ruleset: str = _TEMPORADA) -> View:
        body = {"rival": rival, "cut": cut, "ruleset": ruleset}
        return await self._view("POST", "/v1/matches", body)

    async def invite(self, *, cut: bool = False, ruleset: str = _TEMPORADA) -> View:
        """A match that waits for whoever brings its view's `invite`."""
        body = {"friend": True, "cut": cut, "ruleset": ruleset}
        return await self._view("POST", "/v1/matches", body)

    async def start_with(
        self, others: Sequence[str], *, cut: bool = False, ruleset: str = "quito"
    ) -> View:
        """`others` has "friend" or a rival's id for each seat from 1. Seat 2 is the partner's."""
        body = {"others": list(others), "cut": cut, "ruleset": ruleset}
        return await self._view("POST", "/v1/matches", body)

    async def find_strangers(self, *, ruleset: str = _TEMPORADA, seats: int = 2) -> View:
        """A seat with whoever else asks. Pass it to `until_dealt`, or open its `table` at once."""
        body = {"anyone": True, "ruleset": ruleset, "seats": seats}
        return await self._view("POST", "/v1/matches", body)

    async def until_dealt(self, view: View) -> View:
        """Wait at a table until its match begins, or ends with no deal.

        Among strangers the search goes on if somebody never comes or two tables merge, so the view
        that is returned may be another match's.
        """
        while True:
            async with self.table(view["id"]) as table:
                while (view := (await anext(table)).view)["status"] == "waiting":
                    pass
            outcome = view.get("outcome")
            if not (view.get("strangers") and outcome and outcome["cause"] in _SEARCH_GOES_ON):
                return view
            view = await self.find_strangers(ruleset=view["ruleset"], seats=len(view["held"]))

    async def join(
        self, invite: str, *, ruleset: str = _TEMPORADA, seat: int | None = None
    ) -> View:
        """Give its code or its whole link. Either way, it is this client's server that is asked.

        A table of another `ruleset` refuses. With no `seat`, the lowest free one is taken.
        """
        path = f"/v1/invites/{quote(read_invite(invite).code, safe='')}"
        return await self._view("POST", path, {"ruleset": ruleset, "seat": seat})

    async def seat_rival(self, match_id: str, rival: str, *, seat: int | None = None) -> View:
        """As the host, give a free seat to a rival."""
        return await self._view(
            "POST", f"{_match(match_id)}/rivals", {"rival": rival, "seat": seat}
        )

    async def rematch(self, match_id: str) -> View:
        """Offer the players of an ended match another, or accept their offer."""
        return await self._view("POST", f"{_match(match_id)}/rematch")

    def table(self, match_id: str, *, after: int = 0) -> Table:
        """The match as it happens. Use it with `async with`."""
        return Table(self._link, f"{_match(match_id)}/stream", self.token or "", after)

    async def view(self, match_id: str, *, wait: bool = False) -> View:
        """With `wait`, held for up to 25 s until the player must act or the match is over."""
        return await self._view("GET", _match(match_id) + ("?wait=turn" if wait else ""))

    async def play(self, view: View, play: Play) -> View:
        """Returns once the play is stored."""
        return await self._view("POST", f"{_match(view['id'])}/plays", {**play, "seq": view["seq"]})

    async def cut(self, match_id: str, text: str) -> View:
        return await self._view("POST", f"{_match(match_id)}/cut", {"text": text})

    async def cut_if_asked(self, view: View) -> View:
        """Cut with random text if the deal waits for this seat, as at a browser's invite."""
        if view["status"] != "cutting" or view["seat"] not in view["to_cut"]:
            return view
        try:
            return await self.cut(view["id"], secrets.token_hex(16))
        except ApiError as refusal:
            # Two views in a row may both ask, and the other seat may leave meanwhile.
            if refusal.code not in ("already_cut", "not_cutting", "match_over"):
                raise
            return await self.view(view["id"])

    async def abandon(self, match_id: str) -> View:
        return await self._view("POST", f"{_match(match_id)}/abandon")

    async def events(self, match_id: str, *, after: int = 0) -> list[Event]:
        answer = await self.request("GET", f"{_match(match_id)}/events?after={after}")
        return cast("list[Event]", answer["events"])

    async def record(self, match_id: str) -> Json:
        return await self.request("GET", f"{_match(match_id)}/record")

    async def review(self, match_id: str) -> Json:
        return await self.request("GET", f"{_match(match_id)}/review")

    async def standings(
        self, season: str = "current", *, limit: int = 50, cursor: str = "", bots: bool = True
    ) -> Json:
        query = urlencode({"limit": limit, "cursor": cursor, "bots": json.dumps(bots)})
        return await self.request("GET", f"/v1/seasons/{quote(season, safe='')}/standings?{query}")

    async def watch(self, match_id: str, *, after: int = 0) -> Json:
        """The `events` and the `view` of any match, as a spectator sees them."""
        return await self.request("GET", f"{_match(match_id)}/public?after={after}")

    async def ratings(self, *, seats: int = 2, limit: int = 50, cursor: str = "") -> Json:
        query = urlencode({"seats": seats, "limit": limit, "cursor": cursor})
        return await self.request("GET", f"/v1/ratings?{query}")

    async def tournament(self, id: str) -> Json:
        return await self.request("GET", _tournament(id))

    async def enter(self, tournament: str, *, partner: str | None = None) -> Json:
        """In pairs, each of the two names the other."""
        return await self.request(
            "POST", f"{_tournament(tournament)}/entries", {"partner": partner}
        )

    async def tournament_matches(self, id: str) -> AsyncIterator[View]:
        """Each of this player's matches in a tournament as it comes, until that is over."""
        name, given = (await self.request("GET", "/v1/me"))["username"], set[str]()
        while True:
            tournament = await self.tournament(id)
            for table in tournament["tables"]:
                if name in table["players"] and table["match"] not in given:
                    given.add(table["match"])
                    yield await self.view(table["match"])
            if tournament["status"] in ("finished", "cancelled"):
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def request(self, method: str, path: str, body: Json | None = None) -> Json:
        """Any route of the API. An answer with no body gives `{}`."""
        return await self._request(method, path, body, Retries(self._link))

    async def _view(self, method: str, path: str, body: Json | None = None) -> View:
        return cast("View", await self.request(method, path, body))

    async def _request(self, method: str, path: str, body: Json | None, retries: Retries) -> Json:
        headers = {"Idempotency-Key": secrets.token_hex(16)} if method == "POST" else {}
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
                return _answer(response.status, content)
            header = response.headers.get("Retry-After", "")
            wait = int(header) if header.isdecimal() else 0
            is_refusal = response.status == 429 or _is_maintenance(content)
            if is_refusal and not retries.can_wait(wait):
                return _answer(response.status, content)  # Refused for sure, not unknown.
            await retries.pause(url, f"HTTP {response.status}", wait)


def _match(match_id: str) -> str:
    return f"/v1/matches/{quote(match_id, safe='')}"


def _tournament(id: str) -> str:
    return f"/v1/tournaments/{quote(id, safe='')}"


def _is_maintenance(content: bytes) -> bool:
    try:
        _answer(503, content)
    except ApiError as refusal:
        return refusal.code == "maintenance"
    return False


def _answer(status: int, content: bytes) -> Json:
    try:
        answer: Any = json.loads(content or "{}")
    except ValueError:
        answer = None
    if isinstance(answer, dict) and status < 300:
        return answer
    if isinstance(answer, dict) and "code" in answer:
        raise ApiError(answer["code"], answer.get("detail") or answer.get("message", ""))
    if status == 401:  # The feed refuses a token in plain text.
        raise ApiError("unauthorized", content[:200].decode(errors="replace"))
    raise ApiError("bad_answer", f"HTTP {status}, and not from Cuarenta's API: check the address.")
