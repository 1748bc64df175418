"""The operator's notice, as match last told it. It stays up while match is away."""

from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.notice import NO_NOTICE, NOTICE
from cuarenta_contracts.queries import Nothing
from cuarenta_runtime.queries import Peers


class KnownNotice:
    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self.current = NO_NOTICE

    async def refresh(self) -> None:
        self.current = await self._peers.ask(NOTICE, Nothing())

    def admit_match(self) -> None:
        if not self.current.new_matches:
            message = f"No match may begin for now: {self.current.text}"
            raise RefusedError("maintenance", message, cause="maintenance")
