"""The tables that match derives from its log. `rebuild.py` makes them again."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("invite", Text, unique=True),
    Column("rival", Text),
    Column("status", Text, nullable=False),
    Column("kept", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("scores", Text),
    Column("winner", Integer),
    Column("abandoned", Integer),
    Column("absent", Text),
)

seats = Table(
    "match_seats",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Text, nullable=False),
    Column("opponent", Text),
    Column("started_us", BigInteger, nullable=False),
    Column("live", Boolean, nullable=False),
    Column("outcome", Text),
    Column("season_points", Integer),
    # The match's outcome for this player. `outcome`, above, is only the season's word for it.
    Column("cause", Text),
    Column("winning_side", Integer),
    Column("result", Text),
)

# One narrow row for each match that waits for something. It changes with every play, so only its
# key is indexed, and it goes when the match is settled, so the sweep's scan stays short.
timers = Table(
    "match_waits",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("awaiting", Text, nullable=False),
    Column("due_at", Double, nullable=False),
)

# `revealed` is a JSON object: the fields that a match's last public event has beside its own.
endings = Table(
    "match_endings",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("revealed", Text, nullable=False),
)

KEYS = (matches.c.id, seats.c.match_id, timers.c.match_id, endings.c.match_id)
"""In each table of matches, the column that holds the match's id."""
