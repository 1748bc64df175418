"""The gateway's tables."""

from sqlalchemy import Boolean, Column, Double, MetaData, Table, Text

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("username", Text, nullable=False),
    Column("username_key", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("recovery_hash", Text),
    Column("banned_at", Double),
    Column("ban_changed_at", Double),  # When it was last banned, or had its ban lifted.
    Column("ban_reason", Text),
    Column("bot_since", Double),
    Column("challenges_off_since", Double),
    # The name's `Looks`.
    Column("folded", Text),
    Column("skeleton", Text),
    Column("lower_skeleton", Text),
    Column("upper_skeleton", Text),
)

# `id` is the token's hash. A guest is a session and nothing else.
sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("expires_at", Double, nullable=False),
)

# An outbox: a row stays, and is announced again, until season says that it has forgotten.
deletions = Table("account_deletions", metadata, Column("player", Text, primary_key=True))

# Every deleted account's opaque id, for good, so that a deletion is never taken for a loss.
deleted = Table("deleted_accounts", metadata, Column("player", Text, primary_key=True))

# An account's last change, if its request had an Idempotency-Key.
receipts = Table(
    "account_receipts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("body_hash", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)
