def test_the_test_score_opens_on_a_commitment_and_a_drag_seals_it_again(tab):
    tab.open("choosing-k").choose("k", 13)
    assert "test points" not in tab.takeaway
    assert "only look" in tab.press("Commit and test").takeaway
    tab.drag((0.05, 0.05), (0.1, 0.1))
    assert "test points" not in tab.takeaway
    assert "peek 2" in tab.press("Peek again").takeaway


def test_stepping_through_the_folds_redraws_the_board(tab):
    first = tab.open("choosing-k", "folds").picture
    assert tab.press("Next fold").picture != first
    assert "in fold 2" in tab.page.locator(".board figcaption").inner_text()
    assert tab.choose("fold", 1).picture == first


def test_a_reset_and_a_reload_do_not_take_back_a_look(tab):
    tab.open("choosing-k").choose("k", 13).press("Commit and test").press("Reset")
    tab.page.reload()
    assert "peek 2" in tab.press("Peek again").takeaway
