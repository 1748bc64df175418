"""The ratings' tables. `seats` is 2 for one against one, and 4 for pairs."""

from sqlalchemy import Boolean, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

ratings = Table(
    "ratings",
    metadata,
    Column("player", Text, primary_key=True),
    Column("seats", Integer, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("played", Integer, nullable=False),
)

# A row for each of a player's rated matches, which `number` counts from 1.
history = Table(
    "rating_history",
    metadata,
    Column("player", Text, primary_key=True),
    Column("seats", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
)

# A row for each two opponents in a rated match. `opponents` has both ids, in order.
meetings = Table(
    "rating_meetings",
    metadata,
    Column("opponents", Text, primary_key=True),
    Column("seats", Integer, primary_key=True),
    Column("at", Double, primary_key=True),
    Column("match_id", Text, primary_key=True),
)
