"""Events and facts as the API describes them: unions, told apart by a tag.

They describe and never check, since the gateway passes on the bytes that came.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Final, TypeAlias, get_args

from pydantic import BaseModel, Field, create_model
from typing_extensions import TypeAliasType

import cuarenta_rules as rules
from cuarenta_contracts import events, facts
from cuarenta_contracts.base import Json

_ONLY_AT_THE_FEEDS_END: Final = events.MatchEnded.model_fields.keys() - {"seq"}


def _for_a_seat(public: type[BaseModel], name: str, *without: str) -> type[BaseModel]:
    """A seat's event is the feed's, with the reader's own hand and without anybody's id."""
    is_last = issubclass(public, events.MatchEnded)
    left_out = {"player", *without, *(_ONLY_AT_THE_FEEDS_END if is_last else ())}
    fields: dict[str, Any] = {
        key: (field.annotation, Field(description=field.description))
        for key, field in public.model_fields.items()
        if key not in left_out
    }
    return create_model(name, __doc__=public.__doc__, **fields)


def _union(name: str, tag: str, models: Iterable[type[BaseModel]]) -> Any:
    advice = f"Told apart by `{tag}`. Later releases add others: pass over those you don't know."
    told_apart = Field(discriminator=tag, description=advice)
    return TypeAliasType(name, Annotated[reduce(or_, models), told_apart])


if TYPE_CHECKING:
    Event: TypeAlias = Json
    StepEvent: TypeAlias = Json
    StepPlay: TypeAlias = Json
    Award: TypeAlias = Json
    Fact: TypeAlias = Json
else:
    Event = _union(
        "Event",
        "type",
        (_for_a_seat(each, f"{each.__name__}Event") for each in get_args(events.MatchData)),
    )
    # A record holds the game alone, so its replay has only the rules' events, with no `seq`.
    StepEvent = _union(
        "StepEvent",
        "type",
        (
            _for_a_seat(getattr(events, kind.__name__), f"Step{kind.__name__}Event", "seq")
            for kind in get_args(rules.Event)
        ),
    )
    StepPlay = _for_a_seat(events.CardPlayed, "StepPlay", "seq")
    Award = _for_a_seat(events.Award, "Award", "seq", "type", "score", "reason")
    Fact = _union(
        "Fact",
        "kind",
        (
            create_model(f"{fact.__name__}Fact", __base__=fact, __doc__=fact.__doc__)
            for fact in get_args(facts.Fact)
        ),
    )
