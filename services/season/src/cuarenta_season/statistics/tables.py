"""The statistics' tables. Every number in them is a count."""

from sqlalchemy import Column, Integer, MetaData, Table, Text

metadata = MetaData()

FRIENDS = ""
"""What `rival` holds for the matches against people, and for all at a table of four."""

tallies = Table(
    "player_tallies",
    metadata,
    Column("player", Text, primary_key=True),
    Column("rival", Text, primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("abandoned", Integer, nullable=False),
    Column("zapateros", Integer, nullable=False),
)

awards = Table(
    "player_awards",
    metadata,
    Column("player", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("granted", Integer, nullable=False),
)
