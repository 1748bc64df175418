"""Whether each tournament is listed, which its first event has said all along."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    listed = sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("match_tournaments", listed)
    mark = """
        UPDATE match_tournaments SET listed = true WHERE EXISTS (
            SELECT 1 FROM match_commits
            WHERE stream_id = :prefix || match_tournaments.id AND seq = 1 AND events LIKE :listed
        )
        """
    op.execute(sa.text(mark).bindparams(prefix="tournament-", listed='%"listed":true%'))
