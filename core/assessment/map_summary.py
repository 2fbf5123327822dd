"""Class areas, a preview and the reference crosstab, accumulated in one pass over a map."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..output.tables import to_builtin
from ..raster.grid import Grid, Window
from ..raster.legend import MapClass
from ..raster.preview import PreviewGrid
from ..samples.reference import ReferencePixels
from .areas import compute_pixel_hectares
from .crosstab import NODATA_CODE, Crosstab, IndexedCodes, compute_histogram, crosstab_geometries

MAX_PREVIEW_SIZE = 800


@dataclass(frozen=True)
class MapSummary:
    pixels: dict[int, int]  # by class code
    hectares: dict[int, float]  # by class code; NaN without a CRS
    preview: np.ndarray  # subsampled class codes, (height, width)
    grid: Grid
    crosstab: Crosstab  # against the reference geometries
    unclassified: MapClass | None = None  # the legend entry, if the map may leave pixels without a class

    @property
    def unclassified_percent(self) -> float:
        """Return the percentage of the pixels with data that are Unclassified."""
        pixel_count = self.pixels[self.unclassified.code] if self.unclassified else 0
        return 100 * pixel_count / max(sum(self.pixels.values()), 1)

    def list_legend(self, classes: Sequence[MapClass]) -> list[MapClass]:
        return [*classes, self.unclassified] if self.unclassified else list(classes)

    def format_areas_json(self, classes: Sequence[MapClass]) -> dict[str, Any]:
        return {
            "classes": self.records(classes),
            "unclassified": self.unclassified and self.records([self.unclassified])[0],
            "unclassified_percent": self.unclassified_percent,
        }

    def records(self, classes: Sequence[MapClass]) -> list[dict[str, Any]]:
        return to_builtin(
            [
                {
                    "code": item.code,
                    "name": item.name,
                    "colour": item.color,
                    "pixels": self.pixels[item.code],
                    "hectares": round(self.hectares[item.code], 8),
                }
                for item in classes
            ]
        )


class MapAccumulator:
    def __init__(self, grid: Grid, reference: ReferencePixels | None) -> None:
        self.pixels: dict[int, int] = defaultdict(int)  # by class code
        self._hectares: dict[int, float] = defaultdict(float)
        self._preview_grid = PreviewGrid(grid, MAX_PREVIEW_SIZE)
        self._preview = np.full(self._preview_grid.shape, NODATA_CODE)
        self._grid, self._reference = grid, reference
        self._row_hectares = compute_pixel_hectares(grid)
        self._crosstabs: list[Crosstab] = []
        self._lock = threading.Lock()

    def build_summary(self, classes: Sequence[MapClass], unclassified: MapClass | None = None) -> MapSummary:
        """Return the totals. Each of `classes` has an entry, which is 0 if the map lacks the class."""
        pixels = self.pixels | {
            item.code: self.pixels[item.code] for item in (*classes, unclassified) if item
        }
        hectares = {code: float(self._hectares[code]) for code in pixels}
        crosstab = Crosstab.concatenate(self._crosstabs)
        return MapSummary(dict(pixels), hectares, self._preview, self._grid, crosstab, unclassified)

    def add_tile(self, tile: Window, codes: IndexedCodes, counts: np.ndarray | None = None) -> None:
        """Add one tile; thread-safe. `counts` is the histogram of `codes.indices`, if already computed."""
        counts = compute_histogram(codes.indices) if counts is None else counts
        areas = self._row_hectares[tile.row : tile.row + tile.height]
        area_varies = areas.min() < areas.max()
        hectares = (
            np.bincount(codes.indices, np.repeat(areas, tile.width)) if area_varies else counts * areas[0]
        )

        window, subset = self._preview_grid.subsample_tile(tile, codes.indices.reshape(tile[2:]))
        self._preview[window.slices] = codes.values[subset]

        if self._reference:
            pixels, units = self._reference.mask.crop(tile).to_pixels()
            self._crosstabs.append(
                crosstab_geometries(self._reference, units, codes.select(tile.ravel_indices(pixels)))
            )
        with self._lock:
            for index in np.flatnonzero(counts):
                if (code := int(codes.values[index])) != NODATA_CODE:
                    self.pixels[code] += int(counts[index])
                    self._hectares[code] += hectares[index]
