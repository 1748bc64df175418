"""The log's tables. Their names begin with that of the service whose database holds them."""

from sqlalchemy import BigInteger, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()

# The log itself. A row holds the events of one command, and `seq` numbers the first of them.
commits = Table(
    "match_commits",
    metadata,
    # The key is the guard: of two writers that append at one seq, the database takes one.
    Column("stream_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("command_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("events", Text, nullable=False),
)

# The other tables give the log one order, as `feed/order.py` explains.

# A trigger on the log adds rows for each append: `commits` is a JSON list of [stream, seq].
outbox = Table(
    "match_outbox",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("commits", Text, nullable=False),
)

positions = Table(
    "match_feed",
    metadata,
    Column("stream_id", Text, primary_key=True),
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

# An era lasts from its `first` position to the next era's. `feed/eras.py` says what it is for.
eras = Table(
    "match_feed_eras",
    metadata,
    Column("first", BigInteger, primary_key=True),
    Column("era", BigInteger, nullable=False),
)

numbered_commits = positions.join(
    commits, (commits.c.stream_id == positions.c.stream_id) & (commits.c.seq == positions.c.seq)
)
