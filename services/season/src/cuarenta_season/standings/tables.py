"""The standings' tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
)

metadata = MetaData()

# A season keeps its dates whatever the settings become, so a rebuild leaves this table alone.
seasons = Table(
    "seasons",
    metadata,
    Column("id", Text, primary_key=True),
    Column("starts_at", Double, nullable=False),
    Column("ends_at", Double, nullable=False),
)

# Whether each result was within the daily limit. A rebuild leaves it alone, and so repeats it.
verdicts = Table(
    "season_verdicts",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("counted", Boolean, nullable=False),
)

# The gateway's banned accounts, as far as the standings have followed them.
banned = Table("season_banned", metadata, Column("player", Text, primary_key=True))

# Every result within the daily limit. One that is `set_aside` earns nothing.
results = Table(
    "season_results",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("season", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("set_aside", Text),
    Column("checked_at", Double, nullable=False),  # When the match ended.
    Column("rival", Text),  # Null in an old result, until `old_results` has named it.
)

standings = Table(
    "season_standings",
    metadata,
    Column("season", Text),
    Column("player", Text),
    Column("place", BigInteger, nullable=False),
    Column("points", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("abandoned", Integer, nullable=False),
    Column("strongest_beaten", Text),
    PrimaryKeyConstraint("player", "season"),
)

# How many players stand at each place, so that a rank is a short sum: see `places`.
headcounts = Table(
    "season_headcounts",
    metadata,
    Column("season", Text, primary_key=True),
    Column("grain", Integer, primary_key=True),
    Column("place", BigInteger, primary_key=True),
    Column("players", Integer, nullable=False),
)
