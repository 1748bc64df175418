"""The feed against the log, and the public topic against the feed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cuarenta_contracts.base import Json
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_match.domain.events import PlayerLeft, PlayerSignedUp, event_for
from cuarenta_match.domain.match import Match
from cuarenta_match.domain.records import record_of

from .checker import History
from .ledger import Violation
from .tournament_checker import check_tournament_events, is_of_a_tournament


def check_feed(feed: Sequence[Json], log: Mapping[str, History]) -> Iterator[Violation]:
    """It has each stored event once, in its public form, and in order within its match."""
    cursors = [Cursor.parse(event["cursor"]) for event in feed]
    if cursors != sorted(set(cursors)):
        yield Violation("feed", "its cursors don't rise")
    yield from check_tournament_events([*filter(is_of_a_tournament, feed)])
    shown = _by_match([event for event in feed if not is_of_a_tournament(event)])
    for match_id in sorted(shown.keys() | log.keys()):
        right = list(_public_data(log[match_id])) if match_id in log else []
        if (found := [event["data"] for event in shown[match_id]]) != right:
            seqs = [data["seq"] for data in right if data not in found]
            yield Violation("feed", f"match {match_id} differs from the log, at seq {seqs[:5]}")


def check_topic(
    topic: Sequence[Json], feed: Sequence[Json], wiped: Sequence[tuple[int, int]] = ()
) -> Iterator[Violation]:
    """It has each event of the feed, and each for the first time in its match's order.

    `wiped` has the ranges of positions that may have been on the topic only when Kafka lost it.
    """
    published = _by_match(topic)
    for match_id, events in _by_match(feed).items():
        first_times = {event["id"]: event for event in published[match_id]}
        due = [
            _as_published(event, first_times.get(event["id"], event))
            for event in events
            if not _is_among(Cursor.parse(event["cursor"]), wiped)
        ]
        ids = {event["id"] for event in due}
        if missing := [event["id"] for event in due if event["id"] not in first_times]:
            yield Violation("feed", f"the topic lacks {missing[:5]}")
        elif [event for id, event in first_times.items() if id in ids] != due:
            yield Violation("feed", f"match {match_id} is out of order on the topic, or differs")
        if strays := first_times.keys() - {event["id"] for event in events}:
            yield Violation("feed", f"the topic has {sorted(strays)[:5]}, and the feed doesn't")


def _as_published(event: Json, message: Json) -> Json:
    """An ending that 1.x published before an upgrade lacks two fields that the history now has."""
    left_out = () if "cause" in message["data"] else ("cause", "results")
    data = {name: value for name, value in event["data"].items() if name not in left_out}
    return {name: value for name, value in event.items() if name != "cursor"} | {"data": data}


def _is_among(cursor: Cursor, ranges: Sequence[tuple[int, int]]) -> bool:
    return any(Cursor(after) < cursor <= Cursor(until) for after, until in ranges)


def _by_match(events: Sequence[Json]) -> defaultdict[str, list[Json]]:
    by_match = defaultdict(list)
    for event in events:
        by_match[event["subject"]].append(event)
    return by_match


def _public_data(history: History) -> Iterator[Json]:
    if (match := history.match) is None:
        return
    for seq, event in history.events.items():
        data = event_for(event, None, seq)
        if "seat" in data:
            # Whoever leaves is named by the seats as they were just before.
            # Past a gap in the log, the last seats that are known stand in.
            seats = history.seats.get(seq - isinstance(event, PlayerLeft), match.seats)
            who = seats[data["seat"]]
            data["player"] = who and who.id
        if seq == match.seq and match.ending:
            data["cause"] = match.ending.cause
        if seq == match.seq and match.ending and match.kept:
            data["results"] = [*map(match.ending.result_of, range(len(match.seats)))]
            data["record"] = record_of(match)
            data["players"] = _players(history, match)
            data |= {"strangers": True} if match.start.strangers else {}
            data |= {"tournament": match.start.tournament} if match.start.tournament else {}
        yield data


def _players(history: History, match: Match) -> list[Json]:
    players: list[Json] = [{"id": who.id, "kind": who.kind} for who in match.seats if who]
    plays, dealt = 0, False
    for seq, event in history.events.items():
        plays, dealt = plays + (event.type == "card_played"), dealt or event.type == "cards_dealt"
        if dealt and isinstance(event, PlayerLeft) and (who := history.seats[seq - 1][event.seat]):
            players[event.seat]["took_over_from"] = {"id": who.id, "kind": who.kind, "play": plays}
        if isinstance(event, PlayerSignedUp) and history.seats[seq][event.seat] in match.seats:
            players[event.seat]["began_as_guest"] = True
    return players
