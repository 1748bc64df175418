"""What is kept of the daily puzzle."""

from sqlalchemy import Boolean, Column, Double, MetaData, Table, Text

metadata = MetaData()

# An account's first answer to each puzzle. `take` is its cards, with spaces between them.
puzzle_answers = Table(
    "puzzle_answers",
    metadata,
    Column("player", Text, primary_key=True),
    Column("puzzle", Text, primary_key=True),
    Column("card", Text, nullable=False),
    Column("take", Text, nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("answered_at", Double, nullable=False),
)
