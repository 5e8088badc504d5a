def test_a_click_on_the_image_moves_the_window_of_numbers(either_tab):
    either_tab.open("the-problem").press("Zoom in on row 30, column 2")
    grid = either_tab.page.get_by_role("img", name="Rows 24 to 31, columns 0 to 7")
    assert len(grid.inner_text().split()) == 8 * 8 * 3


def test_sliders_alter_the_image_and_tune_the_rule(tab):
    tab.open("the-problem", "challenges").page.get_by_role("button", name="the camera moves").click()
    tab.page.get_by_text("Viewpoint alone changes").wait_for()
    assert "No number has changed" in tab.choose("viewpoint", 0).takeaway
    assert "right on 50.0%" in tab.choose("view", "rule").choose("threshold", 100).takeaway
