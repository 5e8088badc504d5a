"""Calling a function in a process of its own. Seconds of pure Python on a thread would stall every visitor.

multiprocessing cannot do it here: it runs __main__ again, and Streamlit makes that the page's script.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def in_other_process(call: Callable[[], T]) -> T:
    """Gives what call() returns, or raises what it raises. All of them must be picklable."""
    process = subprocess.run(
        [sys.executable, "-P", __file__],
        input=pickle.dumps(call),
        stdout=subprocess.PIPE,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )
    if process.returncode < 0:  # killed, as the system does when memory runs out
        raise MemoryError
    process.check_returncode()
    outcome = pickle.loads(process.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _answer() -> None:
    gc.disable()  # it would walk a million new lists again and again
    sys.path.insert(0, str(Path(__file__).parents[3]))
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except (ValueError, MemoryError) as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
