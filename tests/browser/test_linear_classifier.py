PAGE = "linear-classifier"


def test_typing_a_weight_changes_the_answer(tab):
    tab.open(PAGE).page.get_by_label("Weight of pixel 2 for cat").fill("2.5")
    assert "596.2, so the answer is cat" in " ".join(tab.settle().takeaway.split())


def test_regions_follow_a_dragged_line_and_descent_repairs_it(tab):
    tab.open(PAGE, "lines")
    panel = tab.page.locator(".formulas")
    before, frames = panel.inner_text(), tab.frame_count
    tab.page.mouse.move(*tab.pixel((0.306, 0.483)))  # the handle on blue's line
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel((0.3, 0.8)), steps=5)
    tab.settle()
    assert tab.frame_count > frames
    assert panel.inner_text() != before
    tab.page.mouse.up()
    assert tab.point_count == 60
    assert "In 60 steps the loss" in tab.settle().press("Run").takeaway


def test_the_hidden_layer_is_seen_to_learn(tab):
    frames = tab.open(PAGE, "hard-cases").press("Three islands").frame_count
    assert "gets 100% of the 200 training points" in tab.choose("hidden", True).takeaway
    assert tab.frame_count > frames + 20
