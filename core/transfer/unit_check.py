"""The check that a scene has the units of the training spectra."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.bands import BandMetadata
from ..raster.grid import Window
from ..raster.reader import RasterReader
from ..raster.tiles import shuffle_tiles, split_into_tiles
from ..runtime.run import Run
from ..settings.scene import CUBE_INPUT
from .input_matching import build_mismatch_error
from .radiometry import RadiometricComparison, compare_radiometry, is_cloud_or_water, is_noise, round_factor
from .training_spectra import TrainingSpectra

TILE_SIZE, SAMPLE_COUNT = 128, 6000
# The first tiles may all be cloud, so a scene that they do not match gets a wider sample.
TILE_COUNTS = (4, 96)
MIN_BAND_COUNT = 3
COMPARED_COUNT = 128  # of the training spectra, which are in random order


class SpectraCheck(NamedTuple):
    comparison: RadiometricComparison
    bands: list[BandMetadata]
    means: np.ndarray  # of the training spectra and of the scene, (2, band_count)
    stds: np.ndarray


def check_units(
    cube: RasterReader, training: TrainingSpectra, input_scale: float, is_training_scene: bool, run: Run
) -> SpectraCheck:
    """Refuse a cube whose values clearly differ from the training spectra, and warn of smaller drift.

    `cube` has the model's bands, and is already multiplied by `input_scale`. The training scene always
    passes, since the sampled pixels can miss cover that is rare in it.
    """
    bands = [cube.get_band(number) for number in training.band_numbers]
    for tile_count in TILE_COUNTS:
        scene = _sample_spectra(cube, bands, tile_count, run)
        comparison = compare_radiometry(scene, training.samples[:COMPARED_COUNT])
        has_noise = is_noise(scene, training.samples)
        if not (comparison.has_drift or has_noise) or cube.grid.window.size <= tile_count * TILE_SIZE**2:
            break
    if not is_training_scene:
        reason = _describe_mismatch(comparison, has_noise, input_scale)
        is_obscured = is_cloud_or_water(scene, [band.wavelength for band in bands], comparison.typical_value)
        _report_mismatch(cube, comparison, reason, is_obscured, run)
    means, stds = (
        np.array([statistic(training.samples, 0), statistic(scene, 0)]) for statistic in (np.mean, np.std)
    )
    return SpectraCheck(comparison, bands, means, stds)


def _report_mismatch(
    cube: RasterReader, comparison: RadiometricComparison, reason: str, is_obscured: bool, run: Run
) -> None:
    if reason and is_obscured:
        run.warn(
            tr("INPUT '{layer}' shows only cloud or water, so its units are not checked.", layer=cube.name)
        )
    elif reason:
        raise build_mismatch_error(CUBE_INPUT, cube.name, reason)
    elif comparison.has_drift:
        run.warn(
            tr(
                "The spectra of INPUT '{layer}' drift from the training spectra: similar ones are "
                "{factor:.2f} times as bright, and the closest differ by {error:.0f} %. Expect a lower "
                "accuracy than on the training scene, and check the map with local samples.",
                layer=cube.name,
                factor=comparison.factor,
                error=100 * comparison.error,
            )
        )


def _describe_mismatch(comparison: RadiometricComparison, has_noise: bool, input_scale: float) -> str:
    if comparison.has_other_shape or has_noise:
        return tr(
            "No pixel resembles the training spectra at any INPUT_SCALE. It may hold radiance in place of "
            "reflectance, or other cover. Correct it as the training scene was, or train a model on it."
        )
    if comparison.has_other_scale:
        factor = round_factor(comparison.factor / input_scale)
        return tr(
            "Its values are about {factor:.5g} times those of the training spectra. If its units differ, set "
            "INPUT_SCALE to {scale:.5g}; it is {actual:g}.",
            factor=float(f"{factor:.3g}"),
            scale=float(f"{1 / factor:.3g}"),
            actual=input_scale,
        )
    if comparison.has_offset:
        return tr(
            "Its values are offset by about {offset:+.2g} from the training spectra, which INPUT_SCALE "
            "cannot correct. Declare the product's offset in the file, or subtract it.",
            offset=comparison.offset / input_scale,
        )
    return ""


def _sample_spectra(
    cube: RasterReader, bands: Sequence[BandMetadata], tile_count: int, run: Run
) -> np.ndarray:
    """Return complete spectra of shape (pixel_count, band_count) from `tile_count` full tiles' worth."""
    tiles = shuffle_tiles(split_into_tiles(cube.grid, TILE_SIZE, TILE_SIZE))
    pixel_budget = min(tile_count * TILE_SIZE**2, cube.grid.window.size)

    def sample_tile(tile: Window) -> tuple[np.ndarray, int]:
        if cube.is_empty(tile, bands):
            return np.empty((0, len(bands)), np.float32), 0
        spectra = cube.read(tile, bands).reshape(len(bands), -1)
        indices = np.flatnonzero(~np.isnan(spectra.min(axis=0)))
        selected = np.random.RandomState(0).permutation(indices)[
            : -(-SAMPLE_COUNT * tile.size // pixel_budget)
        ]
        return spectra[:, selected].T, len(indices)

    parts, pixel_count, sample_count = [], 0, 0
    for spectra, valid_count in run.map(sample_tile, tiles, report=False):
        parts.append(spectra)
        pixel_count += valid_count
        sample_count += len(spectra)
        if pixel_count >= pixel_budget or sample_count >= 3 * SAMPLE_COUNT:
            break
    if not pixel_count:
        raise HyperVegError(
            tr("No pixel of INPUT '{layer}' has data in all of the model's bands.", layer=cube.name)
        )
    return np.concatenate(parts)
