"""Takes real time and threads away, so that a seed decides the order of everything."""

import asyncio
import selectors

import aiosqlite


class VirtualLoop(asyncio.SelectorEventLoop):
    """Whenever every task is waiting, its clock jumps to the next timer."""

    def __init__(self):
        self._jumps = _JumpingSelector()
        super().__init__(self._jumps)

    def time(self):
        return self._jumps.now

    def run_in_executor(self, executor, function, *args):
        future = self.create_future()
        _settle(future, lambda: function(*args))
        return future


class _JumpingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits, and no timer will wake any"
        self.now += timeout
        return []


class InlineSqlite(aiosqlite.Connection):
    """Runs each statement on the spot, where aiosqlite would queue it for a thread."""

    def __init__(self, *args):
        super().__init__(*args)
        self._tx = self

    def put_nowait(self, job):
        _settle(*job)

    def __await__(self):
        return self._connect().__await__()


def _settle(future, function):
    try:
        future.set_result(function())
    except Exception as error:
        future.set_exception(error)
