"""On a service's PYTHONPATH, SIGRTMIN puts its clock a minute on, and SIGRTMAX a minute back.

A service takes SIGUSR1 for itself, to collect garbage.
"""

import signal
import time

_real, _error = time.time, 0.0


def _shift(number: int, _: object) -> None:
    global _error
    _error += 60 if number == signal.SIGRTMIN else -60


time.time = lambda: _real() + _error
signal.signal(signal.SIGRTMIN, _shift)
signal.signal(signal.SIGRTMAX, _shift)
