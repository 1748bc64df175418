"""Where a deployment's three databases are, and what to call them."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Self, TypeAlias
from urllib.parse import urlsplit

from cuarenta_gateway.storage import STORE as GATEWAY
from cuarenta_match.storage import STORE as MATCH
from cuarenta_runtime.database import Database
from cuarenta_runtime.settings import sqlite_url
from cuarenta_season.storage import STORE as SEASON

from ..folder import DataFolder, Mode

STORES: Final = {store.service: store for store in (MATCH, SEASON, GATEWAY)}

Databases: TypeAlias = Mapping[str, Database]


@dataclass(frozen=True)
class Stores:
    """`urls` are by service. A deployment that settings describe has no `folder`."""

    urls: Mapping[str, str]
    folder: DataFolder | None
    mode: Mode

    @classmethod
    def embedded_in(cls, folder: DataFolder) -> Self:
        urls = {service: sqlite_url(folder.database_file(service)) for service in STORES}
        return cls(urls, folder, "embedded")

    def file(self, service: str) -> Path | None:
        if self.folder and self.mode == "embedded":
            return self.folder.database_file(service)
        return None

    def name(self, service: str) -> str:
        if file := self.file(service):
            return str(file)
        url = urlsplit(self.urls[service])
        return f"the PostgreSQL database {url.path[1:]} at {url.netloc.rpartition('@')[2]}"

    def command(self, words: str) -> str:
        """A `cuarenta` command on these stores, to be pasted."""
        return self.folder.command(words, self.mode) if self.folder else f"`cuarenta {words}`"

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Databases]:
        """Nothing connects, and no file is made, before a database's first use."""
        databases = {
            service: Database(url, connections=2, secure_delete=service == GATEWAY.service)
            for service, url in self.urls.items()
        }
        async with AsyncExitStack() as opened:
            for database in databases.values():
                opened.push_async_callback(database.close)
            yield databases
