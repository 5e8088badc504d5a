def first_template(tab):
    return tab.page.locator(".figure img").first.get_attribute("src")


def test_the_cifar_templates_are_there_at_once_and_large(either_tab):
    either_tab.open("class-templates")
    assert either_tab.page.get_by_alt_text("The template for").count() == 10
    assert either_tab.page.get_by_alt_text("The template for automobile").bounding_box()["width"] > 180


def test_training_is_watched_and_scrubbed(tab):
    tab.open("class-templates", "training")
    trained = first_template(tab)
    assert "validation images" in tab.takeaway
    assert tab.page.locator(".stPlotlyChart .scatterlayer .trace").count() == 3
    assert first_template(tab.choose("moment", 0)) != trained
    tab.page.get_by_role("button", name="Replay").click()
    tab.page.locator(".takeaway", has_text="After").wait_for()
    assert first_template(tab) != trained
    assert first_template(tab.settle()) == trained
