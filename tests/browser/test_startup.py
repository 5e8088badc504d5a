import sys

from harness.server import ROOT, Server
from ui.lessons import LESSONS


def test_the_command_starts_the_app_and_every_lesson_opens(new_tab):
    with Server(command=[sys.executable, str(ROOT / "cli.py")]) as server:
        tab = new_tab(server).open()
        assert tab.click((0.1, 0.1)).point_count == 61
        for page in LESSONS:
            assert tab.open(page).takeaway
