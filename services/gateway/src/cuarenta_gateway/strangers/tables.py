"""The matchmaking's tables. They only say who should sit where: match says who does."""

from sqlalchemy import Boolean, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

# One for each request. It is kept for a while afterwards, for the request's Idempotency-Key.
tickets = Table(
    "stranger_tickets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("asked_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("is_waiting", Boolean, nullable=False),  # Until its match begins or its player leaves.
    # These are null until it is paired. Those paired together share the command that seats them.
    Column("match_id", Text),
    Column("command_id", Text),
    Column("place", Integer),
)

# The open sockets of those who wait at a table, on every gateway.
sockets = Table(
    "stranger_sockets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("match_id", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("seen_at", Double, nullable=False),
)
