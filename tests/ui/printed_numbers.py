"""Comparing what a view's program prints with what its page shows."""

import io
import re
from contextlib import redirect_stdout

from tests.ui.helpers import run_python


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e-\d+)?", text.replace("−", "-"))]


def assert_page_shows_printed_numbers(visitor, count):
    """The program prints `count` numbers, and the page has each: exactly, in decimals or as a percentage."""
    with redirect_stdout(io.StringIO()) as output:
        run_python(visitor)
    titles = [board["title"] for board in visitor.frame["boards"]]
    markup = " ".join([visitor.frame["takeaway"], visitor.frame["panel"], visitor.frame["figure"], *titles])
    on_page = set(re.findall(r"-?\d+(?:\.\d+)?%?", re.sub(r"<[^>]*>", " ", markup).replace("−", "-")))
    printed = numbers_in(output.getvalue())
    assert len(printed) == count
    for number in printed:
        forms = {f"{round(number, 4):g}", f"{number:z.2f}", f"{number:.3f}", f"{number:.1%}", f"{number:.0%}"}
        assert forms & on_page, f"{number} is not on the page: {visitor.takeaway}"
