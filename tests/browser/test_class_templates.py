import io
import shutil
import subprocess
import zipfile

import numpy as np
import pytest
from PIL import Image

from tests.browser.test_own_data import confirm, png, upload
from ui.widgets.image_sets import shipped_model

LEFT, TOP, SIDE, GAP = 64, 118, 448, 48  # of the pictures on a slide that has ten


def first_template(tab):
    return tab.page.locator(".figure img").first.get_attribute("src")


def test_the_cifar_templates_are_there_at_once_and_large(either_tab):
    either_tab.open("class-templates")
    assert either_tab.page.get_by_alt_text("The template for").count() == 10
    assert either_tab.page.get_by_alt_text("The template for automobile").bounding_box()["width"] > 180


def test_training_is_watched_and_scrubbed(tab):
    tab.open("class-templates", "training").press("One run")
    trained = first_template(tab)
    assert "validation images" in tab.takeaway
    assert tab.page.locator(".stPlotlyChart .scatterlayer .trace").count() == 3
    assert first_template(tab.choose("moment", 0)) != trained
    tab.page.get_by_role("button", name="Replay").click()
    tab.page.locator(".takeaway", has_text="After").wait_for()
    assert first_template(tab) != trained
    assert first_template(tab.settle()) == trained


def download_slide(tab):
    with tab.press("Share").page.expect_download() as started:
        tab.page.get_by_role("button", name="Templates (PNG)").click()
    return np.asarray(Image.open(started.value.path()).convert("RGB"))


def test_the_slide_holds_each_template_with_crisp_pixels(tab):
    slide = download_slide(tab.open("class-templates"))
    assert slide.shape == (1440, 2560, 3)
    enlarged = shipped_model().templates()[0].repeat(14, axis=0).repeat(14, axis=1)
    assert np.array_equal(slide[TOP : TOP + SIDE, LEFT : LEFT + SIDE], enlarged)


def test_the_slide_writes_chinese_and_long_names_under_their_pictures(tab):
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", ":lang=zh"]):
        pytest.skip("needs a Chinese font")
    names = ["a golden retriever asleep on a very long sofa in the sun", "cão", "W" * 40, "кошки", "猫", "狗"]
    names += ["一只在阳光下的长沙发上睡觉的金毛寻回犬和它的朋友", "soft-coated wheaten terrier", "x", "y"]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for label, name in enumerate(names):
            for number in range(6):
                files.writestr(f"pets/{name}/{number}.png", png([20 * label, 0, 200], number))
    upload(tab.open(), "Image set", "pets.zip", archive.getvalue())
    confirm(tab, "Use in the image lessons", '.stage[data-page="class-templates"]')
    order = tab.settle().page.locator(".figure .class-name").all_inner_texts()
    slide, ink = download_slide(tab), {}
    for position, name in enumerate(order):
        left, top = LEFT + position % 5 * (SIDE + GAP), TOP + SIDE + position // 5 * (SIDE + 130)
        ink[name] = slide[top : top + 130, left : left + SIDE + GAP].max(axis=2) < 128
        assert ink[name].any()
        assert not ink[name][:, SIDE + 2 :].any()  # it keeps clear of the next one
    assert np.count_nonzero(ink["猫"] != ink["狗"]) > 500  # two boxes would be alike


def test_scores_and_neighbors_follow_the_brush_before_it_is_lifted(tab):
    page = tab.open("class-templates", "paint").choose("brush-size", 16).press("red").page

    def answers():
        neighbors = [image.get_attribute("src") for image in page.get_by_alt_text("Neighbor").all()]
        return page.locator(".class-bars").inner_text(), neighbors

    bar, opening, box = page.locator(".bar"), answers(), page.locator("canvas.pad").bounding_box()
    assert bar.locator(".tabs").bounding_box()["y"] == pytest.approx(
        bar.locator(".actions").bounding_box()["y"]
    )
    page.mouse.move(box["x"] + 5, box["y"] + 0.7 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 0.7 * box["height"], steps=8)
    assert "Your paint" in tab.settle().takeaway
    scores, neighbors = answers()
    assert scores != opening[0] and neighbors != opening[1]
    page.mouse.up()
    tab.settle()
    color = "pad => [...pad.getContext('2d').getImageData(16, 22, 1, 1).data]"
    assert page.locator("canvas.pad").evaluate(color) == [0xD0, 0x28, 0x1C, 255]
    tab.key("z")
    assert answers() == opening
