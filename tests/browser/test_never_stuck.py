"""Restarts, silence, slow connections, closed tabs and full stores."""

import signal

from harness.server import Server
from tests.browser.lecturing import add_scene, scene_titles
from ui.scenes.lecture import Lecture, built_in_scenes

TITLES = [scene.title for scene in built_in_scenes()]
PAGE = "nearest-neighbors"
SPOT, OTHER_SPOT, THIRD_SPOT = (0.03, 0.05), (0.97, 0.05), (0.97, 0.95)
SLOW_SOCKET = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), window.delay ?? 0); };
}"""


def silence(tab):
    return tab.page.get_by_text("The server is not answering")


def test_a_tab_goes_on_after_a_restart_whatever_it_did_last(new_tab):
    with Server() as server:
        loaded = new_tab(server).open(PAGE).click(SPOT)
        loaded.page.reload()
        closed_dialog = new_tab(server).open(PAGE).click(SPOT).press("Share").close_dialog()
        turned_page = new_tab(server).open("class-templates").key("PageDown")
        step = int(turned_page.page.get_attribute(".scene", "data-step"))
        turned_page.key("PageUp").page.locator('.stage[data-page="linear-classifier"]').wait_for(
            state="attached"
        )
        turned_page.key("PageDown").page.locator(f'.scene[data-step="{step}"]').wait_for()
        loaded.settle(), turned_page.settle()

        server.kill()
        silence(loaded).wait_for()
        loaded.page.wait_for_timeout(4000)  # by now Streamlit has opened a dialog of its own
        loaded.page.mouse.click(*loaded.pixel(THIRD_SPOT))
        server.start()
        for tab in (loaded, closed_dialog, turned_page):
            silence(tab).wait_for(state="detached")
        assert [tab.settle().click(OTHER_SPOT).point_count for tab in (loaded, closed_dialog)] == [63, 62]
        following = next(later for later in Lecture().steps if later > step)
        turned_page.settle().key("PageDown").page.locator(f'.scene[data-step="{following}"]').wait_for()


def test_a_frozen_server_is_reported_until_it_answers(new_tab):
    with Server() as server:
        tab = new_tab(server).open(PAGE)
        server.process.send_signal(signal.SIGSTOP)
        tab.page.mouse.click(*tab.pixel(SPOT))
        silence(tab).wait_for()
        server.process.send_signal(signal.SIGCONT)
        silence(tab).wait_for(state="detached")
        assert tab.settle().point_count == 61

        tab.press("Lecture").page.get_by_role("button", name="Add this view as a scene").wait_for()
        server.process.send_signal(signal.SIGSTOP)
        tab.page.get_by_role("button", name="Remove").first.click()
        silence(tab).wait_for()
        server.process.send_signal(signal.SIGCONT)
        silence(tab).wait_for(state="detached")


def test_an_open_list_follows_another_tab_and_a_click_removes_the_scene_that_it_shows(tab):
    other = tab.open(PAGE).sibling().open(PAGE)
    scene_titles(tab), scene_titles(other)
    tab.page.get_by_role("button", name="Remove").first.click()
    tab.page.get_by_role("button", name="Put back").wait_for()
    other.page.get_by_text(f"1. {TITLES[1]}").wait_for()
    other.settle().page.get_by_role("button", name="Remove").nth(3).click()
    assert scene_titles(other.close_dialog()) == TITLES[1:4] + TITLES[5:]


def test_on_a_slow_connection_an_erase_after_undo_hits_the_point_under_the_pointer(tab):
    tab.page.add_init_script(SLOW_SOCKET)
    tab.open(PAGE).press("Clear").click(SPOT).key("2").click(OTHER_SPOT).key("3").click(THIRD_SPOT)
    tab.page.mouse.click(*tab.pixel(SPOT), button="right")
    tab.settle().page.evaluate("window.delay = 700")
    tab.page.keyboard.press("z")
    tab.page.mouse.click(*tab.pixel(THIRD_SPOT), button="right")
    assert "2 points: 1 blue, 1 red" in tab.settle().board.get_attribute("aria-label")


def test_work_outlives_its_tab_until_it_is_forgotten(tab):
    drawing = tab.open(PAGE).click(SPOT).picture
    later = add_scene(tab, "Mine").sibling()
    tab.page.close()
    assert later.open(PAGE).picture == drawing
    assert scene_titles(later)[len(TITLES) :] == ["Mine"]

    away = later.sibling().open(PAGE).click(OTHER_SPOT)
    away.page.goto("about:blank")
    watching = later.close_dialog().sibling().open(PAGE)
    later.press("Your data").page.get_by_role("button", name="Forget my work").click()
    later.page.get_by_role("button", name="Forget it all").click()
    later.page.locator('[data-points="60"]').wait_for()
    away.page.go_back()
    for each in (away, watching):
        each.page.locator('[data-points="60"]').wait_for()
    assert later.settle().page.evaluate("Object.keys(localStorage).join()").count("classifier-lab") == 0
    assert len(scene_titles(later)) == len(TITLES)


def test_two_tabs_keep_their_own_drawings_and_add_to_one_lecture(tab):
    other = tab.open(PAGE).sibling().open(PAGE)
    add_scene(tab.click(SPOT), "First")
    add_scene(other.settle().click(SPOT).click(OTHER_SPOT), "Second")
    tab.settle().page.reload()
    assert tab.settle().point_count == 61

    later = tab.sibling()
    tab.page.close(), other.page.close()
    assert later.open(PAGE).point_count == 62
    assert later.key("z").key("z").point_count == 61  # past the drawing that the scene was made from
    assert scene_titles(later)[len(TITLES) :] == ["First", "Second"]


def test_a_full_store_is_reported_and_used_again_when_there_is_room(tab):
    tab.open(PAGE).page.evaluate("""() => {
      for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size /= 2; }
      }
    }""")
    warning = tab.click(SPOT).page.get_by_text("storage is full")
    assert warning.is_visible()
    tab.page.evaluate("localStorage.clear()")
    assert tab.click(OTHER_SPOT).sibling().open(PAGE).point_count == 62
    assert not warning.is_visible()


def test_letters_typed_into_a_list_choose_from_it(tab):
    tab.open(PAGE).choose("k", 9).page.get_by_label("Data", exact=True).focus()
    assert tab.key("r").page.locator("[data-name='main.dataset'] option:checked").inner_text() == "Rings"
    assert "9-NN" in tab.board.get_attribute("aria-label")


def test_fixed_points_have_a_reset_button(tab):
    first = tab.open("l1-vs-l2", "growing").picture
    assert tab.click(SPOT).press("Reset").picture == first


def test_on_a_phone_a_swipe_scrolls_a_tap_adds_and_k_can_be_stepped(new_tab, plain_server):
    tab = new_tab(plain_server, width=390, height=664, has_touch=True, is_mobile=True).open(PAGE)
    finger = tab.page.context.new_cdp_session(tab.page)

    def swipe(spot, up):
        x, y = tab.pixel(spot)
        for step in range(11):
            touch = {"touchPoints": [{"x": x, "y": y - up * step / 10}]}
            finger.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", **touch})
        tab.page.wait_for_timeout(300)  # or the page would fly on
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return tab.settle().pixel(spot)[1] - y

    tab.page.touchscreen.tap(*tab.pixel(THIRD_SPOT))
    tab.page.locator('[data-points="61"]').wait_for()
    before = tab.settle().picture
    assert (swipe(THIRD_SPOT, 60), tab.point_count) == (0, 61)  # on a point, it drags
    assert tab.picture != before
    assert swipe(SPOT, 100) < -50
    assert tab.point_count == 61

    for _ in range(2):
        tab.page.get_by_role("button", name="Lower Neighbors k").tap()
    tab.page.locator('canvas[aria-label*="3-NN"]').wait_for()
