"""Detection of classes with valid pixels, before any output is created."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..raster.bands import BandMetadata
from ..raster.grid import Grid, PixelIndices
from ..raster.reader import RasterReader
from ..runtime.run import Run
from .labeled_geometries import LabeledGeometries

# Bounds the window of one read, in pixels along a row.
MAX_READ_WIDTH = 1024


def find_usable_geometries(
    samples: LabeledGeometries,
    grid: Grid,
    inputs: Sequence[tuple[RasterReader, Sequence[BandMetadata]]],
    run: Run,
) -> list[int]:
    """Return one geometry index for each class that has a usable pixel on `grid`.

    A usable pixel is under no other class, and has data in some band of each of the `inputs`.
    Reading stops at a class's first such pixel, which is usually the first one read.
    """
    runs = samples.rasterize(grid, inputs[0][0].name).resolve_overlaps(samples.labels)[0]
    usable_indices = []
    for label in range(len(samples.classes)):
        class_runs = runs.select(samples.labels[runs.geometry_indices] == label)
        for row, col, length, geometry_index in zip(*class_runs):
            run.raise_if_cancelled()
            batches = np.array_split(np.arange(col, col + length), length // MAX_READ_WIDTH + 1)
            if any(_has_data(PixelIndices(np.full_like(cols, row), cols), grid, inputs) for cols in batches):
                usable_indices.append(int(geometry_index))
                break
    return usable_indices


def _has_data(
    pixels: PixelIndices, grid: Grid, inputs: Sequence[tuple[RasterReader, Sequence[BandMetadata]]]
) -> bool:
    valid_mask = np.ones(len(pixels.rows), bool)
    for raster, bands in inputs:
        raster_pixels = grid.transform_pixels(raster.grid, pixels)
        window = raster_pixels.get_bounding_window()
        valid_mask &= (
            ~np.isnan(raster.read(window, bands)).all(axis=0).ravel()[window.ravel_indices(raster_pixels)]
        )
    return bool(valid_mask.any())
