"""A class on one server, over loopback: python -m benchmarks.load [minutes]

Fifty visitors move through the lessons, each working a random control or adding a point about once a
second on a board, and every 3 to 10 seconds on an image page. Meanwhile three more train templates
over and over with random settings, and one evaluates all 10,000 test images at eight settings.
"""

import asyncio
import random
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import count, cycle, product

import numpy as np
import psutil

from benchmarks.timing import milliseconds, print_table, required_cifar10
from harness.offered_controls import Event, offered_controls, offered_views
from harness.server import Server
from harness.socket_visitor import SocketVisitor, connection_to
from ui.scenes.pages import LESSONS

VISITORS = 50
ARRIVAL_SECONDS = 10
MAX_MINUTES = 30


class Classroom:
    def __init__(self, server: Server, minutes: float) -> None:
        self.server = server
        self.ends_at = time.monotonic() + 60 * minutes
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.megabytes: list[float] = []
        self.errors: list[str] = []

    @property
    def in_session(self) -> bool:
        return time.monotonic() < self.ends_at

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
        pages = list(LESSONS)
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
                    self.seconds["board answer" if on_board else "answer on any other page"].append(answer)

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
        self.seconds[job].append(time.monotonic() - start)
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
        roles = [self.study] * VISITORS + [self.train] * 3 + [self.evaluate]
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


def main(minutes: float = 10) -> None:
    minutes = min(minutes, MAX_MINUTES)
    with Server(required_cifar10()) as server:
        room = Classroom(server, minutes)
        asyncio.run(asyncio.wait_for(room.run(), 60 * minutes + 120))
        errors = len(room.errors) + server.log.count("Traceback")
        print(*room.errors[:5], server.log if errors else "", sep="\n")
    rows = (
        [name, f"{len(times):,}", *map(milliseconds, np.percentile(times, [50, 95, 100]))]
        for name, times in sorted(room.seconds.items())
    )
    print_table(["what", "count", "median", "95th percentile", "longest"], rows)
    tenths = np.array_split(room.megabytes, 10)
    print_table(
        ["memory, MB, by tenth of the run", *map(str, range(1, 11))],
        [
            [measure.__name__, *(f"{measure(part):,.0f}" for part in tenths)]
            for measure in (np.median, np.max)
        ],
    )
    print(f"\nErrors: {errors}")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:2]))
