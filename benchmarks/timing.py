"""Timing a job beside its peer, and printing the rows."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from sources import find_cifar10

LONG_SECONDS = 0.5


@dataclass(frozen=True)
class Row:
    job: str
    seconds: float
    peer: str
    peer_seconds: float
    target: float | None = None

    def cells(self) -> list[str]:
        ratio = self.peer_seconds / self.seconds
        verdict = (
            "" if self.target is None else f"{self.target:g}x {'met' if ratio >= self.target else 'MISSED'}"
        )
        times = [milliseconds(self.seconds), self.peer, milliseconds(self.peer_seconds)]
        return [self.job, *times, f"{ratio:.1f}x", verdict]


def required_cifar10() -> Path:
    return find_cifar10() or sys.exit(
        "CIFAR-10 was not found: set CIFAR10_DIR or run `python run.py download`."
    )


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def median_seconds(job: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times)


def usual_seconds(job: Callable[[], object]) -> float:
    """A long job is run once. For a short one, that run is a warm-up."""
    once = median_seconds(job, repeats=1)
    return once if once > LONG_SECONDS else median_seconds(job, repeats=3)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


def print_rows(rows: Iterable[Row]) -> None:
    print_table(["job", "ours", "peer", "peer's time", "ratio", "target"], (row.cells() for row in rows))
