import io

import numpy as np
import pytest
from PIL import Image

from mkdocs_explorable.figures.png import png


@pytest.mark.parametrize("shape", [(1, 1, 2), (7, 300, 2), (300, 7, 4), (40, 40, 4)])
@pytest.mark.parametrize("is_smooth", [False, True])
def test_a_png_opens_with_its_very_pixels(shape, is_smooth):
    steps = np.random.default_rng(0).choice(np.array([0, 1, 255], np.uint8), shape)
    pixels = steps.cumsum(axis=1, dtype=np.uint8) if is_smooth else steps
    Image.open(io.BytesIO(png(pixels))).verify()
    assert np.array_equal(Image.open(io.BytesIO(png(pixels))), pixels)
