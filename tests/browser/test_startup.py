import sys

from harness.server import ROOT, Server
from ui.scenes.pages import LESSONS

# Python's default encoding is then ASCII, which stands for a code page such as Chinese or Greek Windows has.
NOT_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_every_lesson_opens_where_the_default_encoding_is_not_utf8(new_tab):
    with Server(environment=NOT_UTF8, command=[sys.executable, str(ROOT / "cli.py")]) as server:
        tab = new_tab(server).open()
        assert tab.click((0.1, 0.1)).point_count == 61
        for page in LESSONS:
            assert tab.open(page).takeaway
