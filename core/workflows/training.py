"""The features, the split and the sample table that every training workflow starts with."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..features.band_source import BandSpec
from ..features.fusion_features import fit_fusion_features
from ..features.signature import RasterSignature
from ..features.source import FeatureSpec
from ..features.specs import FeatureSet
from ..features.stack import FeatureStack
from ..features.texture.source import TextureSpec
from ..features.texture.value_range import resolve_value_range
from ..i18n import tr
from ..raster.band_selection import select_usable_bands
from ..raster.band_statistics import compute_band_statistics
from ..raster.run_length import RunLengthMask
from ..runtime.run import Run
from ..samples.holdout import HoldoutSplit, create_holdout_split
from ..samples.pixel_sampling import SampleTable, draw_sample_table
from ..settings.scene import CUBE_INPUT, FINE_INPUT, MAPPING_PIXELS_PER_CLASS
from .training_inputs import TrainingInputs

# With many classes, `map_vegetation` draws this many pixels in all, or more if SAMPLES_PER_CLASS is raised.
FULL_CLASS_COUNT = 12
MAX_FUSION_PIXELS = FULL_CLASS_COUNT * MAPPING_PIXELS_PER_CLASS


@dataclass(frozen=True)
class TrainingData:
    inputs: TrainingInputs
    features: FeatureSet
    stack: FeatureStack
    split: HoldoutSplit
    samples_per_class: int
    table: SampleTable  # of the training side

    def find_spectral_indices(self) -> np.ndarray:
        """Return the indices of the features that are no textures; in a stack of textures alone, all."""
        is_spectral = np.array([feature.texture is None for feature in self.stack.features])
        return np.flatnonzero(is_spectral | (not is_spectral.any()))

    def draw_table(self, mask: RunLengthMask, run: Run) -> SampleTable:
        inputs = self.inputs
        return draw_sample_table(
            self.stack,
            inputs.samples,
            mask,
            self.samples_per_class,
            inputs.scene.seed,
            run,
            inputs.fuses_inputs,
        )


def prepare_training_data(inputs: TrainingInputs, default_samples_per_class: int, run: Run) -> TrainingData:
    scene, samples = inputs.scene, inputs.samples
    features = _create_feature_set(inputs, run.create_stage(0, 0.2, tr("Reading the images")))
    samples_per_class = scene.samples_per_class or default_samples_per_class
    if inputs.fuses_inputs:
        features = fit_fusion_features(features, inputs.rasters, run.create_stage(0.2, 0.4))
        total_count = max(MAX_FUSION_PIXELS, FULL_CLASS_COUNT * samples_per_class)
        samples_per_class = min(samples_per_class, total_count // len(samples.classes))
    stack = features.create_stack(inputs.rasters, run)

    stage = run.create_stage(0.4, 0.6, tr("Splitting the samples"))
    split = create_holdout_split(
        stack, samples, inputs.validation, inputs.validation_percent or 0, scene.seed, stage
    )
    if not split.validation and not inputs.cross_validates:
        run.warn(tr("No samples are held out, so the map's accuracy is unknown."))

    stage = run.create_stage(0.6, 1, tr("Sampling the features"))
    table = draw_sample_table(
        stack, samples, split.training, samples_per_class, scene.seed, stage, inputs.fuses_inputs
    )
    samples.check_every_class_usable(table.geometry_indices)
    run.info(
        tr(
            "Training on {pixels} pixels of {classes} classes from {groups} polygons, with {features} "
            "features.",
            pixels=len(table.labels),
            classes=len(samples.classes),
            groups=len(np.unique(table.groups)),
            features=len(stack.features),
        )
    )
    return TrainingData(inputs, features, stack, split, samples_per_class, table)


def _create_feature_set(inputs: TrainingInputs, run: Run) -> FeatureSet:
    """Return the paper's features: the cube's usable bands, and the textures of the finer image."""
    scene, cube, samples = inputs.scene, inputs.cube, inputs.samples
    sample_mask = samples.rasterize(cube.grid, cube.name)
    statistics = select_usable_bands(cube, scene.exclude_bands, run, sample_mask, samples.labels)
    signatures = {CUBE_INPUT: RasterSignature.from_raster(cube, statistics)}
    specs: list[FeatureSpec] = [BandSpec(CUBE_INPUT, signatures[CUBE_INPUT].band_numbers)]
    if image := inputs.fine_image:
        band = image.get_band(scene.texture_band)
        signatures[FINE_INPUT] = RasterSignature.from_raster(
            image, compute_band_statistics(image, [band], run)
        )
        specs.append(
            TextureSpec(FINE_INPUT, (band.number,), resolve_value_range(scene.texture, image, band, run))
        )
    return FeatureSet(signatures, tuple(specs), scene.finest)
