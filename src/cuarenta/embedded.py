"""The embedded mode: the cluster's four services in one process, on queues and SQLite."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from cuarenta_contracts.announcements import DeadLetter
from cuarenta_contracts.topics import DEAD_LETTERS
from cuarenta_contracts.wire import encode
from cuarenta_gateway.service import BLUEPRINT as GATEWAY
from cuarenta_match.service import BLUEPRINT as MATCH
from cuarenta_rivals.service import BLUEPRINT as RIVALS
from cuarenta_runtime import process
from cuarenta_runtime.bus import Subscription
from cuarenta_runtime.database import Database
from cuarenta_runtime.garbage import settle_memory
from cuarenta_runtime.host import Host
from cuarenta_runtime.links.queues import QueueDialer
from cuarenta_runtime.logs import configure_logs
from cuarenta_runtime.memory_bus import MemoryBus
from cuarenta_runtime.queries import LocalPeers
from cuarenta_runtime.service import Blueprint, Service, Wiring
from cuarenta_runtime.settings import Settings, SettingsError, load_settings, sqlite_url
from cuarenta_runtime.tracing.switch import Wrap, tracing
from cuarenta_season.service import BLUEPRINT as SEASON

from .console import CommandError, say
from .greeting import greet
from .ports import url_of

DEAD_LETTERS_FILE = "dead-letters.jsonl"


def serve(host: str, port: int, data: Path, secret: str) -> None:
    """Run until SIGTERM or Ctrl-C."""
    try:
        shared = load_settings(Settings, secret=secret)
        # A player's terminal gets warnings only, unless they ask for more.
        configure_logs(
            "cuarenta", shared.log_level if "log_level" in shared.model_fields_set else "WARNING"
        )
        with tracing() as traced:
            process.run(_serve(host, port, data, shared, traced))
    except SettingsError as error:
        raise CommandError(f"bad settings\n{error}") from None
    say("Stopped.")


async def _serve(address: str, port: int, data: Path, shared: Settings, traced: Wrap) -> None:
    stop = process.stop_on_signals()
    bus, peers = MemoryBus(), LocalPeers()
    host = Host(bus)
    blueprints: tuple[Blueprint[Any], ...] = (MATCH, RIVALS, GATEWAY, SEASON)
    for blueprint in blueprints:
        given = {"host": address, "port": port} if blueprint is GATEWAY else {}
        settings = load_settings(blueprint.settings, secret=shared.secret, **given)
        file = data / f"{blueprint.name}.db"
        database = None
        if blueprint.migrations:
            database = Database(
                sqlite_url(file), connections=4, secure_delete=blueprint.secure_delete
            )
        dialer = QueueDialer(host.accept_link) if host.accept_link else None
        host.add(traced(blueprint), Wiring(settings, bus, peers, database, dialer=dialer))
        peers.add(host.query_handlers)

    async def keep(letters: list[DeadLetter]) -> None:
        with (data / DEAD_LETTERS_FILE).open("ab") as kept:
            kept.writelines(encode(letter) + b"\n" for letter in letters)

    async def announce(_: asyncio.Event) -> None:
        greet(address, port)
        if shared.internal_port:
            internal = url_of(shared.internal_host, shared.internal_port)
            print(f"Its metrics are at {internal}/metrics", flush=True)

    host.include(Service([Subscription("embedded", DEAD_LETTERS, keep)], serve=announce))
    settle_memory()
    async with AsyncExitStack() as opened:
        if shared.internal_port is not None:
            from cuarenta_runtime.internal_server import internal_server

            await opened.enter_async_context(internal_server(host, shared))
        await host.run(stop)
