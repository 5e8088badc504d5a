"""Sharing one interpreter between many visitors."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

MS_PER_OTHER_WATCHER = 60
LONGEST_PAUSE_MS = 1000  # well inside the time after which a job counts as abandoned

# Threads that make many small numpy calls hand the interpreter back and forth at each one, which
# costs more than the calls. Taking turns is several times quicker for all of them.
turn = threading.Lock()

_watchers: TTLCache[str, None] = TTLCache(maxsize=1000, ttl=1.5)


@contextmanager
def turn_given_up() -> Iterator[None]:
    """For waiting, inside a turn."""
    turn.release()
    try:
        yield
    finally:
        turn.acquire()


def pause_ms(session: str) -> int:
    """How long a visitor who watches progress or an animation waits between frames. Call it in a turn.

    Nothing when alone. In a class the frames are shared out, so that clicks stay quick.
    """
    _watchers[session] = None
    return min(MS_PER_OTHER_WATCHER * (len(_watchers) - 1), LONGEST_PAUSE_MS)
