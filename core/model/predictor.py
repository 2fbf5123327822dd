"""A model applied to the pixels of a feature stack. Fitted and loaded models take this one path."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..features.stack import NO_INDICES, FeatureStack
from ..raster.grid import PixelIndices, Window
from ..runtime.run import Run
from .model import Model, merge_feature_indices
from .network_predictor import NetworkPredictor
from .pipeline import EstimatorPipeline
from .smoothing import RADIUS_IN_SIGMAS, Neighborhood

NO_CLASS = -1
# Enough pixels to amortize a call of the worker, and few enough to cancel promptly.
BATCH_SIZE = 2**14
VALUES_PER_NEIGHBOR = 6

PredictFunction = Callable[[EstimatorPipeline, np.ndarray], np.ndarray]


class Predictor:
    def __init__(self, model: Model, stack: FeatureStack, run: Run) -> None:
        self.model, self.stack, self._run = model, stack, run
        self._network = NetworkPredictor(model, stack, run) if model.is_network else None
        repeated_indices = stack.get_repeated_feature_indices()
        # A pipeline that reads only the cube is evaluated once for each cube pixel.
        self._cube_pipelines: list[EstimatorPipeline] = []
        self._pixel_pipelines: list[EstimatorPipeline] = []
        for pipeline in model.pipelines:
            reads_only_cube = np.isin(pipeline.feature_indices, repeated_indices).all()
            if reads_only_cube:
                self._cube_pipelines.append(pipeline.accelerate(stack.cube.grid.window.size, run))
            else:
                self._pixel_pipelines.append(pipeline.accelerate(stack.grid.window.size, run))

    def plan_tiles(self) -> list[Window]:
        if self._network:
            return self._network.plan_tiles()
        feature_indices = merge_feature_indices(self._pixel_pipelines)
        extra_values = len(feature_indices) + 6 * len(self.model.classes)
        if self.model.smoothing:
            neighbor_count = (2 * RADIUS_IN_SIGMAS * self.model.smoothing.sigma + 1) ** 2
            extra_values += int(VALUES_PER_NEIGHBOR * neighbor_count / self.stack.cube_pixel_size)
        return self.stack.plan_tiles(feature_indices, self._run, extra_values)

    def predict(self, pixels: PixelIndices) -> np.ndarray:
        """Return class indices of shape (pixel_count,); NO_CLASS marks nodata."""
        if self._network:
            return argmax_classes(self._network.predict_uncalibrated(pixels))
        if len(self.model.pipelines) > 1 or self.model.smoothing:
            return argmax_classes(self.predict_proba(pixels))
        # An estimator may find the class faster than the probabilities.
        classes, valid_mask = self._sum_pipelines(pixels, lambda pipeline, X: pipeline.predict(X)[:, None], 1)
        return np.where(valid_mask, classes[:, 0].astype(np.int64), NO_CLASS)

    def predict_proba(self, pixels: PixelIndices) -> np.ndarray:
        """Return float32 probabilities of shape (pixel_count, class_count); NaN marks nodata."""
        if self._network:
            probabilities, calibrator = self._network.predict_uncalibrated(pixels), self.model.calibrator
            return calibrator.predict_proba(probabilities).astype(np.float32) if calibrator else probabilities
        stack, smoothing = self.stack, self.model.smoothing
        if not smoothing:
            probabilities, valid_mask = self._average_pipelines(pixels)
        else:
            neighborhood = Neighborhood(pixels, stack.grid, smoothing.sigma, stack.cube_pixel_size)
            probabilities, valid_mask = self._average_pipelines(neighborhood.pixels)
            guide_indices = np.array(smoothing.guide_indices)
            guide = (
                stack.read_pixels(neighborhood.pixels, guide_indices)[0] if guide_indices.size else NO_INDICES
            )
            probabilities = neighborhood.smooth_probabilities(
                probabilities, valid_mask, guide, smoothing.edge_scale
            )
            valid_mask = valid_mask[neighborhood.target_indices]
        probabilities[~valid_mask] = np.nan
        return probabilities

    def _average_pipelines(self, pixels: PixelIndices) -> tuple[np.ndarray, np.ndarray]:
        total, valid_mask = self._sum_pipelines(
            pixels, EstimatorPipeline.predict_proba, len(self.model.classes)
        )
        return total / np.float32(len(self.model.pipelines)), valid_mask

    def _sum_pipelines(
        self, pixels: PixelIndices, predict: PredictFunction, output_count: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the sum of `predict` over all pipelines as (pixel_count, output_count), and a valid mask."""

        def sum_outputs(
            pipelines: list[EstimatorPipeline], pixels: PixelIndices
        ) -> tuple[np.ndarray, np.ndarray]:
            feature_indices = merge_feature_indices(pipelines)
            values, valid_mask = self.stack.read_pixels(pixels, feature_indices)
            total = np.zeros((len(valid_mask), output_count), np.float32)
            for start in range(0, len(valid_mask) if pipelines else 0, BATCH_SIZE):
                batch = slice(start, start + BATCH_SIZE)
                batch_mask = valid_mask[batch]
                columns = values[:, batch] if batch_mask.all() else values[:, batch].compress(batch_mask, 1)
                for pipeline in pipelines if batch_mask.any() else ():
                    self._run.raise_if_cancelled()
                    selection = np.isin(feature_indices, pipeline.feature_indices)
                    X = (columns if selection.all() else columns[selection]).T
                    total[batch][batch_mask] += predict(pipeline, X)
            return total, valid_mask

        total, valid_mask = sum_outputs(self._pixel_pipelines, pixels)
        if self._cube_pipelines and valid_mask.any():
            valid_pixels = pixels.select(valid_mask)
            cells = self.stack.grid.transform_pixels(self.stack.cube.grid, valid_pixels)
            _, first_indices, inverse_indices = np.unique(
                cells.get_bounding_window().ravel_indices(cells), return_index=True, return_inverse=True
            )
            cell_totals, _ = sum_outputs(self._cube_pipelines, valid_pixels.select(first_indices))
            total[valid_mask] += cell_totals[inverse_indices]
        return total, valid_mask


def argmax_classes(probabilities: np.ndarray) -> np.ndarray:
    """Return the most probable class index of each row, or NO_CLASS for a row of NaN."""
    return np.where(np.isnan(probabilities[:, 0]), NO_CLASS, probabilities.argmax(axis=1))
