"""The exported site as a student meets it, in Chromium on loopback: python -m benchmarks.site [FOLDER]

Without the folder of an earlier export, it makes one first.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser

from benchmarks.in_browser import INSIDE_A_BLOB, pictures_and_frames, timed_tab
from benchmarks.timing import median_seconds, milliseconds, print_table, required_cifar10
from benchmarks.unrecorded import unrecorded_chromium
from harness.browser import OPERATE, Tab
from harness.offered_controls import offered_controls, offered_views
from harness.static_host import StaticHost
from ui.hosts.site.export.site import export_site
from ui.scenes.pages import LESSONS

DRAGS: list[tuple[str, str, dict[str, str | int], int | None]] = [
    ("nearest-neighbors", "regions", {"k": 7}, 20),
    ("nearest-neighbors", "regions", {"k": 7, "metric": "l1"}, 20),
    ("nearest-neighbors", "query", {}, 20),
    ("nearest-neighbors", "compare", {}, 20),
    ("l1-vs-l2", "side-by-side", {"main.size": 60}, 20),
    ("l1-vs-l2", "rotation", {"main.size": 60}, 20),
    ("choosing-k", "splits", {}, None),
    ("linear-classifier", "lines", {}, None),
    ("nearest-neighbors", "regions", {"k": 15, "main.size": 500}, None),
]
PICTURE = ".stage[data-busy] :is([data-testid=board], .figure:not(:has(> .waiting))), .chart-plot .main-svg"


def verdict(met: bool, target: str) -> str:
    return f"{target} {'met' if met else 'MISSED'}"


def cold_rows(browser: Browser, host: StaticHost) -> Iterator[list[str]]:
    """Three visitors with empty caches."""
    paints, boards = [], []
    for _ in range(3):
        host.sent.clear()
        tab = Tab(browser, host.url)
        boards.append(median_seconds(tab.open, repeats=1))
        paints.append(
            tab.page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        )
        tab.page.context.close()
    megabytes = sum(path.stat().st_size for path in host.sent) / 1e6
    yield ["a page with progress", milliseconds(median(paints) / 1000), ""]
    yield ["a live board", f"{median(boards):.1f} s", verdict(median(boards) <= 6, "6 s")]
    yield ["sent by a host that compresses nothing", f"{megabytes:.1f} MB", verdict(megabytes <= 15, "15 MB")]


def drag_rows(tab: Tab) -> Iterator[list[str]]:
    for page, view, settings, target in DRAGS:
        tab.go(page).choose("view", view).key("r")
        for name, value in settings.items():
            tab.choose(name, value)
        tab.page.mouse.move(*tab.pixel(INSIDE_A_BLOB))
        tab.page.mouse.down()
        rates = tab.page.evaluate("stopwatch.ratesWhileDragging(3)")
        tab.page.mouse.up()
        tab.settle().key("r")
        case = ", ".join([LESSONS[page].title, view, *(f"{name} = {v}" for name, v in settings.items())])
        yield [
            case,
            pictures_and_frames(rates),
            verdict(rates["pictures"] >= target, str(target)) if target else "",
        ]


def opening_rows(tab: Tab) -> Iterator[list[str]]:
    """In teaching order, so the first row includes fetching the images."""
    for page, lesson in LESSONS.items():
        times = {"first tab": _seconds_to_picture(tab, f".navigation [data-page={page}]")}
        for position, view in enumerate(offered_views(tab.page.evaluate("stopwatch.markup()"))):
            if position:
                times[view] = _seconds_to_picture(tab, f".tabs button:nth-child({position + 1})")
        slowest = max(times, key=times.__getitem__)
        yield [lesson.title, slowest, milliseconds(times[slowest]), verdict(times[slowest] <= 2, "2 s")]


def _seconds_to_picture(tab: Tab, button: str) -> float:
    seconds = tab.page.evaluate(
        "([button, picture]) => stopwatch.opening(button, picture)", [button, PICTURE]
    )
    tab.settle()
    return float(seconds)


def control_rows(tab: Tab) -> Iterator[list[str]]:
    """The longest that a change, or any step of the work after it, keeps the next change waiting."""
    for page, lesson in LESSONS.items():
        for view in offered_views(tab.go(page).page.evaluate("stopwatch.markup()")):
            waits = {}
            markup = tab.choose("view", view).page.evaluate("stopwatch.markup()")
            for name, events in offered_controls(markup).items():
                if name in ("tool", "pen", "images") or "view" in name.split(", "):
                    continue
                for event in (events[len(events) // 2], events[-1]):
                    wait = tab.page.evaluate(f"event => stopwatch.longestWait(event, {OPERATE})", event)
                    waits[
                        f"{name} = {event['values'][name]}" if name in event.get("values", {}) else name
                    ] = wait
                    tab.key("r")
            slow = ", ".join(f"{name}: {wait:.0f}" for name, wait in waits.items() if wait > 500)
            longest = max(waits.values(), default=0)
            yield [f"{lesson.title}: {view}", f"{longest:.0f}", verdict(longest <= 500, "500"), slow]


def tab_megabytes() -> str:
    """The peak of the process that holds the page and its worker, less Chromium's own program files."""
    peaks = []
    for process in psutil.Process().children(recursive=True):
        if "--type=renderer" in " ".join(process.cmdline()):
            status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
            peak, files = (int(status.split(name)[1].split()[0]) for name in ("VmHWM:", "RssFile:"))
            peaks.append(peak - files)
    return f"{max(peaks) * 1024 / 1e6:.0f}"


def measure(site: Path) -> None:
    with StaticHost(site) as host, unrecorded_chromium() as browser:
        load = f"load average {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
        print(f"\nChromium {browser.version}; {load}")
        print_table(["cold start", "result", "target"], cold_rows(browser, host))
        tab = timed_tab(browser, host.url).open()
        memory = {"the home page": tab_megabytes()}
        print_table(["lesson", "slowest tab", "to its picture", "target"], opening_rows(tab))
        memory["every tab opened"] = tab_megabytes()
        print_table(["drag", "new pictures (frames) a second", "target"], drag_rows(tab))
        print_table(["experiment", "longest wait, ms", "target", "over the target"], control_rows(tab))
        memory["every control moved"] = tab_megabytes()
        rows = ([after, peak, verdict(int(peak) < 500, "500")] for after, peak in memory.items())
        print_table(["memory after", "MB at most", "target"], rows)


def main() -> None:
    required_cifar10()
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        print(export_site(Path(folder), 5000), f"That took {time.perf_counter() - start:.0f} s.")
        measure(Path(folder))


if __name__ == "__main__":
    measure(Path(sys.argv[1])) if sys.argv[1:] else main()
