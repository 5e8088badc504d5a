"""Presenting and writing a lecture, in the same way on both hosts."""

from harness import back_row
from ui.scenes.lecture import Lecture


def arrive(tab, key, step):
    tab.page.keyboard.press(key)
    tab.page.locator(f'.scene[data-step="{step}"]').wait_for()
    return tab.settle()


def present_every_step(tab):
    """Returns what the back row would complain of."""
    lecture, faults = Lecture(), {}
    back_row.watch(tab).open().page.locator(".ways-in").get_by_text("Present").click()
    for step in lecture.steps:
        scene = lecture.scenes[step // 2]
        if scene.goal:
            continue
        arrive(tab, "PageDown" if step else "Shift", step)
        faults[scene.title, step % 2] = back_row.look(tab).faults
        assert (scene.answer if step % 2 else scene.question) in tab.page.inner_text(".scene")
        assert tab.page.locator(".choice").count() == len(scene.choices)
        assert tab.page.locator(".choice.right").count() == (step % 2 and bool(scene.choices))
        assert tab.page.locator(".fault, .notice, .stage img:not([alt])").count() == 0
        assert not tab.page.locator(".takeaway p").first.is_visible()
    assert not tab.page.get_by_role("link", name="L1 vs L2").is_visible()
    return {step: found for step, found in faults.items() if found}


def add_scene(tab, title):
    tab.press("Lecture").press("Add this view as a scene").page.get_by_label("Title").fill(title)
    return tab.press("Done")


def scene_titles(tab):
    if not tab.page.is_visible(".scene-list"):
        tab.press("Lecture")
    names = tab.page.locator(".scene-list .name > :first-child").all_inner_texts()
    return [name.split(". ", 1)[1] for name in names]
