"""The features of `map_fractions`, and its tables of known cover."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from ..errors import HyperVegError
from ..features.band_source import BandSource
from ..features.fusion_features import fit_fusion_features
from ..features.patches import sample_patches
from ..features.signature import RasterSignature
from ..features.specs import FeatureSet
from ..features.spectral_source import SpectralSpec
from ..features.stack import NO_INDICES, FeatureStack
from ..fractions.candidates import CoverTable
from ..fractions.library_classes import label_spectra
from ..fractions.library_matching import find_library_scale, resample_library
from ..fractions.model import create_cube_grid_stack
from ..fractions.plot_cover import build_plot_cover
from ..fractions.polygon_cover import build_polygon_cover
from ..fractions.reference import ReferenceCover
from ..i18n import tr
from ..raster.band_kinds import select_spectral_bands
from ..raster.band_selection import select_usable_bands
from ..raster.bands import BandMetadata
from ..raster.grid import PixelIndices
from ..raster.legend import MapClass
from ..raster.reader import RasterReader
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..settings.scene import CUBE_INPUT
from ..transfer.training_spectra import TrainingSpectra, fit_training_spectra
from .fraction_inputs import FractionInputs

MAX_COMPARED_PIXELS, MAX_COMPARED_SPECTRA = 10_000, 300


@dataclass(frozen=True)
class FractionData:
    classes: list[MapClass]
    features: FeatureSet
    reference: ReferenceCover | None
    table: CoverTable | None  # of `reference`; None if some class has no pure cube pixel
    library_table: CoverTable | None
    library_scale: float | None
    training_spectra: TrainingSpectra  # for the check of another scene's units


def prepare_fraction_data(inputs: FractionInputs, run: Run) -> FractionData:
    scene, cube, library = inputs.scene, inputs.cube, inputs.library
    statistics = select_usable_bands(cube, scene.exclude_bands, run)
    reference = _build_reference(
        inputs, FeatureStack([BandSource(cube, statistics.bands)], cube.grid, cube), run
    )
    classes, library_scale = reference.classes if reference else [], None
    if library:
        classes, labels = label_spectra(library, classes, run)
        bands = select_spectral_bands(statistics.bands)
        bands, spectra = resample_library(library, labels >= 0, cube, bands, run)
        statistics = statistics._replace(bands=bands)
        pixels = _sample_scene_spectra(cube, bands, run)
        library_scale = find_library_scale(
            spectra[:: len(spectra) // MAX_COMPARED_SPECTRA + 1],
            pixels,
            scene.library_scale,
            library.name,
        )
        run.info(
            tr(
                "The values of '{layer}' are multiplied by {scale:g}.",
                layer=library.name,
                scale=library_scale,
            )
        )

    base = FeatureSet({CUBE_INPUT: RasterSignature.from_raster(cube, statistics)}, (), finest=True)
    features = fit_fusion_features(base, inputs.rasters, run)
    spec, library_table = cast(SpectralSpec, features.specs[0]), None
    if library:
        no_features = np.empty((len(spectra), 0), np.float32)
        fractions = np.eye(len(classes), dtype=np.float32)[labels[labels >= 0]]
        library_table = CoverTable(spec, (spectra * library_scale).astype(np.float32), no_features, fractions)
    table = None
    if reference and _can_train_regressor(inputs, reference, run):
        table = _sample_table(inputs, features, spec, reference, run)
        run.info(
            tr("Training on {count:,} plots or completely labeled pixels.", count=len(table.fractions))
            if reference.is_measured
            else tr("Training on synthetic mixtures of {count:,} pure pixels.", count=len(table.fractions))
        )
    if reference and table:
        sampled = table.spectra, table.fractions.argmax(axis=1), reference.groups
    else:
        pixels = pixels if library else _sample_scene_spectra(cube, spec.get_bands(inputs.rasters), run)
        sampled = pixels, np.zeros(len(pixels), int), np.arange(len(pixels))
    rng = create_rng(scene.seed, RandomStream.TRAINING_SPECTRA)
    training_spectra = fit_training_spectra(spec.band_numbers, *sampled, rng)
    return FractionData(classes, features, reference, table, library_table, library_scale, training_spectra)


def _sample_scene_spectra(cube: RasterReader, bands: Sequence[BandMetadata], run: Run) -> np.ndarray:
    """Return complete spectra of shape (pixel_count, band_count)."""
    spectra = np.hstack([patch.reshape(len(bands), -1) for patch in sample_patches(cube, bands, run)]).T
    indices = np.flatnonzero(~np.isnan(spectra[:, 0]))
    return spectra[indices[:: len(indices) // MAX_COMPARED_PIXELS + 1]]


def _build_reference(inputs: FractionInputs, stack: FeatureStack, run: Run) -> ReferenceCover | None:
    def find_valid(pixels: PixelIndices) -> np.ndarray:
        return stack.sample_pixels(pixels, NO_INDICES, run)[1]

    if inputs.samples:
        return build_polygon_cover(inputs.samples, inputs.cube, find_valid, inputs.scene.seed, run)
    return build_plot_cover(inputs.scene.plots, inputs.cube, find_valid, run) if inputs.scene.plots else None


def _can_train_regressor(inputs: FractionInputs, reference: ReferenceCover, run: Run) -> bool:
    """Return whether `reference` has every class. If not, raise unless another method remains."""
    is_present = reference.fractions.any(axis=0)
    if not reference.is_measured:
        is_present = np.isin(np.arange(len(reference.classes)), reference.fractions.argmax(axis=1))
    if is_present.all():
        return True
    names = ", ".join(f"'{reference.classes[index].name}'" for index in np.flatnonzero(~is_present))
    if reference.is_measured:
        run.warn(
            tr("No pixel or plot of known cover holds {names}, so its cover is underestimated.", names=names)
        )
    elif not (inputs.counts_fine_map or inputs.library):
        raise HyperVegError(
            tr(
                "No polygon of {names} in TRAINING covers most of a pixel of INPUT. Draw larger polygons, "
                "label whole pixels completely, or give TEXTURE_SOURCE.",
                names=names,
            )
        )
    return reference.is_measured


def _sample_table(
    inputs: FractionInputs, features: FeatureSet, spec: SpectralSpec, reference: ReferenceCover, run: Run
) -> CoverTable:
    cube, pixels = inputs.cube, reference.pixels
    band_stack = FeatureStack([BandSource(cube, spec.get_bands(inputs.rasters))], cube.grid, cube)
    spectra, _ = band_stack.sample_pixels(pixels, np.arange(len(spec.band_numbers)), run)
    other_indices = np.arange(spec.feature_count, features.feature_count)
    values = np.empty((len(spectra), 0), np.float32)
    if len(other_indices):
        stack = create_cube_grid_stack(features, inputs.rasters, run)
        values, valid_mask = stack.sample_pixels(pixels, other_indices, run)
        values[~valid_mask] = np.nan
    return CoverTable(
        spec, reference.average_pixels(spectra), reference.average_pixels(values), reference.fractions
    )
