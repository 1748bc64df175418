from tests.support.platform_fixtures import mode

__all__ = ["mode"]
