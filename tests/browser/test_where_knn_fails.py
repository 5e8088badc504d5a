def test_the_timings_arrive_as_four_lines(tab):
    tab.open("where-knn-fails")
    tab.page.locator(".scatterlayer .js-line").nth(3).wait_for(state="attached")
    assert "With 10,000 images" in tab.takeaway


def test_the_slider_moves_all_three_distances_together(tab):
    tab.open("where-knn-fails", "same-distance").choose("distance", 1000)
    printed = tab.page.locator(".where-knn-fails-distance").all_inner_texts()
    assert [round(float(text[5:].replace(",", "")), -2) for text in printed] == [1000] * 3
