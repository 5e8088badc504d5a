"""A figure in another page: its picture, its main control and its sentence, whole at 800 by 500."""

import pytest

from ui.hosts import experiments_of
from ui.scenes.format import Scene, write_link
from ui.scenes.pages import LESSONS

CUT_OFF = """() => [...document.querySelectorAll(".board, .figure, .chart-cell, .panel > *, .takeaway p")]
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }).map((part) => part.className)"""


def embed(tab, page, **settings):
    tab.page.goto("about:blank")
    tab.page.goto(f"{tab.url}/?embed=true{write_link(Scene(page=page, settings=settings))}")
    tab.page.locator(f'.stage[data-page="{page}"]').wait_for(state="attached")
    return tab.settle()


@pytest.mark.parametrize("page", LESSONS)
def test_every_view_fits_with_its_main_control_and_no_navigation(new_tab, cifar_server, page):
    tab = embed(new_tab(cifar_server, width=800, height=500), page)
    for view, listed in experiments_of(page).items():
        tab.page.evaluate(
            "link => location.hash = link", write_link(Scene(page=page, settings={"view": view}))
        )
        tab.page.wait_for_timeout(100)
        assert 0 < tab.settle().page.locator(".panel > *").count() <= len(listed.main_controls), view
        assert tab.takeaway and tab.page.evaluate(CUT_OFF) == [], view
        assert tab.page.locator(".st-key-navigation:visible, .tabs, .actions, summary:visible").count() == 0


def test_a_figure_neither_shows_nor_changes_the_visitors_work(tab):
    figure = tab.open("nearest-neighbors").click((0.03, 0.05)).sibling()
    assert embed(figure, "nearest-neighbors", k=1).click((0.97, 0.05)).click((0.97, 0.95)).point_count == 62
    figure.page.reload()
    assert "1-NN" in figure.settle().key("PageDown").board.get_attribute("aria-label")
    assert figure.point_count == 60
    assert tab.sibling().open("nearest-neighbors").point_count == 61
