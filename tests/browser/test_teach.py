"""Teach it yourself, with Chromium's fake camera."""

from playwright.sync_api import expect

from harness.server import Server
from tests.browser.test_contrast import FAINT_TEXT

WATCH_THE_CAMERA = """
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.tracks = [];
navigator.mediaDevices.getUserMedia = (wish) =>
  ask(wish).then((stream) => (tracks.push(...stream.getTracks()), stream));
"""
CAMERAS_ON = "count => tracks.filter((track) => track.readyState === 'live').length === count"
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NO_CAMERA = (
    'navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotFoundError"))'
)
PLAIN_HTTP = """delete Navigator.prototype.mediaDevices;
Object.defineProperty(window, "isSecureContext", { value: false });"""
RING = [
    (0.5, 0.15),
    (0.75, 0.25),
    (0.85, 0.5),
    (0.75, 0.75),
    (0.5, 0.85),
    (0.25, 0.75),
    (0.15, 0.5),
    (0.25, 0.25),
]

expect.set_options(timeout=30_000)


def filming(tab, button="Camera"):
    tab.page.get_by_role("button", name=button, exact=True).click()
    tab.page.locator(".teach-camera img").wait_for()
    return tab


def with_camera(new_tab, server, **options):
    tab = new_tab(server, permissions=["camera"], **options)
    tab.page.add_init_script(WATCH_THE_CAMERA)
    return filming(tab.open("cifar-predictions", "teach"))


def examples(tab, label):
    return tab.page.locator(".teach-examples").nth(label).get_by_role("button")


def record(tab, label):
    count = examples(tab, label).count()
    tab.page.locator(".teach-add").nth(label).click(delay=450)
    expect(examples(tab, label)).to_have_count(count + 1)


def on_pad(tab, spots):
    box = tab.page.locator("canvas.pad").bounding_box()
    return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in spots]


def test_teaching_by_camera_reaches_the_templates_and_outlasts_a_restart_and_a_reload(new_tab):
    with Server() as server:
        tab = with_camera(new_tab, server, color_scheme="dark")
        page = tab.press("Remove the class scissors").page
        page.get_by_label("Name of class 1").select_text()
        page.keyboard.type("<b>my zoo", delay=60)  # between live frames, and with keys that are shortcuts
        for label in (0, 1, 0):
            record(tab, label)
        expect(page.locator(".notes")).to_contain_text("Record one more of “paper”")
        page.locator(".teach-add").nth(1).press("Space", delay=450)
        expect(page.locator(".teach-neighbors img")).to_have_count(5)
        expect(page.locator(".teach-test")).to_contain_text("held-out frames")
        assert page.evaluate(FAINT_TEXT) == []

        live, stored = page.locator(".teach-camera img"), tab.settle().page.evaluate("({ ...localStorage })")
        for _ in range(3):
            expect(live).not_to_have_attribute("src", live.get_attribute("src"))
        assert live.evaluate("image => image.naturalWidth") == 32
        assert page.evaluate("({ ...localStorage })") == stored

        server.kill()
        server.start()
        record(tab, 1)
        page.get_by_role("button", name="Use in every lesson").click()
        expect(page.locator(".takeaway")).to_contain_text("Your recordings: templates learned")
        page.wait_for_function(CAMERAS_ON, arg=0)
        before = tab.settle().takeaway
        page.reload()
        assert tab.settle().takeaway == before and "<b>my zoo" in page.locator(".figure").inner_text()
        assert examples(tab.open("cifar-predictions"), 1).count() == 3
        assert page.evaluate("tracks.length") == 0  # a reload does not switch the camera on


def test_the_camera_stops_whenever_its_view_is_out_of_sight(new_tab, plain_server):
    tab = with_camera(new_tab, plain_server)
    page = tab.page
    for hidden in (True, False):
        page.evaluate(HIDE, hidden)
        page.wait_for_function(CAMERAS_ON, arg=int(not hidden))
    for leave in ("Stop", "Sketch", "Predict"):
        page.get_by_role("button", name=leave, exact=True).click()
        page.wait_for_function(CAMERAS_ON, arg=0)
        page.get_by_role("button", name="Teach it yourself").click()
        filming(tab)
    page.get_by_role("link", name="L1 vs L2").click()
    page.wait_for_function(CAMERAS_ON, arg=0)


def test_a_refused_or_missing_camera_and_plain_http_each_get_a_sentence(tab):
    cover = tab.open("cifar-predictions", "teach").press("Camera").page.locator(".teach-cover")
    expect(cover).to_contain_text("was refused")
    for browser_has, sentence in ((NO_CAMERA, "finds no camera"), (PLAIN_HTTP, "only over HTTPS")):
        tab.page.evaluate(f"() => {{ {browser_has} }}")
        tab.press("Start the camera")
        expect(cover).to_contain_text(sentence)


def test_your_data_leads_to_a_pad_whose_sketches_are_classified_kept_and_forgotten(tab):
    page = tab.open().press("Your data").page
    page.get_by_role("tab", name="Teach it yourself").click()
    page.get_by_role("button", name="Start teaching").click()
    page.get_by_role("dialog").wait_for(state="detached")
    expect(page.locator(".teach-verdict")).to_have_text("triangle")
    assert page.locator(".bar").bounding_box()["height"] < 60  # one line
    for spots in ([*RING, RING[0]], [(0.1, 0.9), (0.9, 0.9)]):
        before, (start, *others) = tab.settle().takeaway, on_pad(tab, spots)
        page.mouse.move(**start)
        page.mouse.down()
        for spot in others:
            page.mouse.move(**spot, steps=3)
        page.mouse.up()
    assert tab.settle().key("z").takeaway == before and "labeled circle" in before
    page.locator(".teach-add").first.click()
    tab.settle().page.reload()
    expect(examples(tab, 0)).to_have_count(6)
    tab.press("Your data").page.get_by_text("Forget my work").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Forget it all").click()
    assert examples(tab.settle().choose("view", "teach"), 0).count() == 5


def test_a_finger_sketches_and_records_on_a_phone(new_tab, plain_server):
    tab = new_tab(plain_server, width=390, height=760, has_touch=True, is_mobile=True, permissions=["camera"])
    page = tab.open("cifar-predictions", "teach").page
    screen = page.context.new_cdp_session(page)

    def touch(start, *others):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})
        for spot in others:
            screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [spot]})
            page.wait_for_timeout(60)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch(*on_pad(tab, [*RING, RING[0]]))
    expect(page.locator(".teach-verdict")).to_have_text("circle")
    box = filming(tab).page.locator(".teach-add").first.bounding_box()
    touch(*({"x": box["x"] + 30, "y": box["y"] + 30 - 3 * slip} for slip in range(12)))
    assert "frames" in examples(tab, 0).get_attribute("title")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
