"""The tournaments' tables. They are written in the transaction that appends the events."""

from sqlalchemy import Boolean, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

# A name is a user's text and may have to be erased, so it is kept here and in no event.
names = Table(
    "match_tournament_names",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

# The other two are derived from the log, and `rebuild.py` makes them again.
tournaments = Table(
    "match_tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("status", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("organiser", Text, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("listed", Boolean, nullable=False),
)
IS_UNFINISHED = tournaments.c.status.in_(["open", "running"])

# A player `is_needed` if the tournament would have to react to the end of their account.
players = Table(
    "match_tournament_players",
    metadata,
    Column("player", Text, primary_key=True),
    Column("tournament", Text, primary_key=True),
    Column("is_needed", Boolean, nullable=False),
)

named_tournaments = tournaments.outerjoin(names, names.c.id == tournaments.c.id)
