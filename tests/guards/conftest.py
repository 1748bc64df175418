from tests.support.api_fixtures import anybody, visit
from tests.support.platform_fixtures import cluster, mode

__all__ = ["anybody", "cluster", "mode", "visit"]
