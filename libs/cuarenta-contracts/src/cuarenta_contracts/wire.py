"""Messages, questions and answers as bytes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, TypeAlias, TypeVar

from msgspec import MsgspecError, Raw, ValidationError, json

T = TypeVar("T")
Content: TypeAlias = bytes | Raw

encode: Final = json.Encoder().encode
_DECODERS: Final[dict[object, Callable[[Content], Any]]] = {}


class MalformedError(ValueError):
    """Names the place and the cause. It quotes no free text, which may be somebody's hand."""


def decode(kind: type[T], content: Content) -> T:
    return decoder_of(kind)(content)


def decoder_of(kind: type[T]) -> Callable[[Content], T]:
    """It raises `MalformedError`. Keep it where each call counts."""
    if kind not in _DECODERS:
        _DECODERS[kind] = partial(_decode, json.Decoder(kind))
    return _DECODERS[kind]


def _decode(decoder: json.Decoder[T], content: Content) -> T:
    try:
        return decoder.decode(content)
    except ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        raise MalformedError(f"{path.strip('.`') or 'message'}: {cause:.300}") from None
    except (MsgspecError, UnicodeError, RecursionError):
        raise MalformedError("message: Invalid JSON") from None
