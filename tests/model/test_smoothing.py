import numpy as np
from scipy.ndimage import convolve
from support import UTM

from hyperveg.core.model.smoothing import Neighborhood
from hyperveg.core.raster.grid import Grid

GRID = Grid((0, 1, 0, 0, 0, -1), 12, 12, UTM)


def smooth_image(image, valid_mask, guide, edge_scale):
    neighborhood = Neighborhood(GRID.window.to_pixels(), GRID, 1.0, 1)
    indices = tuple(neighborhood.pixels)
    return neighborhood.smooth_probabilities(
        image[indices][:, None], valid_mask[indices], guide[indices][None], edge_scale
    ).reshape(12, 12)


def test_smoothing_is_gaussian_mean_over_valid_pixels():
    rng = np.random.RandomState(0)
    valid_mask = rng.random_sample((12, 12)) > 0.2
    image = np.float32(rng.random_sample((12, 12)) * valid_mask)
    squares = np.add.outer(*[np.arange(-2, 3) ** 2] * 2)
    kernel = np.exp(-squares / 2) * (squares <= 5)
    expected = convolve(image, kernel, mode="constant") / convolve(valid_mask * 1.0, kernel, mode="constant")
    np.testing.assert_allclose(
        smooth_image(image, valid_mask, image, 0)[valid_mask], expected[valid_mask], atol=1e-6
    )


def test_edge_aware_smoothing_preserves_step():
    step, valid_mask = np.float32(np.tile(np.arange(12) > 5, (12, 1))), np.ones((12, 12), bool)
    np.testing.assert_allclose(smooth_image(step, valid_mask, step, 0.1), step, atol=1e-6)
    assert 0.2 < smooth_image(step, valid_mask, step, 0)[5, 5] < 0.5
