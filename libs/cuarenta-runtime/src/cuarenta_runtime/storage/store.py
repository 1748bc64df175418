"""Which tables a service has. Its migrations say so, and so no list can leave a new one out."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, MetaData, NullPool, Table, create_engine, exists, inspect, select

from ..migrations import migrate_within, revisions, version_table


@dataclass(frozen=True)
class Store:
    """`housekeeping` names the tables that have rows even where nobody has ever played."""

    service: str
    migrations: Path
    housekeeping: tuple[str, ...] = ()


class Schema:
    """A store's tables in one database, as they are found.

    `revision` is None before the first migration. `missing` are the tables that it should have.
    """

    def __init__(self, connection: Connection, store: Store) -> None:
        self._store = store
        self.revision, self.known = revisions(connection, store.service, store.migrations)
        expected = _table_names(
            store, self.revision if self.revision in self.known else self.known[0]
        )
        present = set(inspect(connection).get_table_names())
        self.names = [name for name in expected if name in present]
        self.missing = [name for name in expected if name not in present]

    @property
    def is_newer(self) -> bool:
        return self.revision is not None and self.revision not in self.known

    def tables(self, connection: Connection) -> list[Table]:
        """Each comes after those that it refers to."""
        found = MetaData()
        found.reflect(connection, only=self.names)
        return [found.tables[name] for name in self.names]

    def has_data(self, connection: Connection) -> bool:
        return any(
            connection.scalar(select(exists().select_from(Table(name, MetaData()))))
            for name in self.names
            if name not in self._store.housekeeping
        )


@cache
def _table_names(store: Store, revision: str) -> list[str]:
    """Those that the migrations make in an empty database, and so none of a rebuild's copies."""
    with create_engine("sqlite://", poolclass=NullPool).begin() as scratch:
        migrate_within(scratch, store.service, store.migrations, revision)
        in_order = inspect(scratch).get_sorted_table_and_fkc_names()
    return [name for name, _ in in_order if name and name != version_table(store.service)]
