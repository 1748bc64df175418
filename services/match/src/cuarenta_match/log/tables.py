"""What match remembers beside the log. Nothing in it is derived from events."""

from sqlalchemy import Column, MetaData, Table, Text

metadata = MetaData()

# So that a command with an Idempotency-Key gets the same refusal when it comes again.
refusals = Table(
    "match_refusals",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("command_id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("message", Text, nullable=False),
)

# A rematch's id is derived, and would be given out again. The feed's readers know it by that id.
deleted_rematches = Table(
    "match_deleted_rematches", metadata, Column("match_id", Text, primary_key=True)
)
