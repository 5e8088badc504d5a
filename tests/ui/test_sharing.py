import base64
import io
import re

import numpy as np
import pytest
import zxingcpp
from PIL import Image

from harness.visitor import Visitor, text_of
from ui.scenes.point_set import PointSet
from ui.widgets.sharing import sharing_html, site_address

SITE = "https://example.edu/lab/"


def scanned(visitor):
    (source,) = re.findall(r'<img[^>]*base64,([^"]*)', sharing_html(visitor.session, SITE))
    code = Image.open(io.BytesIO(base64.b64decode(source))).convert("L")
    return zxingcpp.read_barcode(
        code.resize((4 * code.width,) * 2, Image.Resampling.NEAREST)
    ).text, code.width


@pytest.mark.parametrize(("edited", "most_squares"), [(False, 81), (True, 121)])
def test_the_qr_code_opens_the_same_picture(edited, most_squares):
    lecturer = Visitor("nearest-neighbors").set({"k": 7, "main.dataset": "rings", "main.seed": 5})
    link, squares = scanned(lecturer.send("add", board="main", at=[(0, 4)]) if edited else lecturer)
    student = Visitor().send("link", fragment=link.removeprefix(SITE))
    assert student.frame["boards"] == lecturer.frame["boards"]
    assert student.frame["points"]["xy"] == lecturer.frame["points"]["xy"]
    assert squares <= most_squares


def test_too_many_points_for_a_qr_code_still_give_a_link():
    visitor = Visitor("nearest-neighbors").set({"main.size": 500}).send("erase", board="main", rows=[0])
    words = text_of(sharing_html(visitor.session, SITE))
    assert f"{SITE}#scene=" in words and "too many points for a QR code" in words


@pytest.mark.parametrize(
    ("address", "local"), [("http://localhost:8501/x", True), ("http://[::1]/", True), (SITE, False)]
)
def test_a_link_to_this_computer_says_so(address, local):
    assert ("only on this computer" in sharing_html(Visitor().session, address)) == local


@pytest.mark.parametrize("typed", [SITE, " example.edu/lab ", "https://example.edu/lab/?a=1#scene=abc"])
def test_a_sites_address_as_people_type_it(typed):
    assert site_address(typed) == SITE


@pytest.mark.parametrize(
    "typed", ["my site", "file:///home/site", "javascript:alert(1)", "C:\\site", "https://"]
)
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(ValueError, match="no web address"):
        site_address(typed)


def test_the_qr_code_of_a_table_holds_its_points():
    lecturer, table = Visitor("choosing-k"), PointSet(np.arange(12.0).reshape(6, 2) / 4, np.arange(6) % 2)
    lecturer.workspace.use_table(table, lecturer.shown)
    student = Visitor().send("link", fragment=scanned(lecturer.set())[0].removeprefix(SITE))
    assert student.shown.boards[0].points.xy.tolist() == table.xy.tolist()
