"""The players: accounts and guests, against rivals and friends, over sockets and over HTTP."""

import asyncio
import random
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from types import SimpleNamespace
from typing import Final

import aiohttp

from cuarenta_client import ApiError, Client, Json, UnreachableError, View

from .ledger import Ledger, Seat

_PATIENCE_SECONDS: Final = 300
_LEAVES_AT_A_TURN: Final = 0.02
_PAUSES: Final = ("clock_paused", "clock_resumed")
_CHEAP_RIVALS: Final = 6
_ENTRANTS: Final = 4  # Three begin, so that there is a bye, and the last may enter late.
# Of each hundred players, one who has a rival and two friends play quickly, so that whenever a
# fault comes it finds plays of both kinds in flight.
_IN_A_HURRY: Final = (0, 4, 5)


class Crowd:
    """Keeps `tables` matches and `tournaments` under way, at a play about every `pace` s."""

    def __init__(
        self, urls: Sequence[str], tables: int, seed: int, pace: float, tournaments: int = 0
    ) -> None:
        self.ledger, self.retries = Ledger(), Counter[str]()
        self.urls, self.seed, self.pace = urls, seed, pace
        self.closing, self.slowest_503, self.slowest_long_poll = False, 0.0, 0.0
        self._tables, self._tournaments = tables, tournaments

    @asynccontextmanager
    async def playing(self, patience: float) -> AsyncIterator[None]:
        """Enters with all tables taken. On leaving, the matches are played out at full speed."""
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(
            connector=connector, trace_configs=[self.timer()]
        ) as session:
            tables = []
            try:
                for number in range(self._tables):
                    players = await self._arrive(number, session)
                    tables.append(asyncio.create_task(self._keep_table(*players)))
                in_a_hurry = count(100 * self._tables, 100)  # So that faults meet many rounds.
                for _ in range(self._tournaments):
                    entrants = [
                        Player(self, next(in_a_hurry), session, guest=False)
                        for _ in range(_ENTRANTS)
                    ]
                    for player in entrants:
                        await player.arrive()
                    tables.append(asyncio.create_task(self._keep_tournament(*entrants)))
                yield
                self.closing = True
                ended, going = await asyncio.wait(tables, timeout=patience)
                for table in ended:
                    table.result()
                if going:
                    self.ledger.report(
                        "goes on", f"{len(going)} matches or tournaments never ended"
                    )
            finally:
                for table in tables:
                    table.cancel()
                await asyncio.gather(*tables, return_exceptions=True)

    def timer(self) -> aiohttp.TraceConfig:
        """Notes the slowest 503 and the slowest long poll of a session."""

        async def sent(_: object, request: SimpleNamespace, __: object) -> None:
            request.sent_at = self.ledger.clock()

        async def ended(
            _: object,
            request: SimpleNamespace,
            end: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams,
        ) -> None:
            if not hasattr(request, "sent_at"):  # It found no gateway to connect to.
                return
            seconds = self.ledger.clock() - request.sent_at
            # A long poll is held on purpose, and its 503 may report trouble that began meanwhile.
            if "wait" in end.url.query:
                self.slowest_long_poll = max(self.slowest_long_poll, seconds)
            elif isinstance(end, aiohttp.TraceRequestEndParams) and end.response.status == 503:
                self.slowest_503 = max(self.slowest_503, seconds)

        timer = aiohttp.TraceConfig()
        timer.on_request_headers_sent.append(sent)
        timer.on_request_end.append(ended)
        timer.on_request_exception.append(ended)
        return timer

    async def _arrive(self, table: int, session: aiohttp.ClientSession) -> list["Player"]:
        """Of ten tables, one has a guest and one two friends. Every third player uses HTTP."""
        players = [Player(self, table * 2, session, guest=table % 10 == 1)]
        if table % 10 == 2:
            players.append(Player(self, table * 2 + 1, session, guest=table % 20 == 2))
        for player in players:
            await player.arrive()
        return players

    async def _keep_table(self, host: "Player", friend: "Player | None" = None) -> None:
        with self._reporting_for(host):
            rivals = (await host.client.rivals())[:_CHEAP_RIVALS]
            while not self.closing:
                cut = host.dice.random() < 0.2
                if friend:
                    view = await host.timed(host.client.invite(cut=cut))
                    joined = await friend.timed(friend.client.join(view["invite"] or ""))
                    await asyncio.gather(host.play(view), friend.play(joined))
                else:
                    rival = host.dice.choice(rivals)["id"]
                    await host.play(await host.client.start(rival, cut=cut))

    async def _keep_tournament(self, organiser: "Player", *others: "Player") -> None:
        client, dice, (*entrants, latecomer) = (
            organiser.client,
            organiser.dice,
            (organiser, *others),
        )
        with self._reporting_for(organiser):
            while not self.closing:
                terms: Json = {"name": "Copa", "format": dice.choice(["knockout", "swiss"])}
                terms |= {"rounds": 3} if terms["format"] == "swiss" else {}
                terms["manual"] = dice.random() < 0.7
                id = (made := await client.request("POST", "/v1/tournaments", terms))["id"]
                await asyncio.gather(*(player.client.enter(id) for player in entrants))
                await client.request("POST", f"/v1/tournaments/{id}/start")
                parts = [player.take_part(id) for player in entrants]
                if made.get("manual"):  # The upgrade's test begins on a release that has none.
                    parts.append(self._organise(id, organiser, latecomer))
                await asyncio.gather(*parts)
                self.ledger.tournaments.append(dict(await client.tournament(id)))

    async def _organise(self, id: str, organiser: "Player", latecomer: "Player") -> None:
        """Pause the first round. In a Swiss, also take a late entry and reverse a result."""
        client, path = organiser.client, f"/v1/tournaments/{id}"

        async def begin_each_round() -> None:
            while (found := await client.tournament(id))["status"] == "running":
                if found["waiting"] and found["format"] == "swiss":
                    table = found["tables"][-1]
                    self.ledger.corrections[table["match"]] = winner = 0 if table["winner"] else 1
                    ruling = {"match": table["match"], "winner": winner, "correct": True}
                    await client.request("POST", f"{path}/settlements", ruling)
                if found["waiting"]:
                    await client.request("POST", f"{path}/rounds")
                await asyncio.sleep(0.5)

        for act in ("pause", "resume"):
            await asyncio.sleep(organiser.dice.uniform(0, 2))
            found = await client.request("POST", f"{path}/{act}")
        if found["takes_entries"]:
            await latecomer.client.enter(id)
            await asyncio.gather(begin_each_round(), latecomer.take_part(id))
        else:
            await begin_each_round()

    @contextmanager
    def _reporting_for(self, host: "Player") -> Iterator[None]:
        try:
            yield
        except UnreachableError as error:
            self.ledger.report("goes on", f"{host.name} gave up: {error}")
        except ApiError as error:
            self.ledger.report("clean", f"{host.name}'s table was refused: {error}")


class Player:
    """Its client takes `unavailable` and 503 as a cue to ask again, whether it asked or not."""

    def __init__(
        self, crowd: Crowd, number: int, session: aiohttp.ClientSession, guest: bool
    ) -> None:
        self.name = f"caos {secrets.token_hex(3)} {number}"
        self.dice = random.Random(f"{crowd.seed}:{number}")
        self.client = Client(
            *self.dice.sample(crowd.urls, len(crowd.urls)),
            patience=_PATIENCE_SECONDS,
            session=session,
            on_retry=lambda cause: crowd.retries.update([cause]),
        )
        self._crowd, self._ledger, self._guest = crowd, crowd.ledger, guest
        self._over_http = number % 3 == 0
        self._pace = crowd.pace / 20 if number % 100 in _IN_A_HURRY else crowd.pace

    async def arrive(self) -> None:
        await (self.client.guest() if self._guest else self.client.sign_up(self.name, self.name))

    async def timed(self, request: Awaitable[View]) -> View:
        """Without this, a stall while a match starts or ends would show in no wait."""
        began = self._ledger.clock()
        self._ledger.waited(view := await request, began)
        return view

    async def play(self, view: View) -> None:
        seat = self._ledger.seated(self.name, view)
        if view["seat"] in view["to_cut"]:
            self._ledger.shown(seat, await self.timed(self.client.cut(view["id"], self.name)))
        await (self._play_over_http(seat) if self._over_http else self._play_on_socket(seat))

    async def take_part(self, tournament: str) -> None:
        async for view in self.client.tournament_matches(tournament):
            await self.play(view)

    async def _play_on_socket(self, seat: Seat) -> None:
        async with self.client.table(seat.match_id) as table:
            async for events, view in table:
                self._ledger.shown(seat, view, events)
                # A pause shows the same turn again. The play sent before it may have been taken,
                # and to leave now would be to leave on the other's turn.
                is_same_turn = all(event["type"] in _PAUSES for event in events)
                if view["legal"] and (is_same_turn or await self._stays(seat)):
                    self._ledger.sent(seat, view["seq"], play := self.dice.choice(view["legal"]))
                    await table.play(play)

    async def _play_over_http(self, seat: Seat) -> None:
        while not seat.over:
            view = await self.client.view(seat.match_id, wait=True)
            self._ledger.shown(seat, view)
            if view["legal"] and await self._stays(seat):
                self._ledger.sent(seat, view["seq"], play := self.dice.choice(view["legal"]))
                # A friend leaves only on their own turn, so nothing but a fault can refuse this.
                self._ledger.shown(seat, await self.client.play(view, play))
                seat.acknowledged.add(view["seq"])

    async def _stays(self, seat: Seat) -> bool:
        """Think, and now and then leave the table instead of playing."""
        if not self._crowd.closing:
            # Counted from the last play, so that thinking doesn't pass for a slow recovery.
            waited = self._ledger.clock() - seat.last_sent[1] if seat.last_sent else 0
            await asyncio.sleep(self._pace * self.dice.uniform(0.75, 1.25) - waited)
        if self.dice.random() >= _LEAVES_AT_A_TURN:
            return True
        seat.left = True
        self._ledger.shown(seat, await self.timed(self.client.abandon(seat.match_id)))
        return False
