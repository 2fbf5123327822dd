"""The prediction path of a model whose one pipeline is a network."""

from __future__ import annotations

from copy import copy

import numpy as np

from ..features.diffusion import list_window_pairs
from ..features.stack import FeatureStack
from ..raster.grid import PixelIndices, Window
from ..raster.pixel_clusters import split_into_clusters
from ..raster.resample import gather_pixels
from ..raster.tiles import plan_tiles
from ..runtime.run import Run
from .diffusion_smoothing import DiffusionSmoothing
from .model import Model

# The probabilities, their copies on the way to a file, the guide and the index arrays, in float32 values.
VALUES_PER_CLASS, OTHER_VALUES = 4, 28


class NetworkPredictor:
    """Smoothing needs a wide halo, so its tiles are large and only their blocks hold all the features."""

    def __init__(self, model: Model, stack: FeatureStack, run: Run) -> None:
        self._model, self._stack, self._run = model, stack, run
        (self._pipeline,) = model.pipelines
        self._values_per_pixel = VALUES_PER_CLASS * len(model.classes) + OTHER_VALUES
        if model.diffusion:
            # A thread holds a tile and a block at once, so they are sized as for twice the threads.
            self._run = run = copy(run)
            run.threads *= 2
        self._blocks = stack.plan_tiles(self._pipeline.feature_indices, run, self._values_per_pixel)

    def plan_tiles(self) -> list[Window]:
        if not self._model.diffusion:
            return self._blocks
        return plan_tiles(self._stack.grid, self._values_per_pixel, self._run)

    def predict_uncalibrated(self, pixels: PixelIndices) -> np.ndarray:
        """Return float32 probabilities of shape (pixel_count, class_count); NaN marks nodata."""
        smoothing = self._model.diffusion
        if not smoothing:
            return self._predict_block(pixels)[0].T
        strides = smoothing.list_strides(self._stack.cube_pixel_size)
        clusters = split_into_clusters(pixels, sum(strides))
        if len(clusters) == 1:
            return self._predict_cluster(pixels, smoothing, strides).T
        probabilities = np.empty((len(self._model.classes), len(pixels.rows)), np.float32)
        for cluster in clusters:
            probabilities[:, cluster] = self._predict_cluster(pixels.select(cluster), smoothing, strides)
        return probabilities.T

    def _predict_cluster(
        self, pixels: PixelIndices, smoothing: DiffusionSmoothing, strides: list[int]
    ) -> np.ndarray:
        """Return smoothed probabilities of shape (class_count, pixel_count), with NaN for nodata."""
        window = pixels.get_bounding_window().pad(sum(strides)).intersect(self._stack.grid.window)
        guide_rows = np.searchsorted(self._pipeline.feature_indices, smoothing.guide_indices)
        probabilities = np.zeros((len(self._model.classes), window.height, window.width), np.float32)
        guide = np.full((len(guide_rows), window.height, window.width), np.nan, np.float32)
        for block in self._split_window(window):
            block_probabilities, values = self._predict_block(block.to_pixels())
            valid_mask, slices = (
                ~np.isnan(block_probabilities[0]).reshape(block[2:]),
                window.get_slices(block),
            )
            if valid_mask.any():
                for planes, rows in ((probabilities, block_probabilities), (guide, values[guide_rows])):
                    where = True if valid_mask.all() else valid_mask
                    np.copyto(planes[:, *slices], rows.reshape(-1, *block[2:]), where=where)
        nodata_mask = np.isnan(guide[0])
        if not nodata_mask.all():
            smoothing.smooth(probabilities, guide, list_window_pairs(strides))
        np.copyto(probabilities, np.nan, where=nodata_mask)
        return gather_pixels(probabilities, window, pixels)

    def _predict_block(self, pixels: PixelIndices) -> tuple[np.ndarray, np.ndarray]:
        """Return (class_count, pixel_count) with NaN for nodata, and the features."""
        self._run.raise_if_cancelled()
        values, valid_mask = self._stack.read_pixels(pixels, self._pipeline.feature_indices)
        if valid_mask.all():
            return self._pipeline.predict_proba(values.T).T, values
        probabilities = np.full((len(self._model.classes), len(valid_mask)), np.nan, np.float32)
        probabilities[:, valid_mask] = self._pipeline.predict_proba(values[:, valid_mask].T).T
        return probabilities, values

    def _split_window(self, window: Window) -> list[Window]:
        """Return equal parts of at most a block's size, so that the halo adds no thin ones."""
        rows, cols = (
            np.linspace(start, start + length, -(-length // limit) + 1).astype(int).tolist()
            for start, length, limit in (
                (window.row, window.height, self._blocks[0].height),
                (window.col, window.width, self._blocks[0].width),
            )
        )
        return [
            Window(top, left, bottom - top, right - left)
            for top, bottom in zip(rows, rows[1:])
            for left, right in zip(cols, cols[1:])
        ]
