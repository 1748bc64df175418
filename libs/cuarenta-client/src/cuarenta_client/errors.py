"""How a call fails."""


class ApiError(Exception):
    """The server said no. `code` is one of the API's stable codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message


class UnreachableError(Exception):
    """No answer came within the client's patience. The outcome is unknown."""


class ResyncError(ApiError):
    """A restore has undone the feed's events at this cursor. Drop what was read, and read anew."""
