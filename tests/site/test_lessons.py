"""Every tab and the lecture on the site, beside the same code in this Python and in the app."""

import pytest

from harness.server import Server
from tests.browser.lecturing import present_every_step
from tests.site.helpers import BOARD_WIDTH, follow, link_to, numbers_of, numbers_on
from tests.ui.helpers import run_python
from tests.ui.lecture_claims.checks import HOLDS, SOLVES, check_answer, check_challenge
from ui.hosts import experiments_of
from ui.scenes.lecture import Lecture, built_in_scenes
from ui.scenes.pages import LESSONS


def test_every_tab_opens_with_its_chart_and_explanation_and_the_engines_numbers(tab, host, native):
    tab.open()
    assert sum(path.stat().st_size for path in host.sent) < 15e6
    assert not any(path.name.startswith(("cifar", "generated", "plotly")) for path in host.sent)
    tab.go("nearest-neighbors").page.get_by_text("How it works").click()
    for page in LESSONS:
        tab.go(page)
        for view in experiments_of(page):
            visitor = native(page, view).settle()
            assert tab.choose("view", view).page.locator(".fault").count() == 0, view
            assert tab.takeaway and numbers_on(tab) == numbers_of(visitor, tab.page.evaluate(BOARD_WIDTH)), (
                view
            )
            if chart := visitor.frame["chart"]:
                tab.page.locator(".chart-plot .trace").first.wait_for(state="attached")
                assert {trace["type"] for trace in chart["figure"]["data"]} <= {"scatter", "bar"}, view
            formulas = len(visitor.frame["explanation"]["formulas"])
            tab.page.wait_for_function(
                "n => document.querySelectorAll('.katex-display').length === n", arg=formulas
            )
            assert tab.page.locator(".katex-error, .refusal").count() == 0, view
    assert host.not_found == []
    assert not any(path.name.startswith("generated") for path in host.sent)


def test_every_step_of_the_lecture_has_the_engines_numbers(tab, native):
    visitor = native()
    tab.open()
    for step in Lecture().steps:
        tab.key("PageDown")
        assert tab.page.get_attribute(".scene", "data-step") == str(step)
        assert numbers_on(tab) == numbers_of(visitor.send("next"), tab.page.evaluate(BOARD_WIDTH)), step
    assert tab.page.title() == f"{LESSONS[built_in_scenes()[-1].page].title} · Classifier Lab"


@pytest.mark.parametrize("title", HOLDS)
def test_the_lectures_answers_hold_on_the_sites_images(native, title):
    check_answer(native, title)


@pytest.mark.parametrize("title", SOLVES)
def test_the_challenges_hold_on_the_sites_images(native, title):
    check_challenge(native, title)


def test_what_runs_live_gives_the_apps_numbers_and_links_cross_both_ways(new_tab, tab, cifar_dir):
    """No scene here is computed at export."""
    images = {"metric": "l2", "train-size": 1000, "test-size": 500, "k": 3}
    scenes = [
        link_to("nearest-neighbors", view="compare", k=9, metric="l1", **{"main.dataset": "spiral"}),
        link_to("choosing-k", view="folds", **{"main.seed": 5}),
        link_to("choosing-k", view="image-folds", count=500, distances="both"),
        link_to("cifar-predictions", view="evaluate", **images),
        link_to("linear-classifier", view="lines", until=40),
    ]
    with Server(cifar_dir) as server:
        app = new_tab(server).open()
        tab.open()
        for scene in scenes:
            assert numbers_on(follow(tab, scene)) == numbers_on(follow(app, scene))

        app.open("nearest-neighbors").click((0.03, 0.05)).press("Share")
        tab.page.goto(app.page.locator(".to-copy code").first.inner_text().replace(app.url, tab.url))
        tab.page.wait_for_url("**/?page=nearest-neighbors")
        assert (tab.settle().point_count, numbers_on(tab)) == (61, numbers_on(app))

        tab.click((0.97, 0.05)).press("Share")
        link = tab.page.locator(".to-copy code").first.inner_text()
        assert link.startswith(f"{tab.url}/#scene=")
        app.page.goto(link.replace(tab.url, app.url))
        app.page.locator('[data-testid=board][data-points="62"]').first.wait_for()
        assert numbers_on(app.settle()) == numbers_on(tab)


def test_a_time_from_the_export_is_never_passed_off_as_this_computers(tab):
    assert "on the computer that made this site" in tab.open("where-knn-fails").takeaway
    assert "It took" not in tab.go("choosing-k").choose("view", "image-folds").takeaway
    assert "It took" in tab.choose("count", 500).takeaway


def test_the_page_and_its_program_name_the_part_of_cifar_that_they_use(tab, native, cifar, capsys):
    tab.open("cifar-predictions").choose("view", "evaluate")
    assert "CIFAR-10, first 5,000" in tab.page.inner_text(".panel")
    assert "Krizhevsky" in tab.page.inner_text(".credit")
    assert tab.page.get_by_text("Download CIFAR-10").count() == 0
    visitor = native("the-problem", "variation").settle()
    tab.go("the-problem").choose("view", "variation").press("Share")
    assert tab.page.locator(".python code").text_content() == visitor.shown.python()
    data = run_python(visitor)["data"]
    assert (data.train_images == cifar.train_images[:5000]).all() and len(data.test_labels) == 1000


def test_every_step_fits_and_reads_from_the_back_row(tab):
    assert present_every_step(tab) == {}
