"""An async client for Cuarenta's API that hides reconnecting and retries."""

from .client import Client
from .errors import ApiError, ResyncError, UnreachableError
from .events import Event
from .feed import Feed
from .table import Table
from .types import Json, Outcome, Play, Rival, Update, View

__all__ = [
    "ApiError",
    "Client",
    "Event",
    "Feed",
    "Json",
    "Outcome",
    "Play",
    "ResyncError",
    "Rival",
    "Table",
    "UnreachableError",
    "Update",
    "View",
]
