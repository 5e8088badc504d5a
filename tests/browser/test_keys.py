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
