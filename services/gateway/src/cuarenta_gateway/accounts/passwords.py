"""Argon2id, on threads of its own, so that signing in never holds up a play."""

import unicodedata
from collections.abc import Callable
from typing import Final, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from cuarenta_contracts.base import UnavailableError

from ..live.background import Background
from ..live.priority import PlayPriority

T = TypeVar("T")

SHORTEST, LONGEST = 8, 256
_THREADS: Final = 2
_QUEUE: Final = 128


class Passwords:
    def __init__(self, priority: PlayPriority) -> None:
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._threads = Background("argon2", _THREADS, priority)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._off_loop(lambda: self._hasher.hash(_as_bytes(password)))

    async def verify(self, stored: str | None, password: str) -> bool:
        """With no `stored` hash it takes as long, so timing doesn't tell which names exist."""
        if stored is None:
            await self.hash(password)
            return False
        try:
            return await self._off_loop(lambda: self._hasher.verify(stored, _as_bytes(password)))
        except VerificationError:
            return False

    async def _off_loop(self, work: Callable[[], T]) -> T:
        if self._waiting >= _QUEUE:
            raise UnavailableError("too many passwords are waiting to be checked", "overload")
        self._waiting += 1
        try:
            return await self._threads.run(work)
        finally:
            self._waiting -= 1


def _as_bytes(password: str) -> bytes:
    # One keyboard sends ñ as a single character and another as two.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
