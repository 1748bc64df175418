"""A client at a gateway's parts: it follows as a socket does, and asks again when unsure."""

import asyncio
from contextlib import closing, suppress
from itertools import count

from msgspec.json import decode

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_gateway.accounts.sessions import Sessions
from cuarenta_gateway.accounts.tables import accounts
from cuarenta_gateway.api.bodies import NewPlay
from cuarenta_gateway.strangers.waiting_room import Game
from cuarenta_rivals.roster import ROSTER


class Player:
    """One match at a time. `keyed` plays carry an Idempotency-Key, as over HTTP."""

    def __init__(self, world, name, kind="account", keyed=True):
        self.who, self.seat, self.view = Occupant(id=name, kind=kind), None, None
        self.presence, self.warnings = None, []
        self._world, self._ledger, self._keyed = world, world.ledger, keyed
        self._keys, self._session = count(), None

    async def start(self, rival=ROSTER[0].id):
        await self._sign_up()
        key = str(next(self._keys))
        self._sit(
            await self.insist(lambda parts: parts.actions.start(self.who, [rival], False, key))
        )

    async def start_in_pairs(self, others):
        await self._sign_up()
        start = (self.who, others, False, str(next(self._keys)), "quito")
        self._sit(await self.insist(lambda parts: parts.actions.start(*start)))

    async def join(self, host, ruleset="temporada"):
        await self._sign_up()
        id, key = host.seat.match_id, str(next(self._keys))
        self._sit(await self.insist(lambda parts: parts.actions.join(id, self.who, key, ruleset)))

    async def find_strangers(self, seats=2):
        await self._sign_up()
        asking = (
            f"{self.who.id}-{next(self._keys)}",
            self.who,
            Game("quito", seats),
            asyncio.Future,
        )
        self._sit(await self.insist(lambda parts: parts.matchmaker.seat(*asking)))

    async def meet_strangers(self, seats):
        """Search as a client does, until dealt in, and return the view."""
        while True:
            await self.find_strangers(seats)
            while (view := decode((await self.read(self.seat.match_id)).view))[
                "status"
            ] == "waiting":
                await asyncio.sleep(1)
            if view["dealer"] is not None:
                return view

    async def command(self, tournament, action):
        await self._sign_up()
        command = t.TournamentCommand(
            f"{self.who.id}-{next(self._keys)}", tournament, self.who.id, action
        )
        return decode((await self.insist(lambda parts: parts.tournaments.command(command))).encoded)

    async def look_at(self, tournament):
        return decode((await self.insist(lambda parts: parts.tournaments.read(tournament))).encoded)

    async def take_part(self, tournament):
        """Lose or win each of its matches in a play or two, and return it once it has finished."""
        while True:
            found = await self.look_at(tournament)
            for table in found["tables"]:
                if self.who.id in table["players"] and not self._has_sat_at(table):
                    await self._sit_at(table["match"])
                    await self.play(self._world.dice.randrange(2))
                    await self.leave()
            if found["status"] == "finished":
                return found
            await asyncio.sleep(1)

    async def seat_rival(self, rival):
        giving = (self.seat.match_id, self.who, rival, None, str(next(self._keys)))
        await self.insist(lambda parts: parts.actions.seat_rival(*giving))

    async def play(self, turns):
        """Make so many plays, and return when it is this seat's turn again or the match is over."""
        self._session = self._session or await self._sign_in()
        until = len(self.seat.plays) + turns
        await self.insist(lambda parts: self._follow(parts, until))

    async def leave(self):
        id, key, self.seat.left = self.seat.match_id, str(next(self._keys)), True
        try:
            view = await self.insist(lambda parts: parts.actions.abandon(id, self.who, key))
            self._ledger.shown(self.seat, decode(view))
        except RefusedError as refusal:
            assert refusal.code == "match_over"
        await self.play(0)

    async def read(self, match_id):
        update, _ = await self.insist(lambda parts: parts.arrivals.read(match_id, self.who))
        return update

    async def insist(self, work):
        while True:
            with suppress(UnavailableError):
                return await self.attempt(work)
            await asyncio.sleep(self._world.dice.uniform(0, 1))

    async def attempt(self, work):
        """A client gets the same 503 for both kinds of `unavailable`."""
        try:
            return await self._world.call("gateway", lambda process: work(process.parts))
        except RefusedError as refusal:
            if refusal.code == "unavailable":
                raise UnavailableError(refusal.message) from None
            raise

    def _sit(self, view):
        self.seat = self._ledger.seated(self.who.id, decode(view))

    def _has_sat_at(self, table):
        return (table["match"], table["players"].index(self.who.id)) in self._ledger.seats

    async def _sit_at(self, match_id):
        self._sit((await self.read(match_id)).view)

    async def _sign_up(self):
        if self.who.kind == "account":
            database, id = self._world.databases["gateway"], self.who.id
            async with database.write() as connection:
                row = {"id": id, "username": id, "username_key": id, "password_hash": ""}
                await connection.execute(database.overwrite(accounts), row | {"created_at": 0})

    async def _sign_in(self):
        world = self._world
        await asyncio.sleep(world.dice.uniform(0, 0.01))
        database = world.databases["gateway"]
        sessions = Sessions(database, world.settings["gateway"], world.clock)
        async with database.write() as connection:
            grant = await sessions.grant(connection, self.who.id, self.who.kind == "guest")
        return await sessions.authenticate(grant.token)

    async def _follow(self, parts, until):
        seat = self.seat
        with (
            closing(_Socket(self._ledger, self)) as socket,
            parts.followers.following(seat.match_id, self._session, socket) as follower,
        ):
            await follower.begin(seat.events[-1]["seq"] if seat.events else 0, True, True)
            while True:
                if (view := await socket.views.get()) is None:
                    raise UnavailableError("the socket was closed")
                self.view = view
                enough = len(seat.plays) >= until and self._seq_of(view) not in seat.plays
                if view["status"] in ("finished", "abandoned") or (view["legal"] and enough):
                    return
                if view["legal"]:
                    await self._make_play(parts, view)

    def _seq_of(self, view):
        """The first `seq` with the view's position, so that a pause brings no second play."""
        pauses = {each["seq"] for each in self.seat.events if each["type"].startswith("clock_")}
        return next(seq for seq in range(view["seq"], 0, -1) if seq not in pauses)

    async def _make_play(self, parts, view):
        seat, seq, dice = self.seat, self._seq_of(view), self._world.dice
        if seq not in seat.plays:
            await asyncio.sleep(dice.uniform(0, 0.5))
            self._ledger.sent(seat, seq, dice.choice(view["legal"]))
        play = NewPlay(card=seat.plays[seq]["card"], take=seat.plays[seq]["take"], seq=seq)
        key = f"play {seq}" if self._keyed else ""
        try:
            after = await parts.actions.play(seat.match_id, self.who, play, key)
        except RefusedError as refusal:
            if refusal.code == "unavailable":
                raise
            # Without a key, an attempt whose answer was lost makes the next one stale.
            if self._keyed or refusal.code not in ("stale_seq", "match_over"):
                self._ledger.report("once", f"a good play was refused: {refusal.code}")
        else:
            self._ledger.shown(seat, decode(after))
            seat.acknowledged.add(seq)


class _Socket:
    def __init__(self, ledger, player):
        self.views, self._ledger = asyncio.Queue(), ledger
        self._player, self._seat = player, player.seat

    def show(self, events, view, _):
        if self._seat:
            self._ledger.shown(self._seat, view := decode(view), list(map(decode, events)))
            self.views.put_nowait(view)

    def show_presence(self, connected):
        self._player.presence = connected

    def warn(self, trouble):
        self._player.warnings.append(trouble.code)

    def dismiss(self, cause):
        if isinstance(cause, RefusedError):
            self._ledger.report("clean", f"a socket was dismissed: {cause}")
        else:
            self.views.put_nowait(None)

    def close(self):
        self._seat = None
