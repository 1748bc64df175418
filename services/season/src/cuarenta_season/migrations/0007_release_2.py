"""Give a verdict to each result that 1.0 counted, and keep 1.x from writing.

1.0 had no daily limit. Without a verdict, a rebuild would judge those results by today's.
"""

from alembic import op

from cuarenta_runtime.fence import fence_off_release_1

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    fence_off_release_1(
        "season",
        "projection_checkpoints",
        "seasons",
        "season_verdicts",
        "season_results",
        "season_standings",
        "season_headcounts",
        "season_banned",
        "season_forgotten",
        "player_tallies",
        "player_awards",
        "ratings",
        "rating_history",
        "rating_meetings",
        "tournament_events",
        "tournaments",
        "tournament_players",
        "tournament_matches",
    )
    op.execute(
        "INSERT INTO season_verdicts (match_id, player, counted)"
        " SELECT match_id, player, true FROM season_results WHERE NOT EXISTS"
        " (SELECT 1 FROM season_verdicts WHERE season_verdicts.match_id = season_results.match_id)"
    )
