"""What the site's own page does: the board, kept work, dialogs, files, and its looks."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

import sources
from tests.browser.test_beyond_pixels import OVERFLOWING
from tests.browser.test_embedded import CUT_OFF
from tests.site.helpers import follow, link_to
from ui.scenes.format import Scene, read_scenes, write_scenes
from ui.scenes.pages import LESSONS

IN_A_BLOB = (0.25, 0.5)


def download(tab, label):
    with tab.page.expect_download() as event:
        tab.page.get_by_role("dialog").get_by_role("button", name=label).click()
    return event.value.path().read_bytes()


def upload(tab, content, name="file"):
    tab.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_work_can_be_undone_outlasts_the_tab_and_can_be_forgotten(tab):
    assert tab.open("nearest-neighbors").click((0.03, 0.05)).click((0.97, 0.05)).key("z").point_count == 61
    other = tab.sibling().open("nearest-neighbors")
    tab.page.close()
    assert other.point_count == 61
    other.press("Your data").page.get_by_text("Forget my work").click()
    with other.page.expect_navigation():
        other.page.get_by_role("button", name="Forget it all").click()
    assert other.settle().point_count == 60


def test_the_picture_after_a_slow_drag_is_exact(tab):
    tab.open("nearest-neighbors").choose("main.size", 1000).choose("k", 31).drag(
        IN_A_BLOB, (0.6, 0.3), steps=20
    )
    tab.page.mouse.move(0, 0)
    after_the_drag = tab.settle().picture
    assert tab.key("z").picture != after_the_drag
    assert tab.key("y").picture == after_the_drag


def test_every_lesson_fits_the_navigation_and_the_home_page_at_1280(tab):
    page = tab.open().page
    assert (
        page.locator(".navigation a").count() - 1
        == page.locator(".lesson-list button").count()
        == len(LESSONS)
    )
    assert page.evaluate(OVERFLOWING, ".navigation, .panel") == []


def test_back_presenter_mode_and_dark(tab):
    tab.open().go("l1-vs-l2").go("choosing-k").page.go_back()
    tab.page.locator('.stage[data-page="l1-vs-l2"]').wait_for(state="attached")
    assert not tab.key("p").page.locator(".navigation").is_visible()
    light = tab.key("p").picture
    assert tab.press("Switch between light and dark").picture != light
    tab.page.reload()
    assert tab.settle().page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(18, 20, 27)"
    assert tab.page.locator("[aria-current=page]").inner_text() == "L1 vs L2"


def test_files_go_out_and_scenes_come_in(tab):
    tab.open("nearest-neighbors").click((0.03, 0.05)).press("Share")
    assert len(sources.read_points(download(tab, "Points (CSV)")).points) == 61
    assert Image.open(io.BytesIO(download(tab, "Board (PNG)"))).width == 2400
    scene_file = download(tab, "Scene file")
    assert len(read_scenes(scene_file)[0].boards["main"].points) == 61

    tab.close_dialog().key("r").go("class-templates").press("Share")
    assert Image.open(io.BytesIO(download(tab, "Templates (PNG)"))).size == (2560, 1440)
    tab.close_dialog().press("Lecture")
    upload(tab, b"{")
    assert "not valid JSON" in tab.page.get_by_role("dialog").get_by_role("alert").inner_text()
    upload(tab, scene_file)
    tab.page.locator('[data-testid=board][data-points="61"]').wait_for()

    tab.press("Lecture")
    upload(tab, write_scenes([Scene(page="l1-vs-l2", title="<i>Mine</i>")]).encode())
    assert tab.page.locator(".scene h2").inner_text() == "<i>Mine</i>"
    tab.press("Lecture").press("Start from a copy of the built-in lecture").press("2. Only numbers")
    tab.page.locator('.scene[data-step="2"]').wait_for()


def photo_file(kind):
    """Fine stripes, which a careless shrinking turns into patterns, on colors that show which way is up."""
    y, x = np.mgrid[:1500, :2100]
    photo = Image.fromarray(np.dstack([x * 255 // 2100, y * 255 // 1500, x % 3 * 127]).astype(np.uint8))
    if kind == "PNG":
        photo.putalpha(Image.fromarray((x < 1050).astype(np.uint8) * 255))
    turned, file = Image.Exif(), io.BytesIO()
    turned[0x0112] = 6 if kind == "JPEG" else 1
    photo.save(file, kind, exif=turned)
    return file.getvalue()


def test_a_photo_is_read_as_the_app_reads_it_and_classified(tab):
    tab.open().press("Your data")
    small = tab.page.locator('img[alt^="Its middle"]')
    for kind in ("JPEG", "PNG"):
        upload(tab, b"no photo")
        assert "cannot read this file" in tab.page.get_by_role("dialog").get_by_role("alert").inner_text()
        assert small.count() == 0
        upload(tab, photo := photo_file(kind))
        shown = Image.open(io.BytesIO(base64.b64decode(small.get_attribute("src").split(",")[1])))
        assert np.abs(np.asarray(shown.convert("RGB"), int) - sources.read_photo(photo)).mean() < 2
    tab.page.get_by_role("button", name="Classify this photo").click()
    tab.page.locator(".takeaway", has_text="photo").wait_for()
    assert "Your photo" in tab.settle().page.inner_text(".figure")


def test_an_embedded_figure_is_whole_and_has_no_navigation(new_tab, host):
    tab = new_tab(host, width=800, height=500)
    tab.page.goto(f"{tab.url}/index.html?embed=true{link_to('choosing-k', view='splits')}")
    tab.page.locator(".main-svg").first.wait_for()
    assert tab.settle().takeaway and tab.page.evaluate(CUT_OFF) == []
    assert tab.page.locator("a:visible, .tabs, summary:visible").count() == 0
    assert tab.page.evaluate("document.documentElement.scrollHeight") <= 500


def test_a_phone_needs_no_sideways_scrolling(new_tab, host):
    tab = new_tab(host, width=390, height=844, is_mobile=True, has_touch=True).open("nearest-neighbors")
    tab.page.touchscreen.tap(*tab.pixel((0.03, 0.05)))
    assert tab.settle().point_count == 61
    for page in ("choosing-k", "where-knn-fails"):
        tab.go(page).page.locator(".main-svg").first.wait_for()
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("fault", "files"),
    [
        ("missing", "*/styles.css"),
        ("missing", "*/stage.js"),
        ("missing", "*/worker.js"),
        ("missing", "*/interpreter-*"),
        ("cut", "*/packages-*"),
    ],
)
def test_a_file_that_is_needed_to_start_gets_a_sentence(tab, host, fault, files):
    setattr(host, fault, files)
    tab.page.goto(f"{tab.url}/")
    assert "did not load" in tab.page.get_by_role("alert").inner_text()


def test_a_file_that_is_needed_later_gets_a_sentence_and_the_rest_goes_on(tab, host):
    tab.open()
    for files, page in (
        ("*/cifar-*", "the-problem"),
        ("*/result-*", "where-knn-fails"),
        ("*plotly*", "choosing-k"),
    ):
        host.missing = files
        assert "did not load" in tab.go(page).page.get_by_role("alert").inner_text()
    host.missing = "*katex*"
    tab.go("nearest-neighbors").page.get_by_text("How it works").click()
    assert "did not load" in tab.page.get_by_role("alert").inner_text()
    host.missing = ""
    assert "horse" in follow(tab, link_to("the-problem")).takeaway


@pytest.mark.parametrize("lacking", ["WebAssembly", "DecompressionStream"])
def test_an_old_browser_gets_a_sentence(tab, lacking):
    tab.page.add_init_script(f"delete window.{lacking}")
    tab.page.goto(f"{tab.url}/")
    assert "too old" in tab.page.get_by_role("alert").inner_text()


def test_a_site_opened_from_a_disk_gets_a_sentence(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    assert "from a disk" in page.get_by_role("alert").inner_text()
    page.close()
