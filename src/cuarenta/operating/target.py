"""The deployment that a command works on: a data folder's, or the one that CUARENTA_* describe."""

import asyncio
import logging
import os
from argparse import Namespace
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

from cuarenta_runtime.database import Database
from cuarenta_runtime.logs import configure_logs
from cuarenta_runtime.postgres_url import parse_url
from cuarenta_runtime.settings import Settings, load_settings

from ..console import CommandError, say
from ..data.condition import condition_of
from ..data.damage import damage_of, refusal
from ..data.start import migrate_for_reading
from ..data.stores import STORES, Stores
from ..failures import explained
from ..folder import (
    STAND_IN_SECRET,
    DataFolder,
    Layout,
    Mode,
    database_setting,
    default_data,
    given,
    given_settings,
)
from ..ports import LOOPBACK, free_port

S = TypeVar("S", bound=Settings)
T = TypeVar("T")

_DESCRIBING = ("CUARENTA_KAFKA_SERVERS", database_setting("match"))


class Target:
    """`layout` is None unless the folder last ran in `mode`. A restore's folder `may_be_new`."""

    def __init__(self, data: Path | None, mode: Mode | None, may_be_new: bool = False) -> None:
        self.folder: DataFolder | None = None
        self.layout: Layout | None = None
        self.mode: Mode = "cluster"
        if data is None and mode is None and any(map(given, _DESCRIBING)):
            return
        self.folder = folder = DataFolder(data or default_data())
        last, held = folder.layout(), folder.modes()
        if not (last or held or may_be_new):
            raise CommandError(
                f"no platform has run in {folder.path}. Name its folder with --data (`make"
                f" run` uses data/embedded), or set {' and '.join(_DESCRIBING)}."
            )
        self.mode = mode or (last.mode if last else held[0] if held else "embedded")
        self.layout = last if last and last.mode == self.mode else None
        if not (self.layout or self.mode in held or may_be_new):
            raise CommandError(f"{folder.path} holds no data of {self.mode} mode.")
        for other in held:
            if other != self.mode and mode is None:
                say(
                    f"{folder.path} holds data of both modes, and this is {self.mode} mode's."
                    f" For the other, add --mode {other}."
                )
        # The settings that the platform was started with, in place of this shell's.
        settings = last.settings if last else {}
        if may_be_new or not self.layout:
            settings = settings | given_settings()
        for name in given_settings():
            del os.environ[name]
        os.environ.update(settings)

    @property
    def embedded(self) -> bool:
        return self.mode == "embedded"

    @property
    def stopped(self) -> bool:
        """Only a data folder can tell."""
        return self.folder is not None and not (self.layout and self.folder.in_use())

    def other_release_runs(self) -> CommandError:
        assert self.folder
        return CommandError(
            f"another release is running from {self.folder.path}, and migrating its data would"
            " break it. Stop that `cuarenta up`, and run this again."
        )

    def use_secret(self) -> None:
        """For a command that speaks as the services do."""
        if self.folder and not given("CUARENTA_SECRET"):
            if (secret := self.folder.stored_secret()) is None:
                raise CommandError(f"{self.folder.path / 'secret'} is missing or empty.")
            os.environ["CUARENTA_SECRET"] = secret

    def settings(self, kind: type[S], *required: str) -> S:
        """For work on the stores, which needs no secret."""
        return load_settings(kind, *required, secret=STAND_IN_SECRET)

    def stores(self, *services: str) -> Stores:
        """Those of `services`, or else all."""
        if self.folder and self.embedded:
            return Stores.embedded_in(self.folder)
        if self.folder and self.stopped and not (self.layout and given("CUARENTA_POSTGRES_URL")):
            raise CommandError(
                f"the cluster in {self.folder.path} is stopped, and its PostgreSQL with it. Start"
                f" it: cuarenta up --cluster --data {self.folder.path}"
            )
        return Stores({each: _url_of(each) for each in services or STORES}, self.folder, "cluster")

    @contextmanager
    def served(self, alone: bool = False, may_be_new: bool = False) -> Iterator[Stores]:
        """All three databases, with a stopped cluster's server started for them.

        `alone` insists that no platform runs from the folder meanwhile.
        """
        if not self.folder or not (alone or (self.stopped and not self.embedded)):
            yield self.stores()
            return
        with self.folder.claimed():
            if self.embedded:
                yield self.stores()
                return
            from ..cluster.databases import served_databases
            from ..cluster.parts import stop_leftovers

            stop_leftovers(self.folder.path)
            ports = self.layout.ports if self.layout else {}
            if given("CUARENTA_KAFKA_SERVERS") == f"{LOOPBACK}:{ports.get('kafka-0')}":
                del os.environ["CUARENTA_KAFKA_SERVERS"]  # It is the folder's own, and is stopped.
            port = free_port(preferred=ports.get("postgres-0"))
            with served_databases(self.folder, port, may_be_new) as (stores, _):
                yield stores

    @asynccontextmanager
    async def database(self, service: str, as_found: bool = False) -> AsyncIterator[Database]:
        """An embedded folder may not have been started since an upgrade, so it is migrated."""
        stores = self.stores(service)
        async with stores.opened() as databases:
            if self.embedded:
                # Migrating an emptied file would make it look like a sound one.
                found = await condition_of(stores, databases, service)
                if damage := damage_of(stores, service, found):
                    raise refusal(stores, [damage])
                if not (as_found or found.is_current):
                    if not self.stopped:
                        raise self.other_release_runs()
                    await migrate_for_reading(stores, databases, service)
            yield databases[service]


def _url_of(service: str) -> str:
    setting = database_setting(service)
    if not (url := given(setting)).startswith(("postgresql://", "postgres://")):
        raise CommandError(f"{setting}: expected postgresql://user:password@host/database")
    try:
        parse_url(url)
    except ValueError as error:
        raise CommandError(f"{setting}: {error}") from None
    return url


@contextmanager
def targeted(args: Namespace, may_be_new: bool = False) -> Iterator[Target]:
    configure_logs("cuarenta", "ERROR")
    with explained():
        yield Target(args.data, args.mode, may_be_new)


def operate(work: Callable[[Target], Awaitable[T]], args: Namespace) -> T:
    async def run() -> T:
        return await work(target)

    with targeted(args) as target:
        return asyncio.run(run())


def perform(operation: Callable[[Target], Awaitable[T]], args: Namespace) -> T:
    """As `operate`, for one of `operations`: each change is logged on standard error."""
    log_changes()
    return operate(operation, args)


def log_changes() -> None:
    for name in ("cuarenta.operating.operations", "cuarenta_gateway.accounts.moderation"):
        logging.getLogger(name).setLevel(logging.INFO)
