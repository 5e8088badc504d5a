"""The runtime needs no Streamlit."""

import subprocess
import sys

from harness.server import ROOT
from ui.hosts import experiments_of
from ui.scenes.pages import HOME, LESSONS

EVERY_EXPERIMENT = """
import sys
sys.modules["streamlit"] = sys.modules["plotly"] = None  # importing either now raises

from harness.visitor import Visitor
from ui.hosts import experiments_of
from ui.scenes.pages import HOME, LESSONS

for page in [HOME, *LESSONS]:
    for view in experiments_of(page):
        visitor = Visitor(page, view).settle()
        assert visitor.takeaway and (visitor.frame["explanation"] or page == HOME), view
        print(view)
"""


def test_every_experiment_runs_with_streamlit_blocked(without_cifar):
    run = subprocess.run(
        [sys.executable, "-c", EVERY_EXPERIMENT], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert run.stdout.split() == [view for page in [HOME, *LESSONS] for view in experiments_of(page)], (
        run.stderr
    )
