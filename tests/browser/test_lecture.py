import json
from pathlib import Path

from ui.scenes.lecture import Lecture

MISFITS = """() => {
  const scrolls = (selector) => [...document.querySelectorAll(selector)]
    .some((part) => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2);
  return ["[data-testid=stMain]", ".panel"].filter(scrolls);
}"""


def arrive(tab, key, step):
    tab.page.keyboard.press(key)
    tab.page.locator(f'.scene[data-step="{step}"]').wait_for()
    return tab.settle()


def test_the_whole_lecture_by_keyboard(either_tab):
    tab, lecture = either_tab.open().key("p"), Lecture()
    assert not tab.page.get_by_role("link", name="L1 vs L2").is_visible()
    for step in lecture.steps:
        scene = lecture.scenes[step // 2]
        arrive(tab, "PageDown", step)
        assert (scene.answer if step % 2 else scene.question) in tab.page.locator(".scene").inner_text()
        assert tab.page.locator(".stage").get_attribute("data-page") == scene.page
        assert tab.page.locator(".takeaway p").first.is_visible() == bool(step % 2)
        assert tab.page.locator(".fault, .stage img:not([alt])").count() == 0
        assert tab.page.evaluate(MISFITS) == [], scene.title
    for step in lecture.steps[-2:-9:-1]:
        arrive(tab, "PageUp", step)


def test_quick_key_presses_across_pages_all_count_and_a_refresh_keeps_the_place(tab):
    tab.open("nearest-neighbors")
    for _ in range(8):
        tab.page.keyboard.press("PageDown")
    arrive(tab, "PageDown", 14).page.reload()
    arrive(tab.settle(), "PageDown", 15)


def test_keys_for_class_k_metric_and_help(tab):
    tab.open("nearest-neighbors").key("+").key("+").key("-").key("m").key("4")
    assert "6-NN with the L1 distance" in tab.board.get_attribute("aria-label")
    assert "1 yellow" in tab.click((0.97, 0.03)).board.get_attribute("aria-label")
    assert tab.key("?").page.get_by_role("dialog", name="Keyboard shortcuts").is_visible()


def test_a_pinned_picture_stays_while_the_live_one_changes(tab):
    before = tab.open("nearest-neighbors").picture
    tab.key("s").choose("k", 1)
    assert tab.page.locator(".pinned canvas").evaluate("canvas => canvas.toDataURL()") == before
    assert tab.key("s").page.locator(".pinned canvas").count() == 0


def test_a_lecturer_writes_a_scene_keeps_it_through_a_refresh_and_saves_it(tab):
    def dialog_action(label):
        tab.page.get_by_role("button", name=label).click()
        tab.page.get_by_role("dialog").wait_for(state="detached")
        return tab.settle()

    tab.open("nearest-neighbors").press("Lecture").page.get_by_label("Question for the room").fill(
        "<b>k = 9?</b>"
    )
    dialog_action("Add this view as a scene").choose("k", 9).press("Lecture")
    dialog_action("Make this view the scene’s reveal").page.reload()
    last = 2 * len(Lecture().scenes)
    arrive(tab.settle(), "r", last)
    assert "<b>k = 9?</b>" in tab.page.locator(".scene").inner_text()
    assert "9 nearest" in arrive(tab, "PageDown", last + 1).takeaway

    tab.press("Lecture").page.get_by_role("tab", name="Save and open").click()
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name="Save this lecture").click()
    assert json.loads(Path(started.value.path()).read_text("utf-8"))["scenes"][-1]["reveal"] == {
        "settings": {"k": 9}
    }
