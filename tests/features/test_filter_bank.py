import numpy as np
import pytest
from scipy import ndimage

from hyperveg.core.features.filter_bank import HALO, compute_filter_bank

pytestmark = pytest.mark.smoke

IMAGE = np.random.RandomState(0).normal(size=(70, 64)).astype(np.float32)
INTERIOR = np.s_[HALO:-HALO, HALO:-HALO]


def compute_features(image, with_structure=True):
    bank = compute_filter_bank(image[None], with_structure)
    return {name.removeprefix("channel 1 "): plane.reshape(image.shape) for name, plane in bank}


def smooth_triangle(image, width):
    """Strides 1, 2, ..., width / 2 of [1, 2, 1] / 4 make a triangle of this half-width."""
    weights = (width - np.abs(np.arange(1 - width, width))) / width**2
    return ndimage.convolve(image, np.outer(weights, weights))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tone 0", IMAGE),
        ("tone 3", smooth_triangle(IMAGE, 8)),
        ("x gradient 1", ndimage.correlate(smooth_triangle(IMAGE, 2), [[-1, 0, 0, 0, 1]])),
        ("edge strength 0", np.sqrt(2 * np.hypot(*np.gradient(IMAGE)))),
        ("energy 0", np.log(smooth_triangle((IMAGE - smooth_triangle(IMAGE, 2)) ** 2, 16))),
        ("white top-hat 7x7", ndimage.white_tophat(IMAGE, 7)),
        ("black top-hat 3x3", ndimage.black_tophat(IMAGE, 3)),
    ],
)
def test_filter_bank_matches_scipy(name, expected):
    np.testing.assert_allclose(compute_features(IMAGE)[name][INTERIOR], expected[INTERIOR], atol=1e-5)


def test_filter_bank_measures_ridge_and_anisotropy():
    rows, cols = np.indices(IMAGE.shape, np.float32)
    features = compute_features((rows + cols) ** 2 / 2)
    # The Hessian is [[1, 1], [1, 1]], with eigenvalues 2 and 0.
    np.testing.assert_allclose(features["ridge strength 0"][INTERIOR], 1)
    np.testing.assert_allclose(features["anisotropy 0"][INTERIOR], 1, atol=1e-5)
    assert compute_features(IMAGE)["anisotropy 0"][INTERIOR].mean() < 0.15


@pytest.mark.parametrize("with_structure", [False, True])
def test_filter_bank_reads_only_its_halo_and_keeps_nodata_local(with_structure):
    image = IMAGE.copy()
    image[:3, :3] = image[40:44, 30] = np.nan
    whole, cropped = (
        compute_features(image, with_structure),
        compute_features(image[5:, 4:-3], with_structure),
    )
    for name, plane in whole.items():
        np.testing.assert_array_equal(cropped[name][INTERIOR], plane[5:, 4:-3][INTERIOR], name)
        np.testing.assert_array_equal(np.isnan(plane), np.isnan(image), name)
