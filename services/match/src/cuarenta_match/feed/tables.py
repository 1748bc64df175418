"""The feed's tables. `order.py` says how they give the log one order."""

from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, Text

from ..log.tables import commits

metadata = MetaData()

# A trigger on the log adds rows for each append: `commits` is a JSON list of [match, seq].
outbox = Table(
    "match_outbox",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("commits", Text, nullable=False),
)

positions = Table(
    "match_feed",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("position", BigInteger, nullable=False, unique=True),
)

# One row: the last position that was given, the last that was published, and who publishes.
progress = Table(
    "match_feed_head",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("numbered", BigInteger, nullable=False),
    Column("published", BigInteger, nullable=False),
    Column("relay", Text, nullable=False),
)

numbered_commits = positions.join(
    commits, (commits.c.match_id == positions.c.match_id) & (commits.c.seq == positions.c.seq)
)
