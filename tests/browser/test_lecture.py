"""The hall, study mode, the handout, and writing one's own lecture."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import back_row
from tests.browser.lecturing import add_scene, arrive, present_every_step, scene_titles
from ui.scenes.format import Scene, write_link
from ui.scenes.lecture import Lecture, built_in_scenes

TITLES = [scene.title for scene in built_in_scenes()]
SAMPLE = Path(__file__).parents[1] / "ui/stored/lecture-3.json"
PAGE = "nearest-neighbors"
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


def with_sample(tab, content=None):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": content or SAMPLE.read_bytes()}
    tab.press("Lecture").page.locator("input[type=file]").set_input_files(file)
    tab.page.locator('.scene[data-step="0"]').wait_for()
    return tab.settle()


def test_every_step_fits_and_reads_from_the_back_row(either_tab):
    assert present_every_step(either_tab) == {}


def test_the_back_row_would_notice_a_full_page(tab):
    faults = " ".join(back_row.look(back_row.watch(tab).open("l1-vs-l2", "units")).faults)
    assert "under 18 px" in faults and "height (cm)" in faults and "controls" in faults


def test_quick_key_presses_across_pages_all_count_and_a_refresh_keeps_the_place(tab):
    steps = Lecture().steps
    first = steps.index(int(tab.open(PAGE).key("PageDown").page.get_attribute(".scene", "data-step")))
    for _ in range(8):
        tab.page.keyboard.press("PageDown")
    arrive(tab, "PageDown", steps[first + 9]).page.reload()
    arrive(tab.settle(), "PageUp", steps[first + 8])


def test_one_key_brings_the_controls_back_and_the_notes_follow_in_their_window(tab):
    with_sample(tab.open(PAGE))
    with tab.page.expect_popup() as opened:
        tab.key("l")
    notes, distance = opened.value, tab.page.locator("[data-name=metric]")
    notes.get_by_text("Next: Two points").wait_for()
    assert "All three of them vote" in notes.inner_text("main")
    assert "All three" not in tab.page.inner_text("body")
    assert [distance.count(), tab.key("c") and distance.count(), tab.key("c") and distance.count()] == [
        0,
        1,
        0,
    ]

    tab.page.reload()
    tab.settle()
    notes.keyboard.press("PageDown")
    tab.page.locator(".hall.answered").wait_for()
    tab.key("PageDown")
    notes.get_by_text("The end").wait_for()


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "phone"])
def test_a_student_answers_reads_why_and_goes_on_another_day(new_tab, plain_server, screen):
    tab = new_tab(plain_server, **screen).open()
    tab.page.locator(".ways-in").get_by_text("Study").click()
    tab.page.locator('.scene[data-step="0"]').wait_for()
    scene = built_in_scenes()[1]
    wrong = next(choice for choice in scene.choices if not choice.right)
    tab.settle().press("Next").page.locator(".choice", has_text=wrong.text).click()
    assert wrong.reason in tab.page.inner_text(".choice.mistaken")
    for both in (".figure", ".study .answer"):
        expect(tab.settle().page.locator(both)).to_be_in_viewport(ratio=0.5)
    assert tab.settle().page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    later = tab.sibling().open()
    later.page.get_by_text("Go on where you stopped").click()
    later.page.locator('.scene[data-step="2"] .done').wait_for()


def test_a_link_to_a_scene_keeps_its_question_through_a_reload_and_leaves_the_lecture_alone(tab):
    scene = Scene(page=PAGE, question="Is <b>9</b> smoother?", answer="Yes.", reveal={"settings": {"k": 9}})
    tab.page.goto(f"{tab.url}/{write_link(scene)}")
    tab.page.get_by_text(scene.question).wait_for()
    tab.settle().page.reload()
    assert "9 nearest" in tab.settle().press("Reveal").takeaway
    assert scene_titles(tab) == TITLES


def test_the_handout_has_each_picture_and_its_notes_and_leaves_the_page_as_it_was(tab):
    scenes = json.loads(SAMPLE.read_bytes())
    scenes["scenes"].append({"page": "choosing-k", "title": "A chart"})
    with_sample(tab.open(PAGE), json.dumps(scenes).encode()).click((0.03, 0.05))
    before = tab.picture
    tab.press("Lecture").page.get_by_role("button", name="Print a handout").click()
    tab.page.get_by_text("The handout is ready").wait_for()
    entries = tab.page.locator(".handout section")
    assert entries.locator("h2").all_inner_texts() == ["1/3 Outvoted", "2/3 Two points", "3/3 A chart"]
    assert (
        "3 nearest" in entries.first.inner_text() and "All three of them vote" in entries.first.inner_text()
    )
    red, _, blue, _ = entries.locator("canvas").first.evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(canvas.width / 2, 9, 1, 1).data]"
    )
    assert red > blue and entries.last.locator(".trace").count()
    tab.page.emulate_media(media="print")
    assert entries.last.is_visible() and not tab.board.is_visible()
    tab.page.emulate_media(media="screen")
    tab.page.keyboard.press("Escape")
    tab.page.locator(".study").wait_for()
    tab.page.wait_for_function("old => document.querySelector('canvas').toDataURL() === old", arg=before)


def test_a_lecturer_starts_from_empty_writes_a_scene_and_saves_it(tab):
    tab.open(PAGE).press("Lecture").press("Start from empty").page.reload()
    assert scene_titles(tab.settle()) == []
    tab.press("Add this view as a scene")
    words = {"Question for the room": "<b>k = 9?</b>", "Choice A": "Rougher", "Choice C": "Smoother"}
    for label, text in words.items():
        tab.page.get_by_label(label).fill(text)
    tab.page.get_by_label("C is right").check()
    tab.page.get_by_role("checkbox", name="Neighbors k").check()
    tab.page.get_by_label("Notes").fill("Typed last.")
    tab.key("Escape").choose("k", 9).press("Lecture").press("Edit").press("Make this view the scene’s reveal")
    tab.page.reload()
    assert "<b>k = 9?</b>" in arrive(tab.settle(), "r", 0).page.inner_text(".scene")
    assert "9 nearest" in arrive(tab, "PageDown", 1).takeaway

    with tab.press("Lecture").page.expect_download() as started:
        tab.press("Save this lecture")
    (scene,) = json.loads(Path(started.value.path()).read_text("utf-8"))["scenes"]
    assert scene["choices"] == [{"text": "Rougher"}, {"text": "Smoother", "right": True}]
    assert (scene["reveal"], scene["controls"], scene["notes"]) == (
        {"settings": {"k": 9}},
        ["k"],
        "Typed last.",
    )


@pytest.mark.parametrize("pause", [0, 400])
def test_a_double_click_removes_one_scene_and_it_can_be_put_back_after_a_reload(tab, pause):
    scene_titles(add_scene(tab.open(PAGE), "Mine"))
    tab.page.get_by_role("button", name="Remove", exact=True).nth(1).hover()
    for _ in range(2):
        tab.page.mouse.down(), tab.page.mouse.up()
        tab.page.wait_for_timeout(pause)
    tab.settle().page.reload()
    assert scene_titles(tab.settle()) == [TITLES[0], *TITLES[2:], "Mine"]
    assert scene_titles(tab.press("Put back")) == [*TITLES, "Mine"]
