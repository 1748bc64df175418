"""One player.

To the generated method for each route it adds the socket, the steps that take several calls, and
handier forms of the commonest ones.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from typing import Final, cast

from . import answers as api
from .errors import ApiError
from .events import Event
from .invites import read_invite
from .link import Retries
from .paths import segment
from .routes import Routes
from .table import Table
from .types import Json, Play, View

_POLL_SECONDS: Final = 1
_SEARCH_GOES_ON: Final = ("no_show", "expired")
_TEMPORADA: Final = "temporada"


class Client(Routes):
    """Give one gateway's address or several, which are tried in turn.

    A call is repeated, under one Idempotency-Key, for up to `patience` seconds. `on_retry` is told
    the cause each time. Many clients may share one `session`, which they then leave open.
    """

    async def sign_up(self, username: str, password: str) -> api.AccountToken:
        """Make an account, and take its token. Its recovery code is shown this once."""
        retries, body = Retries(self._link), {"username": username, "password": password}
        try:
            answer = await self._request("POST", "/v1/accounts", body, retries)
        except ApiError as taken:
            if taken.code != "username_taken" or not retries.count:
                raise
            try:  # An attempt whose answer was lost may be what took the name.
                token = await self.sign_in(username, password)
            except ApiError:
                raise taken from None
            answer = {**token, **await self.replace_recovery_code(password)}
        self.token = answer["token"]
        return cast("api.AccountToken", answer)

    async def rivals(self) -> list[api.Rival]:
        """Easiest first."""
        return cast("api.Roster", await self.request("GET", "/v1/rivals"))["rivals"]

    async def start(self, rival: str, *, cut: bool = False, ruleset: str = _TEMPORADA) -> View:
        return await self.start_match(rival=rival, cut=cut, ruleset=ruleset)

    async def invite(
        self, *, cut: bool = False, ruleset: str = _TEMPORADA, invitee: str | None = None
    ) -> View:
        """A match that waits for whoever brings its view's `invite`, or for the `invitee`."""
        return await self.start_match(friend=True, cut=cut, ruleset=ruleset, invitee=invitee)

    async def host(
        self, others: Sequence[str], *, cut: bool = False, ruleset: str = "quito"
    ) -> View:
        """`others` has "friend" or a rival's id for each seat from 1. Seat 2 is the partner's."""
        return await self.start_match(others=list(others), cut=cut, ruleset=ruleset)

    async def anyone(self, *, ruleset: str = _TEMPORADA, seats: int = 2) -> View:
        """A seat with whoever else asks. Pass it to `until_dealt`, or open its `table` at once."""
        return await self.start_match(anyone=True, ruleset=ruleset, seats=seats)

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
            view = await self.anyone(ruleset=view["ruleset"], seats=len(view["held"]))

    async def join(
        self, invite: str, *, ruleset: str = _TEMPORADA, seat: int | None = None
    ) -> View:
        """Give its code or its whole link. Either way, it is this client's server that is asked.

        A table of another `ruleset` refuses. With no `seat`, the lowest free one is taken.
        """
        path = f"/v1/invites/{segment(read_invite(invite).code)}"
        return await self._view("POST", path, {"ruleset": ruleset, "seat": seat})

    def table(self, match_id: str, *, after: int = 0) -> Table:
        """The match as it happens. Use it with `async with`."""
        return Table(self._link, f"{_match(match_id)}/stream", self.token or "", after)

    async def view(self, match_id: str, *, wait: bool = False) -> View:
        """With `wait`, held for up to 25 s until the player must act or the match is over."""
        return await self._view("GET", _match(match_id) + ("?wait=turn" if wait else ""))

    async def play(self, view: View, play: Play) -> View:
        """Returns once the play is stored."""
        return await self._view("POST", f"{_match(view['id'])}/plays", {**play, "seq": view["seq"]})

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

    async def events(self, match_id: str, *, after: int = 0) -> list[Event]:
        answer = await self.request("GET", f"{_match(match_id)}/events?after={after}")
        return cast("list[Event]", answer["events"])

    async def replay_record(self, record: api.PartialRecord | api.Record) -> api.Replay:
        """Play a record through the rules, step by step. Nothing is stored."""
        return cast("api.Replay", await self.request("POST", "/v1/replays", dict(record)))

    async def enter(self, tournament: str, *, partner: str | None = None) -> api.Tournament:
        """In pairs, each of the two names the other."""
        path = f"/v1/tournaments/{segment(tournament)}/entries"
        return cast("api.Tournament", await self.request("POST", path, {"partner": partner}))

    async def tournament_matches(self, id: str) -> AsyncIterator[View]:
        """Each of this player's matches in a tournament as it comes, until that is over."""
        name, given = (await self.profile())["username"], set[str]()
        while True:
            tournament = await self.tournament(id)
            for table in tournament["tables"]:
                if name in table["players"] and table["match"] not in given:
                    given.add(table["match"])
                    yield await self.view(table["match"])
            if tournament["status"] in ("finished", "cancelled"):
                return
            await asyncio.sleep(_POLL_SECONDS)

    # The names that these three were first released under.
    start_with = host
    find_strangers = anyone
    watch = Routes.watch_match

    async def _view(self, method: str, path: str, body: Json | None = None) -> View:
        return cast("View", await self.request(method, path, body))


def _match(match_id: str) -> str:
    return f"/v1/matches/{segment(match_id)}"
