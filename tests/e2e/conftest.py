from tests.support.api_fixtures import anybody, visit
from tests.support.platform_fixtures import cluster, embedded, mode, platform

__all__ = ["anybody", "cluster", "embedded", "mode", "platform", "visit"]
