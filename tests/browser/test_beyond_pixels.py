"""Beyond Pixels in a browser, and the room that all the lessons need."""

from ui.hosts import experiments_of
from ui.scenes.pages import LESSONS

OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1)
  .map((part) => part.className)"""


def test_every_lesson_fits_the_navigation_and_the_home_page_at_1280(tab):
    page = tab.open().page
    links = page.locator(".st-key-navigation a")
    assert links.all_inner_texts()[1:] == [lesson.title for lesson in LESSONS.values()]
    assert page.locator(".lesson-list button").count() == len(LESSONS)
    assert page.evaluate(OVERFLOWING, ".st-key-navigation, .panel") == []


def test_every_tab_fits_and_a_class_opens_with_a_click(cifar_tab):
    page = cifar_tab.open("beyond-pixels").page
    page.locator(".family", has_text="horse").click()
    assert cifar_tab.settle().page.get_by_alt_text("A matching horse").count() > 2
    assert cifar_tab.press("All classes").page.locator(".family").count() == 10
    for view in experiments_of("beyond-pixels"):
        assert cifar_tab.choose("view", view).page.evaluate(OVERFLOWING, ".figure, .panel") == [], view
