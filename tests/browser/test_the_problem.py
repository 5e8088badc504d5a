def test_a_click_on_the_image_moves_the_window_of_numbers(either_tab):
    either_tab.open("the-problem").press("Zoom in on row 30, column 2")
    grid = either_tab.page.get_by_role("img", name="Rows 24 to 31, columns 0 to 7")
    assert len(grid.inner_text().split()) == 8 * 8 * 3


def test_sliders_alter_the_image_and_tune_the_rule(tab):
    tab.open("the-problem", "challenges").choose("viewpoint", 0)
    assert "No number has changed" in tab.takeaway
    assert "flips from" in tab.choose("illumination", 100).takeaway
    assert "right on 50.0%" in tab.choose("view", "rule").choose("threshold", 100).takeaway
