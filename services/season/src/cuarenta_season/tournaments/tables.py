"""The tournaments' tables."""

from sqlalchemy import Boolean, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

# The tournaments' own log. Unlike the rest of season's data, the feed can't make it again.
events = Table(
    "tournament_events",
    metadata,
    # The key is the guard: of two replicas that append at one seq, the database takes one.
    Column("tournament", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("command_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("event", Text, nullable=False),
)

# These two are written with each append. Only `name` is not derived from the log.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("status", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("organiser", Text, nullable=False),
    Column("seq", Integer, nullable=False),
)

# A player `is_needed` if the tournament would have to react to the end of their account.
players = Table(
    "tournament_players",
    metadata,
    Column("player", Text, primary_key=True),
    Column("tournament", Text, primary_key=True),
    Column("is_needed", Boolean, nullable=False),
)

# The projection of the feed. `winner` is a side, and is null while the match is live.
matches = Table(
    "tournament_matches",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("winner", Integer),
    Column("decided_by", Text),
)
