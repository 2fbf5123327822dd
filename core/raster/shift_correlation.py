"""How well the cube explains the finer image on one window, as a function of the shift between them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import gaussian_filter, map_coordinates

from .bands import BandMetadata
from .grid import Grid, Window
from .reader import RasterReader

SEARCH_RADIUS = 10  # cube pixels
STEPS_PER_PIXEL = 2
MAX_CUBE_BANDS, MAX_FINE_BANDS, MAX_COMPONENTS = 16, 4, 6
MAX_VISIBLE_NEAR_INFRARED = 1000  # nm
MIN_PIXEL_COUNT = 50
PSF_SIGMA = 0.35  # of the cube's point spread function, in its pixels
SAMPLES_PER_CUBE_PIXEL = 4  # the finer image is averaged down to at least this, along each axis
MAX_STRIP_PIXELS = 1 << 20


def correlate_window(cube: RasterReader, fine_image: RasterReader, window: Window) -> np.ndarray | None:
    """Return R² of the finer image's detail on the cube's, or None if `window` of the cube has too little.

    The result is square, with zero shift at its center. A step down or right moves the cube by
    1 / STEPS_PER_PIXEL of a pixel in that direction.
    """
    planes = cube.read(window.pad(1), _select_bands(cube, MAX_CUBE_BANDS))
    detail = _compute_detail(planes, 1).reshape(len(planes), -1)
    valid_counts = np.isfinite(detail).sum(axis=1)
    detail = detail[valid_counts >= 0.9 * valid_counts.max()]
    valid_mask = np.isfinite(detail).all(axis=0)
    if valid_mask.sum() < MIN_PIXEL_COUNT:
        return None
    # A regression, since the spectral response of the finer image is unknown.
    _, singular_values, basis = np.linalg.svd(detail[:, valid_mask].astype(float), full_matrices=False)
    basis = basis[singular_values > 1e-4 * singular_values[0]][:MAX_COMPONENTS].astype(np.float32)
    if not len(basis):
        return None

    planes = _simulate_cube_pixels(fine_image, cube.grid, window.pad(SEARCH_RADIUS + 1))
    span = [STEPS_PER_PIXEL * (length - 1) + 1 for length in (window.height, window.width)]
    scores = []
    for plane in np.nan_to_num(_compute_detail(planes, STEPS_PER_PIXEL)):
        if np.count_nonzero(plane) >= MIN_PIXEL_COUNT * STEPS_PER_PIXEL**2:
            views = sliding_window_view(plane / np.abs(plane).max(), span)
            shifted = views[..., ::STEPS_PER_PIXEL, ::STEPS_PER_PIXEL].reshape(-1, window.size)
            shifted = shifted if valid_mask.all() else shifted[:, valid_mask]
            total = np.maximum(np.einsum("ij,ij->i", shifted, shifted), 1e-12)
            scores.append((np.square(shifted @ basis.T).sum(axis=1) / total).reshape(views.shape[:2]))
    return np.mean(scores, axis=0) if scores else None


def _select_bands(raster: RasterReader, max_count: int) -> list[BandMetadata]:
    """Return evenly spaced bands, of the visible and near infrared if the wavelengths are known."""
    bands = [band for band in raster.bands if not (band.is_alpha or band.is_bad or band.texture)]
    bands = [band for band in bands if 0 < (band.wavelength or 0) < MAX_VISIBLE_NEAR_INFRARED] or bands
    bands = bands or raster.bands
    count = min(len(bands), max_count)
    return [bands[int((index + 0.5) * len(bands) / count)] for index in range(count)]


def _compute_detail(planes: np.ndarray, stride: int) -> np.ndarray:
    """Return the Laplacian, `stride` smaller on each side. Smooth trends would correlate at any shift."""
    inner, before, after = slice(stride, -stride), slice(None, -2 * stride), slice(2 * stride, None)
    center = planes[:, inner, inner]
    neighbors = ((before, inner), (after, inner), (inner, before), (inner, after))
    return np.sum([center - planes[:, rows, cols] for rows, cols in neighbors], axis=0)


def _simulate_cube_pixels(fine_image: RasterReader, cube_grid: Grid, window: Window) -> np.ndarray:
    """Blur the finer image like the cube, and sample it at STEPS_PER_PIXEL points a pixel of `window`."""
    rows, cols = (
        start + 0.5 + np.arange(STEPS_PER_PIXEL * (length - 1) + 1) / STEPS_PER_PIXEL
        for start, length in ((window.row, window.height), (window.col, window.width))
    )
    positions = np.stack(np.meshgrid(cols, rows), axis=-1)
    fine_positions = cube_grid.transform_positions(fine_image.grid, positions.reshape(-1, 2))
    coordinates = fine_positions.T[::-1].reshape(2, len(rows), len(cols))
    # The size of a cube pixel, in rows and in columns of the finer image.
    ratios = STEPS_PER_PIXEL * np.hypot(*(coordinates[:, [1, 0], [0, 1]] - coordinates[:, 0, :1]).T)
    factor = max(int(ratios.min() / SAMPLES_PER_CUBE_PIXEL), 1)

    bands = _select_bands(fine_image, MAX_FINE_BANDS)
    fine_window = cube_grid.transform_window(fine_image.grid, window.pad(1))
    if min(fine_window.height, fine_window.width) < factor:
        return np.full((len(bands), len(rows), len(cols)), np.nan, np.float32)
    sums, weights = _read_block_means(fine_image, fine_window, bands, factor)
    coordinates = (coordinates - np.reshape(fine_window[:2], (2, 1, 1))) / factor - 0.5
    sigmas = PSF_SIGMA * np.sqrt(np.maximum((ratios / factor) ** 2 - 1, 0))

    def sample_blurred(planes: np.ndarray) -> np.ndarray:
        return np.array(
            [map_coordinates(gaussian_filter(plane, sigmas), coordinates, order=1) for plane in planes]
        )

    sums, weights = sample_blurred(sums), sample_blurred(weights)
    return sums / np.where(weights > 0.7, weights, np.float32(np.nan))


def _read_block_means(
    raster: RasterReader, window: Window, bands: Sequence[BandMetadata], factor: int
) -> np.ndarray:
    """Return the means of the values, with 0 for nodata, and of the valid mask, on blocks of factor²."""
    height, width = window.height // factor, window.width // factor
    strip_height = max(MAX_STRIP_PIXELS // (width * factor**2), 1)
    means = np.empty((2, len(bands), height, width), np.float32)
    for row in range(0, height, strip_height):
        row_count = min(strip_height, height - row)
        strip = Window(window.row + row * factor, window.col, row_count * factor, width * factor)
        values = raster.read(strip, bands)
        valid_mask = ~np.isnan(values)
        for output, planes in zip(means, (np.where(valid_mask, values, 0), valid_mask), strict=True):
            row_sums = planes.reshape(len(bands), row_count, factor, -1).sum(axis=2, dtype=np.float32)
            output[:, row : row + row_count] = sum(row_sums[..., col::factor] for col in range(factor))
    return means / factor**2
