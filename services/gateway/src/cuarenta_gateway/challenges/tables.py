"""The challenges that were lately sent and not taken. Match's log says who may sit down."""

from sqlalchemy import Boolean, Column, Double, MetaData, Table, Text

metadata = MetaData()

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("match_id", Text, nullable=False),
    # Null once the host's account is deleted. The row still counts, or deleting would evade limits.
    Column("host", Text),
    Column("by_guest", Boolean, nullable=False),
    Column("invitee", Text, nullable=False),
    # `sending` until match is known to have it, then `waiting`, and at last `ended`.
    Column("state", Text, nullable=False),
    Column("sent_at", Double, nullable=False),
    Column("declined_at", Double),
)
