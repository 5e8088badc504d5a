"""The paints, and a sketch made with them."""

import numpy as np

PAINTS = {
    "sky": "#8fc1ee",
    "blue": "#1f4f9c",
    "green": "#5c9a32",
    "brown": "#6b3d1e",
    "sand": "#dcb97f",
    "red": "#d0281c",
    "white": "#ffffff",
    "gray": "#808080",
    "black": "#101010",
}
_LETTERS = {".": "sky", "~": "green", "#": "brown", "%": "black"}
_SKETCH = """
    ................
    ................
    ...%............
    ..##%...........
    .####%..........
    .#.###%.........
    ....########%%..
    ....#########%..
    ~~~~#########%~~
    ~~~~#########~%~
    ~~~~##~~~~~##~~~
    ~~~~#~#~~~#~#~~~
    ~~~~#~#~~~#~#~~~
    ~~~~%~%~~~%~%~~~
    ~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~
"""


def _rgb(paint: str) -> list[int]:
    return list(bytes.fromhex(PAINTS[paint][1:]))


BLANK = np.full((32, 32, 3), _rgb("gray"), np.uint8)
SKETCH = np.array([[_rgb(_LETTERS[letter]) for letter in row] for row in _SKETCH.split()], np.uint8)
SKETCH = SKETCH.repeat(2, axis=0).repeat(2, axis=1)
HORSE = np.array([[letter in "#%" for letter in row] for row in _SKETCH.split()]).repeat(2, 0).repeat(2, 1)
