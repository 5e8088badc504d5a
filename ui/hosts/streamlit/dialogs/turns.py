"""Reading a file can take a gigabyte, so visitors take turns, and see that they wait."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from ui.hosts.streamlit.allocator import return_free_memory
from ui.widgets.markup import counted

REFRESH_SECONDS = 0.25

ShowProgress = Callable[[int, int], None]  # how many are done, and of how many


class Line:
    """First come, first served. Each kind of file has its own, so no photo waits for ten zips."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._waiting: list[object] = []  # the first is being served
        self._moved = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[ShowProgress]:
        """Streamlit can stop a run only where it draws. So whoever closes the dialog leaves the line."""
        place, shown_at, ticket = st.empty(), 0.0, object()

        def show_progress(done: int, total: int) -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at > REFRESH_SECONDS:
                place.progress(done / total, f"Read {done:,} of {total:,} images")
                shown_at = time.monotonic()

        self._waiting.append(ticket)
        try:
            while ahead := self._waiting.index(ticket):
                others = counted(ahead, f"other {self._noun}")
                place.progress(0, f"Waiting for {others} to be read. Keep this open: yours will follow.")
                with self._moved:
                    self._moved.wait_for(lambda: self._waiting[0] is ticket, REFRESH_SECONDS)
            place.progress(0, f"Reading the {self._noun}")
            yield show_progress
        finally:
            with self._moved:
                self._waiting.remove(ticket)
                self._moved.notify_all()
            return_free_memory()
            place.empty()
