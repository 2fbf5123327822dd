"""Fitting the projections of the cube's spectra, without labels."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..raster.bands import BandMetadata
from ..raster.reader import RasterReader
from ..runtime.run import Run
from .diffusion import compute_squared_distances, compute_typical_distance, list_window_pairs
from .mnf import solve_mnf
from .patches import compute_mean_and_covariance, compute_standardized_axes, sample_patches
from .source import compute_cube_pixel_size, find_native_grid
from .spectral_source import GUIDE_COMPONENT_COUNT, SpectralSpec, compute_brightness

PCA_COMPONENT_COUNT, MNF_COMPONENT_COUNT, SHAPE_COMPONENT_COUNT = 12, 20, 30
MIN_BRIGHTNESS_FRACTION = 0.02  # of the mean brightness
EDGE_SCALE = 2.8  # typical distances between neighboring cube pixels
# Added to each band's noise variance, as a fraction of its total variance. Without it, a difference between
# classes that no patch has an edge of would count as a direction without noise, and be dropped.
MIN_NOISE_FRACTION = 1e-7


def fit_spectral_spec(
    input_name: str, raster: RasterReader, bands: Sequence[BandMetadata], run: Run
) -> SpectralSpec:
    patches = sample_patches(raster, bands, run)
    stride = round(compute_cube_pixel_size(find_native_grid(raster, bands), raster.grid))
    mean, covariance = compute_mean_and_covariance(patches)
    pca_axes = compute_standardized_axes(covariance, PCA_COMPONENT_COUNT)
    mnf_axes = _fit_mnf_axes(patches, mean, covariance, stride)[:, :MNF_COMPONENT_COUNT]
    guides = [np.tensordot(mnf_axes[:, :GUIDE_COMPONENT_COUNT].T, patch, 1) for patch in patches]
    distances = [
        compute_squared_distances(guide, pairs) for guide in guides for pairs in list_window_pairs([stride])
    ]
    edge_scale = EDGE_SCALE * compute_typical_distance(np.concatenate(distances, axis=None))

    run.raise_if_cancelled()
    min_brightness = MIN_BRIGHTNESS_FRACTION * float(np.sqrt((mean**2 + np.diag(covariance)).mean())) or 1.0
    for patch in patches:
        patch /= compute_brightness(patch, min_brightness)
    shape_mean, shape_covariance = compute_mean_and_covariance(patches)
    # Normalizing removes one degree of freedom.
    shape_count = min(SHAPE_COMPONENT_COUNT, len(bands) - 1)
    shape_axes = _fit_mnf_axes(patches, shape_mean, shape_covariance, stride)[:, :shape_count]
    return SpectralSpec(
        input_name,
        tuple(band.number for band in bands),
        np.vstack([pca_axes.T, mnf_axes.T, shape_axes.T]),
        np.concatenate([mean @ pca_axes, mean @ mnf_axes, shape_mean @ shape_axes]),
        (pca_axes.shape[1], mnf_axes.shape[1], shape_axes.shape[1]),
        min_brightness,
        edge_scale,
    )


def _fit_mnf_axes(
    patches: list[np.ndarray], mean: np.ndarray, covariance: np.ndarray, stride: int
) -> np.ndarray:
    """Return (band_count, component_count), with noise estimated from pixels `stride` apart."""
    if not covariance.any():
        return np.zeros((len(mean), 1))
    _, noise = compute_mean_and_covariance(
        patch[:, *second] - patch[:, *first]
        for patch in patches
        for first, second in list_window_pairs([stride])
    )
    return solve_mnf(mean, covariance, noise / 2 + MIN_NOISE_FRACTION * np.diag(np.diag(covariance))).vectors
