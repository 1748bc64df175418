"""The API's JSON, typed. A newer server may add keys."""

from typing import Any, NamedTuple, TypeAlias

from .answers import Outcome as Outcome
from .answers import Play as Play
from .answers import Rival as Rival
from .answers import View as View
from .events import Event

Json: TypeAlias = dict[str, Any]


class Update(NamedTuple):
    """What has happened since the last update, and the view after it."""

    events: list[Event]
    view: View
