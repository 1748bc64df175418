from tests.support.api_fixtures import anybody, visit

__all__ = ["anybody", "visit"]
