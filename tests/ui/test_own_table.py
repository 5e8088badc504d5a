import pytest

from ui.scenes.point_set import COLOR_NAMES
from ui.widgets.own_table import color_slots


@pytest.mark.parametrize(
    ("classes", "slots", "names"),
    [
        (("blue", "green", "red"), [0, 2, 1], COLOR_NAMES),
        (("gray", "red"), [9, 1], COLOR_NAMES),
        (("Red", "White"), [1, 0], ("White", "Red")),
        (("green", "other"), [2, 0], ("other", "red", "green")),
        (("cat", "dog", "eel"), [0, 1, 2], ("cat", "dog", "eel")),
    ],
)
def test_a_class_named_after_a_color_gets_that_color(classes, slots, names):
    assert color_slots(classes) == (slots, names)
