"""Cover in hectares and a preview, accumulated in one pass over a fraction map."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..assessment.areas import compute_pixel_hectares
from ..output.tables import to_builtin
from ..raster.grid import Grid, Window
from ..raster.legend import MapClass
from ..raster.preview import PreviewGrid

MAX_PREVIEW_SIZE = 400
# Fractions are summed as integers of this resolution, so that the totals do not depend on the tiles.
FIXED_POINT_SCALE = 2**24


@dataclass(frozen=True)
class FractionSummary:
    pixel_count: int  # with data
    mean_cover: dict[int, float]  # by class code
    hectares: dict[int, float]  # by class code; NaN without a CRS
    preview: np.ndarray  # subsampled fractions, (class_count, height, width)
    grid: Grid

    def records(self, classes: Sequence[MapClass]) -> list[dict[str, Any]]:
        return to_builtin(
            [
                {
                    "band": number,
                    "code": item.code,
                    "name": item.name,
                    "mean_cover": self.mean_cover[item.code],
                    "hectares": self.hectares[item.code],
                }
                for number, item in enumerate(classes, 1)
            ]
        )


class FractionAccumulator:
    def __init__(self, grid: Grid, classes: Sequence[MapClass]) -> None:
        self._grid, self._codes = grid, [item.code for item in classes]
        self._preview_grid = PreviewGrid(grid, MAX_PREVIEW_SIZE)
        self._preview = np.full((len(classes), *self._preview_grid.shape), np.nan, np.float32)
        self._row_sums, self._pixel_count = np.zeros((len(classes), grid.height), np.int64), 0

    def add_tile(self, tile: Window, planes: np.ndarray) -> None:
        """Add fractions of shape (class_count, height, width), in which NaN marks nodata."""
        self._pixel_count += int(np.count_nonzero(~np.isnan(planes[0])))
        fixed_point = (np.fmax(planes, 0) * FIXED_POINT_SCALE).astype(np.int32)
        self._row_sums[:, tile.row : tile.row + tile.height] += fixed_point.sum(axis=2, dtype=np.int64)
        window, subset = self._preview_grid.subsample_tile(tile, planes)
        self._preview[:, *window.slices] = subset

    def build_summary(self) -> FractionSummary:
        sums = self._row_sums / FIXED_POINT_SCALE
        mean_cover, hectares = (
            dict(zip(self._codes, values.tolist(), strict=True))
            for values in (
                sums.sum(axis=1) / (self._pixel_count or np.nan),
                sums @ compute_pixel_hectares(self._grid),
            )
        )
        return FractionSummary(self._pixel_count, mean_cover, hectares, self._preview, self._grid)
