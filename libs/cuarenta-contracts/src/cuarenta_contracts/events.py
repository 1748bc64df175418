"""The public events: every event of the log, as somebody with no seat may see it.

Each event's model is generated, into event_models.py, from the fields that its stored event marks
as `Public`. This module has their envelope, and is the one to import them from.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Final, Generic, Literal, TypeAlias, TypeVar, get_args

from pydantic import (
    AwareDatetime,
    BaseModel,
    Field,
    GetCoreSchemaHandler,
    PlainSerializer,
    ValidationError,
    field_validator,
)
from pydantic_core import core_schema, from_json

from .event_models import *  # noqa: F403
from .event_models import KnownData as KnownData
from .event_parts import EventData as EventData
from .event_parts import Leaver as Leaver
from .event_parts import MatchEnded as MatchEnded
from .event_parts import Player as Player
from .event_parts import PlayerId as PlayerId
from .event_parts import is_absent
from .record import Play as Play
from .record import Record as Record
from .wire import Content, MalformedError

SOURCE: Final = "cuarenta/match"
TYPE_PREFIX: Final = "cuarenta."


def type_of(model: type[EventData]) -> str:
    """The `type` of the CloudEvent that carries `model`, such as `cuarenta.award`."""
    return f"{TYPE_PREFIX}{get_args(model.model_fields['type'].annotation)[0]}"


MODELS: Final[dict[str, type[EventData]]] = {type_of(each): each for each in get_args(KnownData)}


class UnknownData(EventData):
    """An event that a later release has added. Pass over it."""

    type: str

    @field_validator("type")
    @classmethod
    def _is_unknown(cls, name: str) -> str:
        if TYPE_PREFIX + name in MODELS:
            raise ValueError(f"a {name} event must have that event's fields")
        return name


D = TypeVar("D", bound=EventData, covariant=True)


def to_milliseconds(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _parsed_if_bytes(value: object) -> object:
    return from_json(value) if isinstance(value, bytes) else value


class CloudEvent(BaseModel, Generic[D]):
    """A CloudEvents 1.0 event, in structured JSON."""

    specversion: Literal["1.0"] = "1.0"
    id: str = Field(description="`<subject>:<seq>`. A repeat has the same one.")
    source: str = SOURCE
    type: str
    subject: str = Field(description="The match's id, or the tournament's")
    time: Annotated[AwareDatetime, PlainSerializer(to_milliseconds, when_used="json")]
    datacontenttype: str = "application/json"
    data: D
    cursor: str | None = Field(
        None, exclude_if=is_absent, description="Its place in the feed. Only the history has it."
    )

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler, /
    ) -> core_schema.CoreSchema:
        """Take bytes of JSON too, which FastStream gives a handler for the topic's content type.

        A plain validator would also run on JSON input, and make reading it slower.
        """
        model = handler(source)
        or_bytes = core_schema.no_info_before_validator_function(_parsed_if_bytes, model)
        return core_schema.json_or_python_schema(model, or_bytes)


Event: TypeAlias = CloudEvent[
    Annotated[
        Annotated[KnownData, Field(discriminator="type")] | UnknownData,
        Field(union_mode="left_to_right"),
    ]
]
"""Any public event. Tell them apart by the class of `data`."""


def read_event(content: Content) -> Event:
    """It raises `MalformedError`, as the other topics' decoders do."""
    try:
        return Event.model_validate_json(bytes(content))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(step) for step in fault["loc"] if "[" not in str(step))
        raise MalformedError(f"{place or 'message'}: {fault['msg']:.300}") from None
