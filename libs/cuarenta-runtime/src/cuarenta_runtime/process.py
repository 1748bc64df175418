"""A service as a process of its own, wired to Kafka and PostgreSQL."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, NoReturn, TypeAlias

from cuarenta_contracts.base import UnavailableError

from .database import Database, MigrationNeededError, NewerDatabaseError
from .garbage import settle_memory
from .host import Host
from .logs import configure_logs
from .service import Blueprint, Wiring
from .setting_names import unknown_settings
from .settings import Settings, SettingsError, load_settings
from .tracing.switch import tracing

log = logging.getLogger(__name__)

Action: TypeAlias = Callable[[], int | None]


def main(blueprint: Blueprint[Any], more: Mapping[str, Action] | None = None) -> NoReturn:
    """A service's command line. Each of `more` is a further subcommand, told by its docstring."""

    def serve() -> None:
        """Run the service (the default)."""
        run(_serve(blueprint))

    def migrate() -> None:
        """Bring its database and the topics to this release, and exit."""
        run(_migrate(blueprint))

    actions: dict[str, Action] = {"serve": serve, "migrate": migrate, **(more or {})}
    parser = argparse.ArgumentParser(f"cuarenta-{blueprint.name}")
    commands = parser.add_subparsers(dest="action")
    for name, action in actions.items():
        commands.add_parser(name, help=action.__doc__)
    try:
        sys.exit(actions[parser.parse_args().action or "serve"]())
    except SettingsError as error:
        parser.exit(2, f"{parser.prog}: bad settings\n{error}\n")
    except UnavailableError as error:
        parser.exit(1, f"{parser.prog}: out of reach: {error}\n")
    except (NewerDatabaseError, MigrationNeededError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


def run(work: Coroutine[Any, Any, None]) -> None:
    """Run on the quickest event loop that this system has."""
    try:
        if sys.platform == "win32":
            asyncio.run(work)
        else:
            import uvloop

            uvloop.run(work)
    except* (SettingsError, UnavailableError) as errors:
        raise errors.exceptions[0] from None


def stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop


def open_database(blueprint: Blueprint[Any], settings: Settings) -> Database:
    assert settings.database_url
    url = settings.database_url.get_secret_value()
    return Database(
        url, settings.database_connections, primary_only=True, secure_delete=blueprint.secure_delete
    )


def _configure(blueprint: Blueprint[Any], *required: str) -> Settings:
    """Read the settings and set the logs up."""
    # The warnings come first, since a mistyped name may be why a setting is missing.
    configure_logs(blueprint.name, "WARNING")
    for unknown in unknown_settings():
        log.warning(str(unknown))
    stores = ("kafka_servers", "database_url") if blueprint.migrations else ("kafka_servers",)
    settings: Settings = load_settings(blueprint.settings, *stores, *required)
    configure_logs(blueprint.name, settings.log_level)
    return settings


async def _serve(blueprint: Blueprint[Any]) -> None:
    from .http_peers import HttpPeers
    from .internal_server import internal_server
    from .kafka.bus import KafkaBus
    from .links.websocket import WebSocketDialer

    stop, settings = stop_on_signals(), _configure(blueprint, "internal_port", *blueprint.asks)
    database = open_database(blueprint, settings) if blueprint.migrations else None
    bus, peers = KafkaBus(settings), HttpPeers(settings)
    try:
        with tracing() as traced:
            host = Host(bus)
            wiring = Wiring(settings, bus, peers, database, dialer=WebSocketDialer(settings))
            host.add(traced(blueprint), wiring)
            settle_memory()
            async with internal_server(host, settings):
                await host.run(stop, settings.drain_seconds)
    finally:
        await peers.close()


async def _migrate(blueprint: Blueprint[Any]) -> None:
    from .migrations import migrate
    from .topic_migration import migrate_topics

    settings = _configure(blueprint)
    if blueprint.migrations:
        database = open_database(blueprint, settings)
        try:
            await migrate(database, blueprint.name, blueprint.migrations)
        finally:
            await database.close()
    if warning := (await migrate_topics(settings)).warning:
        log.warning(warning)
