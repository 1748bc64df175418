"""From here on the statistics count each match's result, forfeits too. No table changes.

Those of 1.x can be counted again only if the log still has their matches, which season's own
process can't tell. So `cuarenta migrate` decides that, just before this revision.
"""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
