"""The match service's tables. `commits` is the truth; all but `refusals` derive from it."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

commits = Table(
    "match_commits",
    metadata,
    # The key is the guard: of two replicas that append at one seq, the database takes one.
    Column("match_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("command_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("events", Text, nullable=False),
)

refusals = Table(
    "match_refusals",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("command_id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("message", Text, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("invite", Text, unique=True),
    Column("rival", Text),
    Column("status", Text, nullable=False),
    Column("kept", Boolean, nullable=False),
    Column("has_result", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("scores", Text),
    Column("winner", Integer),
    Column("abandoned", Integer),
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
)

# One narrow row for each match that waits for something. It changes with every play, so only its
# key is indexed, and it goes when the match is settled, so the sweep's scan stays short.
waits = Table(
    "match_waits",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("awaiting", Text, nullable=False),
    Column("due_at", Double, nullable=False),
)
