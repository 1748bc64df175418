"""How each match ended, for its summaries. `cuarenta migrate` fills these in from the log."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matches", sa.Column("absent", sa.Text))
    op.add_column("match_seats", sa.Column("cause", sa.Text))
    op.add_column("match_seats", sa.Column("winning_side", sa.Integer))
    op.add_column("match_seats", sa.Column("result", sa.Text))
