import numpy as np
from scipy.ndimage import uniform_filter

from hyperveg.core.features.diffusion import diffuse, list_window_pairs


def test_diffuse_with_uniform_guide_is_box_filter():
    values = np.random.RandomState(0).random_sample((2, 12, 13)).astype(np.float32)
    expected = uniform_filter(values, (1, 9, 9))
    diffuse(values, np.zeros((1, 12, 13), np.float32), list_window_pairs([1, 3]))
    np.testing.assert_allclose(values[:, 4:-4, 4:-4], expected[:, 4:-4, 4:-4], atol=1e-6)


def test_diffuse_stops_at_edges_and_nodata():
    values, guide = np.float32([[[3, 0, 9, 6, 0]]]), np.float32([[[0, 0, np.nan, 1, 50]]])
    diffuse(values, guide, list_window_pairs([1]))
    np.testing.assert_allclose(values, [[[2, 1, 9, 6, 0]]])
