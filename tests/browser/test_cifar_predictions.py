import base64
import io

import numpy as np
from PIL import Image

from sources import generated_images

COUNT_DECODING = """() => {
  window.decoded = 0;
  const decode = window.atob;
  window.atob = (text) => ((window.decoded += text.length % 4096 === 0), decode(text));
}"""


def test_the_board_draws_the_query_with_its_own_pixels_and_decodes_pictures_once(tab):
    tab.open("cifar-predictions").choose("image", 0)
    drawn = np.asarray(Image.open(io.BytesIO(base64.b64decode(tab.picture.split(",")[1]))).convert("RGB"))
    colors = set(map(bytes, drawn.reshape(-1, 3)))
    away_from_the_badge = generated_images().test_images[0, 12:].reshape(-1, 3)
    assert set(map(bytes, away_from_the_badge)) <= colors  # smoothing would blend them
    assert tab.point_count == 30
    tab.page.evaluate(COUNT_DECODING)
    before = tab.picture
    assert tab.choose("k", 1).picture != before and tab.page.evaluate("decoded") == 0
    assert tab.choose("third-class", 2).point_count == 45 and tab.page.evaluate("decoded") > 0


def test_a_gallery_image_is_classified_and_its_neighbor_opens_into_arithmetic(either_tab):
    tab = either_tab.open("cifar-predictions", "predict")
    tab.page.get_by_alt_text("Test image 3:").click()
    tab.page.get_by_role("heading", name="Test image 3").wait_for()
    neighbor = tab.settle().page.get_by_role("button", name="Neighbor 2:")
    distance = neighbor.inner_text().split()[-1]
    neighbor.click()
    assert f"L1 = {distance} " in tab.settle().takeaway


def test_a_confusion_cell_leads_to_a_prediction(cifar_tab):
    tab = cifar_tab.open("cifar-predictions", "evaluate").choose("metric", "l2")
    tab.choose("train-size", 5000).choose("ties", "lowest").page.get_by_text("139 of 500").wait_for()
    tab.page.get_by_text("Confusion matrix", exact=True).click()
    tab.page.get_by_role("button", name="truck called ship").click()
    tab.settle().page.get_by_alt_text(": truck").first.click()
    assert "the vote of 5 says ship" in tab.settle().takeaway
