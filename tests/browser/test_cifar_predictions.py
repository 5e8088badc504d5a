def test_a_gallery_image_is_classified_and_its_neighbor_opens_into_arithmetic(either_tab):
    tab = either_tab.open("cifar-predictions")
    tab.page.get_by_alt_text("Test image 3:").click()
    tab.page.get_by_role("heading", name="Test image 3").wait_for()
    neighbor = tab.settle().page.get_by_role("button", name="Neighbor 2:")
    distance = neighbor.inner_text().split()[-1]
    neighbor.click()
    assert f"L1 = {distance} " in tab.settle().takeaway


def test_a_confusion_cell_leads_to_a_prediction(cifar_tab):
    tab = cifar_tab.open("cifar-predictions").choose("metric", "l2").choose("view", "evaluate")
    tab.press("Use the assignment’s setting").page.get_by_text("139 of 500 test images").wait_for()
    tab.page.get_by_role("button", name="truck called ship").click()
    tab.settle().page.get_by_alt_text(": truck").first.click()
    assert "the vote of 5 says ship" in tab.settle().takeaway
