"""The app as a visitor feels it, timed inside Chromium: clicks, drags and every control.

python -m benchmarks.in_browser FOLDER times only drags with the mouse, here and in another checkout.
"""

import math
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser

from benchmarks.timing import Row, median_seconds, milliseconds, print_rows, print_table, required_cifar10
from harness.browser import OPERATE, Tab, chromium
from harness.offered_controls import Event, offered_controls, offered_views
from harness.server import ROOT, Server
from harness.slow_link import slow_link
from ui.scenes.pages import LESSONS

Settings = dict[str, str | int]
Rates = dict[str, float]  # a second: the frames shown, and those with a new region picture

STOPWATCH = Path(__file__).with_name("stopwatch.js")
CLICKS = [(0.2 + 0.05 * n, 0.3 + 0.04 * n) for n in range(9)]
INSIDE_A_BLOB = (0.25, 0.5)
DRAGS: list[tuple[str, str, Settings, int | None]] = [
    ("nearest-neighbors", "regions", {"k": 7}, 30),
    ("nearest-neighbors", "regions", {"k": 7, "metric": "l1"}, 30),
    ("nearest-neighbors", "query", {}, 30),
    ("nearest-neighbors", "compare", {}, 20),
    ("l1-vs-l2", "side-by-side", {"main.size": 60}, 20),
    ("l1-vs-l2", "rotation", {"main.size": 60}, 20),
    ("l1-vs-l2", "units", {}, 20),
    ("choosing-k", "splits", {}, None),
    ("linear-classifier", "lines", {}, None),
    ("nearest-neighbors", "regions", {"k": 15, "main.size": 500}, None),
    ("nearest-neighbors", "regions", {"k": 51, "main.size": 2000}, None),
]
MOUSE_DRAGS: dict[str, Settings] = {
    "60 points, k = 7": {"k": 7},
    "2,000 points, k = 51": {"k": 51, "main.size": 2000},
}
ROUND_TRIP_SECONDS = 0.05


def timed_tab(browser: Browser, url: str, width: int = 1280) -> Tab:
    tab = Tab(browser, url, width, width * 9 // 16)
    tab.page.add_init_script(path=STOPWATCH)
    return tab


def click_rows(browser: Browser, server: Server) -> Iterator[Row]:
    tab = timed_tab(browser, server.url).open("nearest-neighbors")
    width = int(tab.board.get_attribute("width") or 0)
    ours = _median_click(tab, "[data-testid=board]", "stopwatch.boardClick()")
    peer_script = str(Path(__file__).with_name("plotly_peer.py"))
    local = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with Server(command=[sys.executable, "-m", "streamlit", "run", peer_script], flags=local) as peer:
        for pixels, target in ((width, 8), (width // 4, None)):
            tab = timed_tab(browser, peer.url)
            tab.page.goto(f"{peer.url}/?width={pixels}")
            seconds = _median_click(tab, ".nsewdrag", "stopwatch.plotlyClick()")
            name = f"Plotly grid and scikit-learn, {pixels} pixels wide"
            yield Row(f"click to painted regions, {width} pixels wide", ours, name, seconds, target)


def _median_click(tab: Tab, surface: str, stopwatch: str) -> float:
    times = []
    for x, y in CLICKS:
        tab.page.wait_for_timeout(400)
        box = tab.page.locator(surface).bounding_box()
        assert box
        tab.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
        tab.page.wait_for_timeout(200)
        tab.page.evaluate(f"() => void (window.elapsed = {stopwatch})")
        tab.page.mouse.down()
        tab.page.mouse.up()
        times.append(tab.page.evaluate("elapsed") / 1000)
    tab.page.context.close()
    return median(times)


def holding_a_point(tab: Tab, settings: Settings) -> Tab:
    for name, value in settings.items():
        tab.choose(name, value)
    tab.page.mouse.click(*tab.pixel(INSIDE_A_BLOB), button="right")  # makes room on a full board
    tab.settle().page.mouse.down()
    return tab.settle()


def rates_with_a_mouse(tab: Tab, seconds: float = 3) -> Rates:
    """As the stopwatch's drag, but each event takes a real one's way through the browser."""
    (left, top), (right, bottom) = tab.pixel((0, 0)), tab.pixel((1, 1))
    tab.page.evaluate("() => void (window.rates = stopwatch.startCounting())")
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        x, y = 0.5 + 0.2 * math.cos(elapsed / 0.3), 0.5 + 0.2 * math.sin(elapsed / 0.3)
        tab.page.mouse.move(left + x * (right - left), top + y * (bottom - top))
    rates: Rates = tab.page.evaluate("rates()")
    return rates


def pictures_and_frames(rates: Rates) -> str:
    return f"{rates['pictures']:.0f} ({rates['frames']:.0f})"


def mouse_rows(browser: Browser, server: Server) -> Iterator[list[str]]:
    with slow_link(server.port, ROUND_TRIP_SECONDS) as distant:
        for case, settings in MOUSE_DRAGS.items():
            rates = []
            for url in (server.url, distant):
                tab = timed_tab(browser, url).open("nearest-neighbors", "regions")
                rates.append(rates_with_a_mouse(holding_a_point(tab, settings)))
                tab.page.context.close()
            share = rates[1]["pictures"] / rates[0]["pictures"]
            yield [case, *map(pictures_and_frames, rates), f"{share:.0%}"]


def drag_rows(browser: Browser, server: Server) -> Iterator[list[str]]:
    for page, view, settings, target in DRAGS:
        rates = []
        for width in (1280, 1920):
            tab = holding_a_point(timed_tab(browser, server.url, width).open(page, view), settings)
            rates.append(tab.page.evaluate("stopwatch.ratesWhileDragging(2)"))
            tab.page.context.close()
        case = ", ".join(
            [LESSONS[page].title, view, *(f"{name} = {value}" for name, value in settings.items())]
        )
        verdict = (
            "" if target is None else f"{target} {'met' if rates[0]['pictures'] >= target else 'MISSED'}"
        )
        yield [case, *map(pictures_and_frames, rates), verdict]


def control_rows(browser: Browser, server: Server) -> Iterator[list[str]]:
    for page, lesson in LESSONS.items():
        tab = timed_tab(browser, server.url).open(page)
        for view in offered_views(tab.page.evaluate("stopwatch.markup()")):
            tab.choose("view", view).page.wait_for_timeout(1000)
            timings = {}
            for name, events in offered_controls(tab.page.evaluate("stopwatch.markup()")).items():
                if name not in ("tool", "pen", "images") and "view" not in name:
                    timings[name] = _time_control(tab, events)
            slowest = max((seconds for seconds, _ in timings.values()), default=0)
            each = ", ".join(
                f"{name} {seconds * 1000:.0f}{mark}" for name, (seconds, mark) in timings.items()
            )
            yield [f"{lesson.title}: {view}", milliseconds(slowest), each]
        tab.page.context.close()


def _time_control(tab: Tab, events: list[Event]) -> tuple[float, str]:
    """The slower of two changes from the defaults, and a * if progress or an animation follows."""
    results = []
    for event in (events[len(events) // 2], events[-1]):
        if result := tab.page.evaluate(f"event => stopwatch.repaint(event, {OPERATE})", event):
            results.append(result)
        tab.key("r")
    return max((result["ms"] for result in results), default=0) / 1000, "*" * any(
        result["goesOn"] for result in results
    )


def first_use_rows(browser: Browser, server: Server) -> Iterator[list[str]]:
    """On a server that has just started, one after the other."""
    tab, process = Tab(browser, server.url), psutil.Process(server.process.pid)
    tab.page.set_default_timeout(300_000)
    steps = {
        "home page": tab.open,
        "CIFAR Predictions: load CIFAR-10, index for L1": lambda: tab.open("cifar-predictions", "predict"),
        "index for L2": lambda: tab.choose("metric", "l2"),
        "evaluate 10,000 images with the learning curve, L2": lambda: tab.choose("view", "evaluate").choose(
            "test-size", 10_000
        ),
        "the same, L1": lambda: tab.choose("metric", "l1"),
    }
    for name, step in steps.items():
        seconds = median_seconds(step, repeats=1)
        status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
        peak = int(status.split("VmHWM:")[1].split()[0]) * 1024
        yield [name, f"{seconds:.1f} s", f"{process.memory_info().rss / 1e6:.0f}", f"{peak / 1e6:.0f}"]
    tab.page.context.close()


def main() -> None:
    with chromium() as browser, Server(required_cifar10()) as server:
        if sys.platform == "linux":  # which alone records a process's peak memory
            print_table(["first use", "time", "MB after", "MB at most"], first_use_rows(browser, server))
        print_rows(click_rows(browser, server))
        what = "new pictures (frames) a second"
        print_table([f"{what}, by script", "1280x720", "1920x1080", "target"], drag_rows(browser, server))
        print_table([f"{what}, by mouse", "local", "50 ms round trip", "share"], mouse_rows(browser, server))
        print_table(["experiment", "slowest", "each control, in ms"], control_rows(browser, server))


def compare_drags(checkout: Path) -> None:
    for folder in (checkout.resolve(), ROOT):
        with chromium() as browser, Server(command=[sys.executable, str(folder / "cli.py")]) as server:
            print_table([str(folder), "local", "50 ms round trip", "share"], mouse_rows(browser, server))


if __name__ == "__main__":
    compare_drags(Path(sys.argv[1])) if sys.argv[1:] else main()
