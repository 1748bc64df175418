"""Keeps the parts running until it is told to stop."""

import signal
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..console import CommandError, say
from .parts import GRACE_SECONDS, Part, stop

TICK_SECONDS = 0.1
STEADY_SECONDS = 5.0
"""A part that lasted this long is restarted at once; after a shorter life the pause doubles."""
LONGEST_PAUSE_SECONDS = 4.0
STARTS_BEFORE_GIVING_UP = 3
REMINDER_SECONDS = 20.0


@dataclass
class _Watch:
    part: Part
    started: float = 0.0
    due: float = 0.0
    short_lives: int = 0


class Supervisor:
    def __init__(self, stores: Sequence[Part], services: Sequence[Part], drain: float) -> None:
        self._stores, self._services, self._drain = stores, services, drain
        self._watches = [_Watch(part) for part in stores]
        self._stopping = False
        self._has_served = False

    def run(
        self,
        services_may_start: Callable[[], bool],
        awaited: Callable[[], list[str]],
        on_ready: Callable[[], None],
    ) -> None:
        """`awaited` names the parts that aren't ready yet; `on_ready` is called once none is."""
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if ending != signal.SIGHUP or signal.getsignal(ending) != signal.SIG_IGN:  # nohup
                signal.signal(ending, self._request_stop)
        reminder = time.monotonic() + REMINDER_SECONDS
        held_back = [_Watch(part) for part in self._services]
        try:
            while not self._stopping:
                for watch in self._watches:
                    self._tend(watch)
                if held_back and services_may_start():
                    self._watches, held_back = self._watches + held_back, []
                    continue
                if not self._has_served:
                    if not (waiting := awaited()):
                        self._has_served = True
                        on_ready()
                    elif time.monotonic() > reminder:
                        reminder += REMINDER_SECONDS
                        say(f"Still waiting for {', '.join(waiting)} ...")
                time.sleep(TICK_SECONDS)
        finally:
            # The services go first, while they can still store and publish their last batch.
            stop(self._services, GRACE_SECONDS + self._drain)
            stop(self._stores)

    def _request_stop(self, *_: object) -> None:
        self._stopping = True

    def _tend(self, watch: _Watch) -> None:
        part = watch.part
        part.trim_log()
        part.note_pid()
        if part.process and (status := part.process.poll()) is not None:
            part.process = None
            part.pid_file.unlink(missing_ok=True)
            how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
            self._schedule(watch, part.failure(how))
            say(f"{part.name} {how}, and is started again. Its log is {part.log}")
        if not part.process and not self._stopping and time.monotonic() >= watch.due:
            watch.started = time.monotonic()
            try:
                part.start()
            except CommandError as error:
                self._schedule(watch, error)
                say(str(error))

    def _schedule(self, watch: _Watch, failure: CommandError) -> None:
        now = time.monotonic()
        if self._has_served and now - watch.started >= STEADY_SECONDS:
            watch.short_lives = 0
        watch.due = now + min(0.125 * 2 ** min(watch.short_lives, 8), LONGEST_PAUSE_SECONDS)
        watch.short_lives += 1
        # What has never worked is set wrong, and trying for ever would only hide the cause.
        if not self._has_served and watch.short_lives >= STARTS_BEFORE_GIVING_UP:
            raise failure
