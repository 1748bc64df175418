"""The operator's notice. Match keeps it, since both it and the gateway start matches."""

from typing import Annotated, Final

from msgspec import Meta

from .base import Model
from .queries import Nothing, Query


class Notice(Model):
    text: Annotated[str | None, Meta(description="The operator's text; null if there is none")]
    new_matches: Annotated[bool, Meta(description="False while a new match gets 503")]


NO_NOTICE: Final = Notice(text=None, new_matches=True)

NOTICE: Final = Query("match", "notice", Nothing, Notice)
