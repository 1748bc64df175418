"""The season service, put together."""

from functools import partial
from pathlib import Path
from typing import Final

from prometheus_client import Gauge

from cuarenta_contracts.lobby import LIVE_TABLES
from cuarenta_contracts.personal import PERSONAL_RESULTS
from cuarenta_contracts.puzzles import DAY
from cuarenta_contracts.queries import EARNINGS, STATISTICS
from cuarenta_contracts.ratings import OWN_RATINGS, RATINGS
from cuarenta_eventsourcing.projections import Follower, Projector
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import Peers, QueryHandler
from cuarenta_runtime.service import Blueprint, PeriodicTask, Service, Wiring

from .lobby.projection import Lobby
from .lobby.queries import live_tables
from .personal import personal_results
from .ratings.projection import Ratings
from .ratings.queries import own_ratings, page_of_ratings
from .removals import follow_removals
from .settings import SeasonSettings
from .standings.calendar import Calendar
from .standings.earnings import earnings_of
from .standings.old_results import OldResults
from .standings.projection import Standings
from .standings.queries import StandingsQueries
from .statistics.projection import Statistics
from .statistics.queries import statistics_of
from .subscribers import create_router

PENDING = Gauge(
    "cuarenta_pending_results", "Ended matches that season has read and not yet counted"
)


def projectors_for(
    database: Database, peers: Peers, settings: SeasonSettings
) -> dict[str, Projector]:
    """Every projection, by name. One that is added here is built from the whole history."""
    projections = (Standings(peers, Calendar(settings)), Statistics(peers), Ratings(), Lobby())
    return {each.name: Projector("season", each, database, peers) for each in projections}


def build(wiring: Wiring[SeasonSettings]) -> Service:
    database, settings = wiring.database, wiring.settings
    assert database is not None
    projectors = projectors_for(database, wiring.peers, settings)
    follower = Follower([*projectors.values()], wiring.peers)
    PENDING.set_function(lambda: projectors[Standings.name].pending)
    return Service(
        subscriptions=create_router(follower, wiring.bus, settings).subscriptions,
        query_handlers=[
            *StandingsQueries(database, Calendar(settings), wiring.clock).handlers(),
            QueryHandler(DAY, Calendar(settings).day),
            QueryHandler(EARNINGS, partial(earnings_of, database)),
            QueryHandler(STATISTICS, partial(statistics_of, database)),
            QueryHandler(PERSONAL_RESULTS, partial(personal_results, database)),
            QueryHandler(RATINGS, partial(page_of_ratings, database)),
            QueryHandler(OWN_RATINGS, partial(own_ratings, database)),
            QueryHandler(LIVE_TABLES, partial(live_tables, database)),
        ],
        periodic_tasks=[
            PeriodicTask(2, partial(follow_removals, database, wiring.peers, follower.projectors)),
            PeriodicTask(2, OldResults(projectors[Standings.name]).name_rivals),
            follower.periodic_task(),
        ],
    )


BLUEPRINT: Final = Blueprint(
    "season",
    SeasonSettings,
    build,
    Path(__file__).with_name("migrations"),
    asks=("match_url", "gateway_url"),
)
