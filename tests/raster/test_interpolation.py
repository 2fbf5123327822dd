import numpy as np
from scipy.ndimage import map_coordinates
from support import UTM

from hyperveg.core.raster.grid import Grid
from hyperveg.core.raster.interpolation import BilinearResampler

SOURCE, TARGET = Grid((0, 30, 0, 0, 0, -30), 6, 7, UTM), Grid((4, 7, 0, -2, 0, -7), 25, 29, UTM)
ROWS, COLS = (np.indices((25, 29)) + 0.5) * 7 / 30 + np.reshape([2 / 30, 4 / 30], (2, 1, 1))


def resample_plane(plane):
    resampler = BilinearResampler(SOURCE, TARGET, TARGET.window.to_pixels())
    rows, cols = resampler.source_pixels
    values = np.pad(plane, 1, constant_values=np.nan)[rows + 1, cols + 1]
    return resampler.resample_values(values[None].astype(np.float32)).reshape(25, 29)


def test_bilinear_resampler_matches_scipy():
    plane = np.random.RandomState(0).random_sample((6, 7))
    expected = map_coordinates(plane, [ROWS - 0.5, COLS - 0.5], order=1, mode="nearest")
    np.testing.assert_allclose(resample_plane(plane), expected, atol=1e-6)


def test_bilinear_resampler_neither_widens_nor_fills_nodata():
    plane = np.full((6, 7), 5.0)
    plane[2, 3] = np.nan
    np.testing.assert_allclose(resample_plane(plane), plane[ROWS.astype(int), COLS.astype(int)], atol=1e-5)
