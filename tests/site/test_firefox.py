import pytest

from harness.firefox import PAGE_DOWN, find_firefox, firefox
from harness.visitor import text_of
from tests.site.helpers import BOARD_WIDTH, link_to, numbers_in, numbers_of
from ui.scenes.lecture import Lecture

BOARD = "document.querySelector('[data-testid=board]').dataset"
MARKUP = "['.figures', '.panel', '.takeaway'].map((part) => document.querySelector(part).innerHTML).join('')"


def test_a_link_a_drag_and_the_lecture(host, native):
    if find_firefox() is None:
        pytest.skip("needs Firefox on the PATH")
    with firefox(host.url) as tab:
        tab.open(f"{host.url}/index.html{link_to('nearest-neighbors', k=9, metric='l1')}")
        assert tab.text(".takeaway p") == text_of(
            native("nearest-neighbors").set(k=9, metric="l1").shown.sentence
        )

        before = tab.evaluate(BOARD)
        after = tab.drag((0.03, 0.05), (0.3, 0.4), (0.6, 0.2), (0.9, 0.9)).evaluate(BOARD)
        assert (before["points"], after["points"]) == ("60", "61")
        assert int(after["frame"]) > int(before["frame"]) + 2  # the regions followed on the way

        tab.evaluate("document.querySelector('[data-page=the-problem]').click()")
        tab.settle()
        visitor = native()
        for step in Lecture().steps:
            assert numbers_in(tab.key(PAGE_DOWN).evaluate(MARKUP)) == numbers_of(
                visitor.send("next"), tab.evaluate(BOARD_WIDTH)
            ), step
