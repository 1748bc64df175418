"""What a check has to say."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A fault stops play, or may lose it. A warning can wait until morning."""

    level: Literal["ok", "warning", "fault"]
    subject: str
    text: str
    remedy: str = ""


def fine(subject: str, text: str) -> Finding:
    return Finding("ok", subject, text)


def warning(subject: str, text: str, remedy: str) -> Finding:
    return Finding("warning", subject, text, remedy)


def fault(subject: str, text: str, remedy: str) -> Finding:
    return Finding("fault", subject, text, remedy)
