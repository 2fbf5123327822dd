"""A model of fractional cover, and its prediction on the cube's grid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..features.specs import FeatureSet
from ..features.stack import FeatureStack
from ..model.model import Model
from ..model.predictor import Predictor
from ..raster.grid import PixelIndices, Window
from ..raster.legend import MapClass
from ..raster.reader import RasterReader
from ..raster.tiles import split_into_tiles
from ..runtime.run import Run
from ..settings.scene import CUBE_INPUT
from ..transfer.training_spectra import TrainingSpectra
from .counting import ClassCounter
from .regressor import FractionRegressor


class FractionPipeline(NamedTuple):
    feature_indices: np.ndarray  # ascending, into the feature stack
    regressor: FractionRegressor


class FineClassifier(NamedTuple):
    model: Model
    class_weights: np.ndarray  # (class_count,); see `ClassCounter`


@dataclass(frozen=True)
class FractionModel:
    """A pixel takes the first of `pipelines` whose features have data there.

    The map of `classifier` on the finer image's grid, counted per cube pixel, then gets `classifier_weight`.
    """

    name: str
    classes: list[MapClass]
    features: FeatureSet
    pipelines: list[FractionPipeline]
    training_spectra: TrainingSpectra
    classifier: FineClassifier | None = None
    classifier_weight: float = 0.0

    def to_input_model(self) -> Model:
        """Return a model without pipelines, against which the images of another scene can be matched."""
        return Model(self.name, self.classes, self.features, [], training_spectra=self.training_spectra)


def create_cube_grid_stack(
    features: FeatureSet, rasters: Mapping[str, RasterReader], run: Run, spec_count: int | None = None
) -> FeatureStack:
    """Return the features of the first `spec_count` specs on the whole grid of the cube."""
    cube = rasters[CUBE_INPUT]
    return FeatureStack(
        [spec.create_source(rasters, run) for spec in features.specs[:spec_count]], cube.grid, cube
    )


def blend_fractions(regressed: np.ndarray, counted: np.ndarray, weight: float) -> np.ndarray:
    """Return the mean with `weight` on `counted`. Where one of the two is NaN, return the other."""
    blended = regressed + np.float32(weight) * (counted - regressed)
    return np.where(np.isnan(blended), np.fmax(regressed, counted), blended).clip(0, 1)


class FractionPredictor:
    def __init__(self, model: FractionModel, rasters: Mapping[str, RasterReader], run: Run) -> None:
        self.model, self.grid, self._run = model, rasters[CUBE_INPUT].grid, run
        stops = np.cumsum([spec.feature_count for spec in model.features.specs])
        self._stacks = [
            create_cube_grid_stack(model.features, rasters, run, 1 + int((stops <= indices[-1]).sum()))
            for indices, _ in model.pipelines
        ]
        self._counter = None
        if classifier := model.classifier:
            stack = classifier.model.features.create_stack(rasters, run)
            self._counter = ClassCounter(
                Predictor(classifier.model, stack, run), classifier.class_weights, self.grid
            )

    def plan_tiles(self) -> list[Window]:
        tiles = [self._counter.plan_tiles()[0]] if self._counter else []
        for stack, (indices, _) in zip(self._stacks, self.model.pipelines, strict=True):
            tiles.append(stack.plan_tiles(indices, self._run, len(indices) + 6 * len(self.model.classes))[0])
        return split_into_tiles(
            self.grid, min(tile.height for tile in tiles), min(tile.width for tile in tiles)
        )

    def predict(self, pixels: PixelIndices) -> np.ndarray:
        """Return float32 fractions of shape (pixel_count, class_count) within a tile; NaN marks nodata."""
        fractions = np.full((len(pixels.rows), len(self.model.classes)), np.nan, np.float32)
        pending = np.arange(len(fractions))
        for stack, (indices, regressor) in zip(self._stacks, self.model.pipelines, strict=True):
            if len(pending):
                values, valid_mask = stack.read_pixels(pixels.select(pending), indices)
                valid_mask = valid_mask & ~np.isnan(values.min(axis=0))
                values = values if valid_mask.all() else values[:, valid_mask]
                fractions[pending[valid_mask]] = regressor.predict(values.T)
                pending = pending[~valid_mask]
        if not self._counter:
            return fractions
        return blend_fractions(fractions, self._counter.count_tile(pixels), self.model.classifier_weight)
