import numpy as np
import pytest
from PIL import ImageColor
from scipy.spatial.distance import pdist

from ui.widgets.palette import CLASS_STYLES

# On linear RGB: Machado, Oliveira and Fernandes (2009), at full severity.
VISION = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def cielab(colors, vision):
    rgb = np.array([ImageColor.getrgb(color) for color in colors]) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    seen = np.clip(linear @ np.transpose(vision), 0, 1)
    x, y, z = np.cbrt(seen @ RGB_TO_XYZ.T / RGB_TO_XYZ.sum(axis=1)).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_all_ten_colors_stay_apart(vision):
    assert pdist(cielab([style.color for style in CLASS_STYLES], VISION[vision])).min() > 18


def test_each_class_has_its_own_shape():
    assert len({str(style.outline) for style in CLASS_STYLES}) == 10
