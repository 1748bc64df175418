from tests.support.platform_fixtures import cluster, embedded, mode, platform
from tests.support.stores import club, stores

__all__ = ["club", "cluster", "embedded", "mode", "platform", "stores"]
