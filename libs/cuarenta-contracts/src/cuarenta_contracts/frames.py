"""What the server sends on a match's WebSocket. Each kind has a key that no other has."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Raw

from cuarenta_rules import Refusal as Refusal

from .base import Model


class UpdateFrame(Model):
    """What has happened since the last one, with no gap or repeat, and the view after it."""

    # They are passed on as the bytes that came from match.
    events: list[Annotated[Raw, Meta(extra_json_schema={"$ref": "#/components/schemas/Event"})]]
    view: Annotated[Raw, Meta(extra_json_schema={"$ref": "#/components/schemas/View"})]


class PublicFrame(Model):
    """The same for a spectator."""

    events: list[Annotated[Raw, Meta(extra_json_schema={"$ref": "#/components/schemas/Event"})]]
    view: Annotated[Raw, Meta(extra_json_schema={"$ref": "#/components/schemas/PublicView"})]


class ErrorFrame(Model):
    """A refusal. The socket stays open, unless it was the first frame or the token that failed."""

    error: Refusal


class PresenceFrame(Model):
    """Which seats are connected, in a friend match, if the first frame asked."""

    presence: list[bool]


class PongFrame(Model):
    """The answer to a ping."""

    pong: Annotated[bool, Meta(extra_json_schema={"const": True})]


ServerFrame: TypeAlias = UpdateFrame | ErrorFrame | PresenceFrame | PongFrame
SpectatorFrame: TypeAlias = PublicFrame | ErrorFrame | PongFrame
