"""The book is what the search finds, and a puzzle is worked out away from the event loop."""

import runpy
import threading
from datetime import date
from pathlib import Path

from cuarenta_contracts.puzzles import PUZZLE, Day
from cuarenta_rivals.puzzles import book, queries
from cuarenta_runtime.queries import LocalPeers


def test_the_search_finds_the_books_first_week():
    tool = runpy.run_path(Path(__file__).parents[1] / "tools/find_puzzles.py")
    week = [next(tool["found"](weekday, kind)) for weekday, kind in enumerate(tool["WEEK"])]
    assert week == book.entries()[:7]


async def test_a_puzzle_is_made_on_another_thread(monkeypatch):
    threads = []

    def position_on(day):
        threads.append(threading.current_thread())
        return book.position_on(day)

    monkeypatch.setattr(queries, "position_on", position_on)
    puzzle = await LocalPeers(queries.puzzle_handlers()).ask(PUZZLE, Day(date(2027, 1, 4), 0, 1))
    assert puzzle.id == "2027-01-04"
    assert threads and threading.current_thread() not in threads
