"""What keeps large uploads within the server's memory."""

import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import Queue
from unittest.mock import Mock

import pytest

from harness.server import Server
from sources.tables.reading import read_table
from ui.hosts.streamlit.dialogs.turns import Line
from ui.hosts.streamlit.other_process import in_other_process


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
def test_an_upload_is_not_held_in_memory():
    from benchmarks.uploads import PHOTO, peak_bytes, upload

    def send(content):
        with ThreadPoolExecutor() as pool:  # Playwright may have left a loop running on this thread
            return pool.submit(asyncio.run, upload(server.url, PHOTO, content, asyncio.Barrier(1))).result()[
                0
            ]

    with Server() as server:
        assert "not a JPEG" in send(b"words")
        before = peak_bytes(server.process.pid)
        assert "over the limit of 25 MB" in send(bytes(100_000_000))
        assert peak_bytes(server.process.pid) - before < 60_000_000


def test_a_visitor_in_line_is_told_so_and_may_leave_it(monkeypatch):
    line, said, served = Line("zip"), Queue(), []

    class LeftError(Exception):
        pass

    def draw(_, words):
        said.put(words)
        if threading.current_thread().name == "impatient":
            raise LeftError  # as Streamlit does when the dialog closes

    def visit():
        try:
            with line.turn():
                served.append(threading.current_thread().name)
        except LeftError:
            pass

    monkeypatch.setattr("streamlit.empty", lambda: Mock(progress=draw))
    impatient, patient = (threading.Thread(target=visit, name=name) for name in ("impatient", "patient"))
    with line.turn():
        assert said.get() == "Reading the zip"
        impatient.start()
        impatient.join()
        patient.start()
        assert all(said.get().startswith("Waiting for 1 other zip ") for _ in range(2))
        assert served == []
    patient.join()
    assert served == ["patient"]


def test_another_process_gives_results_and_refusals():
    assert in_other_process(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="too few rows"):
        in_other_process(partial(read_table, b"words", "guess"))
