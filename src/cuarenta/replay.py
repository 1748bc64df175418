"""`cuarenta replay`: records from files or a server, through the rules."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cuarenta_rules import Record, RecordError, read_record, replay

from .console import plain, say
from .telling import tell

LARGEST_DOWNLOAD = 2**20
_MATCH_LINK = re.compile(
    r"(?P<site>[^#?]+?)/(v1/matches|repeticion|mesa)/(?P<id>[\w-]+)(/\w+)?/?([?#].*)?", re.I
)


def run(args: Namespace) -> int:
    failed = False
    for source in args.sources:
        for name, content in _records(source):
            try:
                if isinstance(content, RecordError):
                    raise content
                _show(name, read_record(content), content, args)
            except RecordError as error:
                failed = True
                if args.json:
                    print(json.dumps({"error": error.to_json()}))
                else:
                    sys.stdout.flush()
                    say(plain(f"{name}: {error.message}"))
    return int(failed)


def _show(name: str, record: Record, content: bytes, args: Namespace) -> None:
    played = replay(record)
    if args.json:
        print(json.dumps(played.report()))
    else:
        print(f"== {plain(name)}", *tell(record, played, _names(content)), "", sep="\n")


def _records(source: str) -> Iterator[tuple[str, bytes | RecordError]]:
    """Each record's name and bytes, or the reason why they can't be had."""
    try:
        content = _read(source)
    except RecordError as error:
        yield source, error
        return
    several = _several(content)
    yield from ((f"{source}:{number}", each) for number, each in several.items())
    if not several:
        yield source, content


def _several(content: bytes) -> dict[int, bytes]:
    """The records of JSON Lines, or of a JSON list, numbered from 1; nothing for a lone record."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return {}
    with suppress(ValueError, RecursionError):
        whole = json.loads(text)
        listed = whole if isinstance(whole, list) else []
        if not any(isinstance(each, dict) and "decks" in each for each in listed):
            return {}
        return {number: json.dumps(each).encode() for number, each in enumerate(listed, 1)}
    # Not str.splitlines(), which also breaks at characters that a cut or a name may hold.
    numbered = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    lines = {number: line for number, line in numbered if line}
    records = [line for line in lines.values() if line[0] + line[-1] == "{}" and '"decks"' in line]
    if len(records) < 2:  # One broken record gets one error, whatever surrounds it.
        return {}
    return {number: line.encode(errors="surrogatepass") for number, line in lines.items()}


def _read(source: str) -> bytes:
    if source == "-":
        return sys.stdin.buffer.read()
    if re.match(r"\s*https?://", source, re.IGNORECASE):
        return _download(record_url(source))
    try:
        return Path(source).read_bytes()
    except OSError as error:
        raise RecordError("bad_record", f"can't read the file: {error.strerror}") from None


def record_url(link: str) -> str:
    """The record's address, from a match's address in the API or in the web client."""
    link = link.strip()
    if found := _MATCH_LINK.fullmatch(link):
        return f"{found['site']}/v1/matches/{found['id']}/record"
    return link


def _download(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=20) as answer:
            content: bytes = answer.read(LARGEST_DOWNLOAD + 1)
    except HTTPError as error:
        unknown = "no such match is kept there (a guest's is private: download its record)"
        causes = {401: unknown, 404: unknown, 409: "the match is still being played"}
        cause = causes.get(error.code, f"the server answered {error.code} {error.reason}")
        raise RecordError("bad_record", cause) from None
    except (OSError, HTTPException, ValueError) as error:
        cause = str(getattr(error, "reason", None) or error)
        raise RecordError("bad_record", f"can't fetch it: {cause}") from None
    if len(content) > LARGEST_DOWNLOAD or content.lstrip().startswith(b"<"):
        raise RecordError("bad_record", "that is not a match's address, nor a record's")
    return content


def _names(content: bytes) -> list[str]:
    """A served record names its players, which the rules have no use for."""
    names = ["Seat 0", "Seat 1"]
    players = json.loads(content).get("players")
    for seat, player in enumerate(players[:2] if isinstance(players, list) else []):
        name = isinstance(player, dict) and (player.get("username") or player.get("rival"))
        if name and isinstance(name, str):
            names[seat] = plain(name)[:32]
    return names
