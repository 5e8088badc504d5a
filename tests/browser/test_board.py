import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from harness.server import Server
from ui.scenes.pages import HOME, LESSONS
from ui.widgets.palette import CLASS_STYLES

LEFT, RIGHT, MIDDLE, CORNER = (0.25, 0.5), (0.75, 0.5), (0.45, 0.5), (0.1, 0.1)


def class_at(tab, spot):
    """The class whose pale color is painted there."""
    picture = Image.open(io.BytesIO(base64.b64decode(tab.picture.split(",")[1]))).convert("RGB")
    color = picture.getpixel((int(spot[0] * picture.width), int(spot[1] * picture.height)))
    pale = 255 - 0.24 * (255 - np.array([ImageColor.getrgb(style.color) for style in CLASS_STYLES]))
    (label,) = np.flatnonzero(np.abs(pale - color).max(axis=1) < 3)
    return label


@pytest.fixture
def two_points(tab):
    """Blue on the left and red on the right."""
    return tab.open("nearest-neighbors").choose("k", 1).press("Clear").click(LEFT).key("2").click(RIGHT)


@pytest.mark.parametrize("with_cifar", [False, True])
@pytest.mark.parametrize("page", [HOME, *LESSONS])
def test_every_page_opens_by_deep_link_on_a_fresh_server(new_tab, request, page, with_cifar):
    with Server(request.getfixturevalue("cifar_dir") if with_cifar else None) as server:
        tab = new_tab(server).open(page)
        assert tab.page.locator(".stage").get_attribute("data-page") == page
        assert tab.takeaway
        assert tab.page.locator(".fault, [data-testid=stException]").count() == 0


def test_click_drag_undo_and_redo(two_points):
    tab = two_points
    assert (tab.point_count, class_at(tab, MIDDLE)) == (2, 0)
    before = tab.picture
    tab.drag(RIGHT, (0.55, 0.5))
    assert (tab.point_count, class_at(tab, MIDDLE)) == (2, 1)
    assert tab.press("Undo").picture == before
    assert class_at(tab.press("Redo"), MIDDLE) == 1
    assert tab.press("Clear").point_count == 0
    assert tab.key("Control+z").point_count == 2


def test_regions_follow_before_the_point_is_let_go(two_points):
    tab, frames = two_points, two_points.frame_count
    tab.page.mouse.move(*tab.pixel(RIGHT))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel((0.55, 0.5)), steps=10)
    assert class_at(tab.settle(), MIDDLE) == 1
    assert tab.frame_count > frames + 1


def test_the_k_slider_moves_the_picture_before_it_is_let_go(tab):
    before = tab.open("nearest-neighbors").picture
    tab.page.get_by_role("slider", name="Neighbors k").hover()
    tab.page.mouse.down()
    assert tab.settle().picture != before


def test_colors_match_their_classes_and_up_is_up(tab):
    tab.open("nearest-neighbors").choose("k", 1).press("Clear")
    tab.click((0.5, 0.2)).key("2").click((0.2, 0.8)).key("0").click((0.8, 0.8))
    assert [class_at(tab, spot) for spot in [(0.5, 0.05), (0.05, 0.95), (0.95, 0.95)]] == [0, 1, 9]


def test_erase_relabel_and_spray(two_points):
    tab = two_points
    assert class_at(tab.key("3").press("Relabel").click(LEFT), CORNER) == 2
    assert tab.press("Erase").click(LEFT).point_count == 1
    assert tab.press("Spray").drag(CORNER, MIDDLE).point_count > 5
    assert tab.key("z").point_count == 1


def test_no_click_is_lost_when_clicks_outrun_the_answers(tab):
    tab.open("nearest-neighbors").choose("k", 99).choose("main.size", 1000).press("Clear").key("z")
    tab.page.evaluate("""() => {
      window.counts = [];
      const board = document.querySelector("[data-testid=board]");
      new MutationObserver(() => counts.push(+board.dataset.points)).observe(board, { attributes: true });
    }""")
    tab.choose("main.dataset", "rings")  # leaves the left edge free
    for step in range(25):
        tab.page.mouse.click(*tab.pixel((0.02, 0.02 + step * 0.039)))
    assert tab.settle().point_count == 1025
    counts = tab.page.evaluate("counts")
    assert counts == sorted(counts)
    assert tab.key("z").point_count == 1024


def test_both_boards_of_the_comparison_edit_the_same_points(tab):
    tab.open("nearest-neighbors", "compare").click((0.03, 0.03), board=0).click((0.03, 0.97), board=1)
    assert [board.get_attribute("data-points") for board in tab.page.get_by_test_id("board").all()] == [
        "62",
        "62",
    ]


def test_the_query_can_be_dragged(two_points):
    tab = two_points.choose("view", "query")
    assert "1 blue: blue" in tab.takeaway
    assert "1 red: red" in tab.drag((0.5, 0.52), (0.9, 0.2)).takeaway


def test_the_board_works_by_keyboard(two_points):
    tab = two_points
    tab.board.focus()
    for key in ["n", "n", "Enter", *["ArrowLeft"] * 12, "Enter"]:
        tab.key(key)
    assert (tab.point_count, class_at(tab, (0.45, 0.1))) == (2, 1)
    assert tab.key("Delete").point_count == 1
    assert tab.key("Enter").point_count == 2


@pytest.mark.parametrize("pointer", ["touch", "pen"])
def test_the_board_works_by_touch_and_pen_on_a_phone(new_tab, plain_server, pointer):
    tab = new_tab(plain_server, width=390, height=800, has_touch=True).open("nearest-neighbors")
    tab.choose("main.dataset", "blank")
    session = tab.page.context.new_cdp_session(tab.page)

    def stroke(*spots):
        places = [dict(zip("xy", tab.pixel(spot), strict=True)) for spot in spots]
        for phase, place in [(0, places[0]), *((1, place) for place in places[1:]), (2, places[-1])]:
            if pointer == "touch":
                event = {
                    "type": ["touchStart", "touchMove", "touchEnd"][phase],
                    "touchPoints": [place][: phase < 2],
                }
                session.send("Input.dispatchTouchEvent", event)
            else:
                kind = ["mousePressed", "mouseMoved", "mouseReleased"][phase]
                session.send(
                    "Input.dispatchMouseEvent",
                    {"type": kind, "button": "left", "pointerType": "pen", **place},
                )
        tab.settle()

    stroke(LEFT)
    before = tab.picture
    stroke(LEFT, (0.25, 0.7), (0.3, 0.9))
    assert tab.point_count == 1
    assert tab.picture != before
    assert tab.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390


def test_points_survive_a_change_of_page(two_points):
    tab, before = two_points, two_points.picture
    for page in ("l1-vs-l2", "nearest-neighbors"):
        tab.page.get_by_role("link", name=LESSONS[page].title).click()
        tab.page.locator(f'.stage[data-page="{page}"]').wait_for(state="attached")
    assert tab.settle().picture == before


def test_how_it_works_shows_the_engines_own_source(tab):
    tab.open("nearest-neighbors").page.get_by_text("How it works").click()
    tab.page.locator("code", has_text="def plain_regions").wait_for()
    assert tab.page.locator(".katex-error").count() == 0


def test_a_number_box_ends_up_showing_the_value_in_use(tab):
    box = tab.open("the-problem").page.get_by_role("spinbutton", name="Image")
    for typed, used in [("99999", "1999"), ("", "1999"), ("-5", "0")]:
        box.fill(typed)
        tab.settle()
        box.blur()
        assert box.input_value() == used


def test_shortcuts_work_while_a_list_has_the_focus(tab):
    before = tab.open("nearest-neighbors").picture
    data = tab.page.get_by_role("combobox", name="Data")
    data.focus()
    data.select_option(label="Moons")
    assert tab.settle().key("Control+z").picture == before
    data.dispatch_event("pointerdown")
    data.select_option(label="Moons")
    assert tab.settle().key("z").picture == before
