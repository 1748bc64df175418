"""The mark on a database that `cuarenta restore` has begun to fill, and has not finished.

A restore that is killed leaves a database that looks new, or one whose live matches it has yet to
void. So it commits this mark before anything else, and removes it last. No service starts on a
marked database. The mark is a table, because on Kubernetes the databases are all that the restore
and the services share.
"""

from typing import Final

from sqlalchemy import Column, Connection, Integer, MetaData, Table, inspect

from .migrations import make_room_for_tables

_MARK: Final = Table("unfinished_restore", MetaData(), Column("unused", Integer))


def is_marked(connection: Connection) -> bool:
    return inspect(connection).has_table(_MARK.name)


def mark(connection: Connection) -> None:
    make_room_for_tables(connection)
    _MARK.create(connection, checkfirst=True)


def unmark(connection: Connection) -> None:
    _MARK.drop(connection, checkfirst=True)
