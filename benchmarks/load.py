"""A class on one server, over loopback: python -m benchmarks.load --help

Of fifty visitors, ten drag a point without a rest. Forty move through the lessons, each working a random
control or adding a point about once a second on a board, and every 3 to 10 seconds on an image page.
Meanwhile three more train templates over and over with random settings, and one evaluates all 10,000
test images at eight settings.
"""

import argparse
import asyncio
import math
import random
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import count, cycle, product
from pathlib import Path

import numpy as np
import psutil

from benchmarks.timing import milliseconds, print_table, required_cifar10
from harness.offered_controls import Event, offered_controls, offered_views
from harness.server import ROOT, Server
from harness.socket_visitor import SocketVisitor, connection_to
from ui.scenes.pages import LESSONS

VISITORS = 50
DRAGGERS = 10  # of those
ARRIVAL_SECONDS = 10
POINTER_SECONDS = 1 / 60  # a browser reports the pointer once for each frame of its screen
STROKE_SECONDS = 5


class Classroom:
    def __init__(self, server: Server, lessons: list[str], minutes: float) -> None:
        self.server, self.lessons = server, lessons
        self.full_at = time.monotonic() + ARRIVAL_SECONDS
        self.ends_at = self.full_at + 60 * minutes
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.picture_rates: list[float] = []  # a second, for each visitor who drags
        self.megabytes: list[float] = []
        self.errors: list[str] = []

    @property
    def in_session(self) -> bool:
        return time.monotonic() < self.ends_at

    def record(self, what: str, seconds: float) -> None:
        if time.monotonic() > self.full_at:
            self.seconds[what].append(seconds)

    async def attend(
        self, behave: Callable[[SocketVisitor, random.Random], Awaitable[None]], seed: int
    ) -> None:
        chance = random.Random(seed)
        await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
        async with connection_to(self.server.url) as socket:
            visitor = SocketVisitor(socket)
            await behave(visitor, chance)
            self.errors += visitor.errors

    async def study(self, visitor: SocketVisitor, chance: random.Random) -> None:
        pages = self.lessons
        start = chance.randrange(len(pages))
        for page in cycle(pages[start:] + pages[:start]):
            await visitor.open(page)
            for view in offered_views(visitor.frame):
                await visitor.send({"type": "set", "values": {"view": view}})
                on_board = bool(visitor.frame["boards"])
                for _ in range(15 if on_board else 2):
                    await self.watch(visitor, chance.uniform(0.5, 1.5) if on_board else chance.uniform(3, 10))
                    if not self.in_session:
                        return
                    answer = await visitor.send(_some_action(visitor, chance))
                    self.record("board answer" if on_board else "answer on any other page", answer)

    async def drag(self, visitor: SocketVisitor, chance: random.Random) -> None:
        """Carries one point after another around a circle of its own. Only a changed picture counts."""
        await visitor.open("nearest-neighbors")
        xmin, xmax, ymin, ymax = visitor.frame["boards"][0]["bounds"]
        pictures = 0
        while self.in_session:
            points, reach, phase = visitor.frame["points"], chance.uniform(0.15, 0.25), chance.uniform(0, 7)
            row = chance.randrange(len(points["xy"]))
            point = {"ids": [points["ids"][row]]} if "ids" in points else {"rows": [row]}  # as 0.1.0 names it
            move = {"type": "move", "board": points["board"], **point}
            lets_go_at = min(time.monotonic() + STROKE_SECONDS, self.ends_at)
            while (now := time.monotonic()) < lets_go_at:
                x = xmin + (xmax - xmin) * (0.5 + reach * math.cos(phase + now / 0.3))
                y = ymin + (ymax - ymin) * (0.5 + reach * math.sin(phase + now / 0.3))
                before = visitor.frame["boards"][0]["regions"]
                answer = await visitor.send({**move, "at": [[x, y]], "gesture": str(phase)}, dragging=True)
                self.record("answer in a drag", answer)
                pictures += now > self.full_at and visitor.frame["boards"][0]["regions"] != before
                await asyncio.sleep(POINTER_SECONDS - answer)
            await visitor.send()
        self.picture_rates.append(pictures / (self.ends_at - self.full_at))

    async def train(self, visitor: SocketVisitor, chance: random.Random) -> None:
        await visitor.open("class-templates")
        while self.in_session:
            settings: dict[str, object] = {
                "view": "training",
                "loss": chance.choice(["softmax", "svm"]),
                "step-size": 10 ** chance.uniform(-2, 0.5),
                "regularization": 10 ** chance.uniform(-6, -2),
                "epochs": chance.randint(2, 5),
            }
            await self.finish(visitor, "training run", settings)

    async def evaluate(self, visitor: SocketVisitor, chance: random.Random) -> None:
        await visitor.open("cifar-predictions")
        for size, metric in product([50_000, 20_000, 10_000, 5_000], ["l1", "l2"]):
            settings = {"view": "evaluate", "metric": metric, "test-size": 10_000, "train-size": size}
            await self.finish(visitor, "evaluation of 10,000", settings)

    async def finish(self, visitor: SocketVisitor, job: str, settings: dict[str, object]) -> None:
        start = time.monotonic()
        await visitor.send({"type": "set", "values": settings})
        while visitor.frame["poll"] is not None and self.in_session:
            await self.watch(visitor, 0.2)
        self.record(job, time.monotonic() - start)
        await asyncio.sleep(2)

    async def watch(self, visitor: SocketVisitor, seconds: float) -> None:
        """Look at the page, asking for progress or the next frame as a browser would."""
        until = time.monotonic() + seconds
        while visitor.frame["poll"] is not None and time.monotonic() < until:
            await asyncio.sleep(visitor.frame["poll"] / 1000)
            await visitor.send()
        await asyncio.sleep(until - time.monotonic())

    async def weigh(self) -> None:
        process = psutil.Process(self.server.process.pid)
        while self.in_session:
            self.megabytes.append(process.memory_info().rss / 1e6)
            await asyncio.sleep(0.25)

    async def run(self) -> None:
        roles = [self.drag] * DRAGGERS + [self.study] * (VISITORS - DRAGGERS)
        roles += [self.train] * 3 + [self.evaluate]
        await asyncio.gather(self.weigh(), *map(self.attend, roles, count()))


def _some_action(visitor: SocketVisitor, chance: random.Random) -> Event:
    points = visitor.frame["points"]
    if points and points["board"] and chance.random() < 0.6:
        xmin, xmax, ymin, ymax = visitor.frame["boards"][0]["bounds"]
        at = [chance.uniform(xmin, xmax), chance.uniform(ymin, ymax)]
        return {
            "type": "add",
            "board": points["board"],
            "at": [at],
            "ids": [chance.getrandbits(48)],
            "label": chance.randrange(3),
        }
    controls = offered_controls(visitor.frame)
    usable = [events for name, events in controls.items() if name != "images" and "view" not in name]
    return chance.choice(chance.choice(usable)) if usable else {"type": "undo"}


def hold_class(minutes: float, checkout: Path = ROOT) -> Classroom:
    with Server(required_cifar10(), command=[sys.executable, str(checkout.resolve() / "cli.py")]) as server:
        lessons = [page for page, lesson in LESSONS.items() if (checkout / lesson.script).exists()]
        room = Classroom(server, lessons, minutes)
        asyncio.run(asyncio.wait_for(room.run(), 60 * minutes + 120))
        room.errors += server.log.split("Traceback")[1:]
    return room


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__.split("\n\n")[1])
    parser.add_argument("minutes", type=float, nargs="?", default=10, help="once all are there (default: 10)")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="another version of the app to measure")
    room = hold_class(**vars(parser.parse_args()))
    rows = (
        [name, f"{len(times):,}", *map(milliseconds, np.percentile(times, [50, 95, 100]))]
        for name, times in sorted(room.seconds.items())
    )
    print_table(["what", "count", "median", "95th percentile", "longest"], rows)
    rates = [f"{rate:.1f}" for rate in np.percentile(room.picture_rates, [0, 50, 100])]
    print_table(["pictures a second", "least", "median", "most"], [["each visitor who drags", *rates]])
    tenths = np.array_split(room.megabytes, 10)
    print_table(
        ["memory, MB, by tenth of the run", *map(str, range(1, 11))],
        [
            [measure.__name__, *(f"{measure(part):,.0f}" for part in tenths)]
            for measure in (np.median, np.max)
        ],
    )
    print(f"\nErrors: {len(room.errors)}", *room.errors[:5], sep="\n")


if __name__ == "__main__":
    main()
