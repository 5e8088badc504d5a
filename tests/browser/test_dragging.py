"""A drag's frames take a lane of their own, and several may be on their way."""

import signal

from playwright.sync_api import expect

from harness.browser import Tab
from harness.server import Server
from harness.slow_link import slow_link

PAGE = "nearest-neighbors"
START, END = (0.03, 0.05), (0.6, 0.55)
# Counts a drag's messages by their way, and loses those in the lane while window.losing is set.
WATCHED_SOCKET = """{
  const send = WebSocket.prototype.send;
  Object.assign(window, { inLane: 0, toScript: 0 });
  WebSocket.prototype.send = function (data) {
    const text = new TextDecoder().decode(data);
    const way = text.includes('{"message":') ? "toScript" : "inLane";
    window[way] += text.includes('"type":"move"');
    if (!(window.losing && way === "inLane")) send.call(this, data);
  };
}"""


def holding_a_new_point(tab):
    tab.page.add_init_script(WATCHED_SOCKET)
    tab.open(PAGE).page.mouse.move(*tab.pixel(START))
    tab.page.mouse.down()
    return tab.settle()


def carry(tab, spot, steps=12):
    tab.page.mouse.move(*tab.pixel(spot), steps=steps)
    return tab


def let_go(tab):
    tab.page.mouse.up()
    return tab.settle()


def carry_the_query(tab):
    tab.board.focus()
    for key in ["n", "Enter", "ArrowLeft", "ArrowLeft"]:
        tab.key(key)
    return tab


def test_a_drag_runs_no_script_and_shows_what_a_fresh_page_shows(tab):
    held = carry(holding_a_new_point(tab), END).settle()
    assert tab.page.evaluate("inLane") > 1
    assert tab.page.evaluate("toScript") == 0
    numbers = tab.page.locator(".readout").inner_text()
    picture = held.picture
    let_go(tab).page.reload()
    assert (tab.settle().picture, tab.page.locator(".readout").inner_text()) == (picture, numbers)


def test_only_a_new_region_picture_is_counted(tab):
    frames = tab.open(PAGE, "query").frame_count
    before = tab.page.locator(".readout").inner_text()
    assert carry_the_query(tab).page.locator(".readout").inner_text() != before
    assert tab.key("Enter").key("2").frame_count == frames
    assert tab.choose("k", 15).frame_count == frames + 1


def test_a_distant_server_gets_messages_before_it_has_answered_but_only_a_few(browser):
    with Server() as server, slow_link(server.port, 0.05) as url:
        tab = carry(holding_a_new_point(Tab(browser, url)), (0.3, 0.3)).settle()
        tab.page.evaluate("inLane = 0")
        server.process.send_signal(signal.SIGSTOP)
        unanswered = carry(tab, END, steps=30).page.evaluate("inLane")
        server.process.send_signal(signal.SIGCONT)
        assert 3 <= unanswered <= 12
        picture = let_go(tab).picture
        assert tab.key("z").point_count == 60
        assert tab.click(END).picture == picture
        tab.page.context.close()
        assert (tab.problems, "Traceback" in server.log) == ([], False)


def test_a_drag_goes_on_when_the_lane_loses_its_messages(tab):
    holding_a_new_point(tab).page.evaluate("losing = true")
    carry(tab, (0.3, 0.3)).page.evaluate("losing = false")
    picture = carry(tab.settle(), END).settle().picture
    assert tab.page.evaluate("toScript") > 0
    assert let_go(tab).key("z").click(END).picture == picture


def test_an_open_explanation_follows_a_drag(tab):
    tab.open(PAGE, "query").page.get_by_text("How it works").click()
    formula = tab.page.locator(".katex annotation").first
    before = formula.text_content()
    carry_the_query(tab)
    expect(formula).not_to_have_text(before)
