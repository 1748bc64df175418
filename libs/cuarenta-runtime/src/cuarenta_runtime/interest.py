"""The part of a topic that one reader needs."""

import asyncio
import math
import secrets
import time
from collections import Counter
from collections.abc import Callable


class Interest:
    """The reader needs the messages of some `keys`, and those whose `reply_to` has its `address`.

    While it is `routed` it is sent only those. Otherwise it is `unrouted`, and reads them all.
    """

    def __init__(self) -> None:
        self.address = secrets.token_hex(6)
        self.keys: Counter[str] = Counter()
        self.on_change: Callable[[str, bool], None] = lambda key, is_followed: None
        self.routed, self.unrouted = asyncio.Event(), asyncio.Event()
        self.unrouted.set()
        self.doubted_at = -math.inf

    def follow(self, key: str) -> None:
        """Each call needs an `unfollow` of its own."""
        self.keys[key] += 1
        if self.keys[key] == 1:
            self.on_change(key, True)

    def unfollow(self, key: str) -> None:
        self.keys[key] -= 1
        if not self.keys[key]:
            del self.keys[key]
            self.on_change(key, False)

    def doubt(self) -> None:
        """A message may have gone astray: read the whole topic, from a few seconds back."""
        self.doubted_at = time.monotonic()
        self.routed.clear()
        self.unrouted.set()

    def trust(self) -> None:
        self.unrouted.clear()
        self.routed.set()
