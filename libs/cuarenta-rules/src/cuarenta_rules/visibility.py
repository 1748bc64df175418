"""Who may see what of an event. A field is secret unless its type is marked `Public`."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Final, TypeAlias, TypeVar, get_args, get_type_hints

T = TypeVar("T")
_PUBLIC: Final = object()
Public: TypeAlias = Annotated[T, _PUBLIC]
"""Every seat, every spectator and the feed are shown this field. To a type checker it is a `T`."""


class BaseEvent:
    """`type` is an event's name in storage and on the wire, which no renamed class may change."""

    __slots__ = ()
    type: ClassVar[str]
    public_fields: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True).items()
        cls.public_fields = tuple(name for name, hint in hints if _PUBLIC in get_args(hint))

    def summary_for(self, seat: int | None) -> Mapping[str, object]:
        """What `seat` is told in place of the secret fields. Most events have none."""
        return {}


def event_for(event: BaseEvent, seat: int | None) -> dict[str, Any]:
    """An event as `seat` may see it, ready for JSON. `None` is someone with no cards."""
    shown: dict[str, Any] = {"type": event.type}
    for name in event.public_fields:
        value = getattr(event, name)
        shown[name] = list(value) if type(value) is tuple else value
    shown |= event.summary_for(seat)
    return shown
