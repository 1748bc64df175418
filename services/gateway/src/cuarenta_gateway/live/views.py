"""The little of a view that the gateway reads. It passes the whole on as the bytes that came."""

from typing import Final

from msgspec import Struct

from cuarenta_contracts.wire import decoder_of


class Gist(Struct, frozen=True):
    seq: int
    status: str
    seat: int
    turn: int | None
    rival: str | None
    to_cut: tuple[int, ...]

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def must_act(self) -> bool:
        return self.turn == self.seat or (self.status == "cutting" and self.seat in self.to_cut)


gist_of: Final = decoder_of(Gist)
