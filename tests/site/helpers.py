"""What the site's tests share. With INSTALLED_IN set, the export is that environment's."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from harness.server import ROOT
from harness.visitor import text_of
from ui.scenes.format import Scene, write_link

BOARD_WIDTH = "document.querySelector('[data-testid=board]')?.width ?? 200"
DURATION = re.compile(r"[\d.,]+\s(µs|ms|s)\b")


def export(*arguments, **environment):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    installed = os.environ.get("INSTALLED_IN")
    command = [Path(installed, "bin/classifier-lab")] if installed else [sys.executable, ROOT / "cli.py"]
    return subprocess.run(
        [*command, "export", *arguments],
        env=os.environ | environment,
        cwd=tempfile.gettempdir(),
        capture_output=True,
        encoding="utf-8",
    )


def link_to(page, **settings):
    return write_link(Scene(page=page, settings=settings))


def follow(tab, fragment):
    """Opens a link in a page that is already there."""
    tab.page.evaluate("link => location.hash = link", fragment)
    tab.page.wait_for_function("!location.hash")
    return tab.settle()


def numbers_in(markup):
    """Without durations, which differ from run to run."""
    text = DURATION.sub("", text_of(re.sub(r"<option.*?</option>|(?=<)", " ", markup)))
    return re.findall(r"\d[\d,]*(?:\.\d+)?", text)


def numbers_on(tab):
    return numbers_in(
        "".join(tab.page.inner_html(f".stage .{part}") for part in ("figures", "panel", "takeaway"))
    )


def numbers_of(visitor, board_width):
    """Shares of a board are counted in its pixels, so the boards must be equally wide."""
    visitor.size = board_width, round(board_width * 0.75)
    visitor.settle().open(visitor.shown.page)
    return numbers_in("".join(visitor.frame[part] for part in ("figure", "panel", "takeaway")))
