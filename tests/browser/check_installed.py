"""Run by .ci/check-install, against the environment named in INSTALLED_IN."""

import os
import subprocess
from pathlib import Path

from harness.server import Server
from ui.scenes.pages import LESSONS

PROGRAMS = Path(os.environ["INSTALLED_IN"], "bin")


def test_the_command_starts_the_whole_app_and_passes_flags_on(new_tab):
    with Server(command=[str(PROGRAMS / "classifier-lab"), "--server.baseUrlPath=lab"]) as server:
        server.url += "/lab"
        tab = new_tab(server).open()
        assert tab.click((0.1, 0.1)).point_count == 61
        primary = "getComputedStyle(document.querySelector('.stage')).getPropertyValue('--accent')"
        assert tab.page.evaluate(primary) == "#3b4fd8"
        for page in LESSONS:
            assert tab.open(page).takeaway
        assert tab.page.locator(".figure img").count() >= 10  # the shipped templates


def test_the_engine_is_a_library_and_claims_no_other_name(tmp_path):
    program = """
import importlib.util
from classifier_lab.engine import KNearestNeighbors
from classifier_lab.sources import read_points
table = read_points(b"x,y,label\\n0,0,a\\n5,5,b")
print(KNearestNeighbors().train(table.points, table.labels).predict([[4, 4]]))
print([name for name in ("engine", "sources", "ui", "pages") if importlib.util.find_spec(name)])
"""
    output = subprocess.check_output([PROGRAMS / "python", "-c", program], cwd=tmp_path, encoding="utf-8")
    assert output.split() == ["[1]", "[]"]
