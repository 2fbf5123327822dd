"""The patches of a classified raster. Their pixels stay in temporary files, as runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..runtime.run import Run
from .classified import check_class_count, read_class_codes
from .grid import Window
from .isolated_pixels import merge_isolated_pixels
from .patch_graph import Borders, PatchGraph, dissolve_patches, merge_small_patches
from .patch_labels import drop_nodata_borders, label_patches, sum_class_areas
from .reader import RasterReader
from .tiles import split_into_tiles

# Fixed, because a patch that touches another tile merges later than the others.
TILE_SIZE = 512
# Smaller patches merge within their tile, which keeps them out of the graph of the whole raster.
MAX_LOCAL_PATCH_PIXELS = 256
TOP, BOTTOM, LEFT, RIGHT = range(4)


class _TilePatches(NamedTuple):
    graph: PatchGraph
    sides: list[np.ndarray]  # patch indices along each side
    value_totals: np.ndarray  # the sum and the count of the values, (2, patch_count)
    input_areas: dict[int, float]  # by class code


class PatchMap:
    """The 4-connected patches of `raster`, after those under `min_area` have merged into a neighbor.

    `codes`, `areas`, `mean_values` and `last_tile_indices` have shape (patch_count,). Areas have the unit of
    `row_areas`, the pixel area of each row. `read_values` returns the flat values of a tile; NaN is nodata.
    """

    def __init__(
        self,
        raster: RasterReader,
        temporary_directory: str,
        row_areas: np.ndarray,
        run: Run,
        min_area: float = 0,
        unclassified_codes: Collection[int] = (),
        read_values: Callable[[Window], np.ndarray] | None = None,
    ) -> None:
        self.grid, self.tiles = raster.grid, split_into_tiles(raster.grid, TILE_SIZE, TILE_SIZE)
        self._raster, self._directory, self._row_areas = raster, Path(temporary_directory), row_areas
        self._min_area, self._unclassified_codes, self._read_values = (
            min_area,
            unclassified_codes,
            read_values,
        )
        self._tiles_per_row = -(-self.grid.width // TILE_SIZE)
        parts = list(run.map(self._label_tile, range(len(self.tiles))))
        self.input_areas: Counter[int] = Counter()
        for part in parts:
            self.input_areas.update(part.input_areas)
        check_class_count(raster, len(self.input_areas))

        patch_counts = [len(part.graph.codes) for part in parts]
        offsets = np.cumsum([0, *patch_counts]).tolist()
        graph, indices = run.call_cancellable(lambda: self._join_tiles(parts, offsets))
        self.codes, self.areas = graph.codes, graph.areas
        sums, counts = (np.bincount(indices, row) for row in np.hstack([part.value_totals for part in parts]))
        self.mean_values = sums / np.where(counts, counts, np.nan)
        self.last_tile_indices = np.zeros(len(graph.codes), np.int64)
        np.maximum.at(self.last_tile_indices, indices, np.arange(len(parts)).repeat(patch_counts))
        self._patch_indices = np.split(indices, offsets[1:-1])  # by tile and local index
        self._sides = [part.sides for part in parts]

    def read_tile(self, tile_index: int, patch_values: np.ndarray | None = None) -> np.ndarray:
        """Return each pixel's patch index, or its entry in `patch_values`, with shape (height, width)."""
        tile, (starts, local_indices) = self.tiles[tile_index], np.load(self._directory / f"{tile_index}.npy")
        indices = self._patch_indices[tile_index].take(local_indices)
        values = indices if patch_values is None else patch_values.take(indices)
        return values.repeat(np.diff(starts, append=tile.size)).reshape(tile.height, tile.width)

    def get_adjacent_rows(self, tile_index: int) -> list[np.ndarray]:
        """Return the patch indices of the rows above and below a tile; -1 is outside the raster."""
        return [
            self._patch_indices[index][self._sides[index][side]]
            if 0 <= index < len(self.tiles)
            else np.full(self.tiles[tile_index].width, -1, np.int32)
            for index, side in (
                (tile_index - self._tiles_per_row, BOTTOM),
                (tile_index + self._tiles_per_row, TOP),
            )
        ]

    def _label_tile(self, tile_index: int) -> _TilePatches:
        row, col, height, width = tile = self.tiles[tile_index]
        row_areas = self._row_areas[row : row + height]
        codes, nodata_mask = read_class_codes(self._raster, tile)
        input_areas = sum_class_areas(codes, nodata_mask, row_areas)
        check_class_count(self._raster, len(input_areas))
        if row_areas.max() < self._min_area:
            codes = merge_isolated_pixels(codes, nodata_mask, self._unclassified_codes)
        graph, runs = label_patches(codes, nodata_mask, row_areas)

        cols, rows = np.arange(width), np.arange(height) * width
        sides = [runs.get_patch_indices(side) for side in (cols, rows[-1] + cols, rows, rows + width - 1)]
        is_shared = (row > 0, row + height < self.grid.height, col > 0, col + width < self.grid.width)
        deferred_indices = np.concatenate(
            [side if shared else side[:0] for side, shared in zip(sides, is_shared)]
        )
        local_min_area = min(self._min_area, MAX_LOCAL_PATCH_PIXELS * row_areas[0])
        graph, indices = merge_small_patches(
            graph.keep_small_borders(self._min_area),
            local_min_area,
            self._unclassified_codes,
            deferred_indices,
        )
        runs, borders = runs.relabel(indices), graph.keep_small_borders(self._min_area).borders

        value_totals = (
            runs.sum_values(self._read_values(tile)) if self._read_values else np.zeros((2, len(graph.codes)))
        )
        try:
            np.save(self._directory / f"{tile_index}.npy", np.array(runs, np.int32))
        except OSError as error:
            raise HyperVegError(
                tr("The output '{path}' cannot be written: {reason}", path=self._directory, reason=error)
            ) from error
        sides = [indices[side].astype(np.int32) for side in sides]
        return _TilePatches(graph._replace(borders=borders.sum_pairs()), sides, value_totals, input_areas)

    def _join_tiles(self, parts: list[_TilePatches], offsets: list[int]) -> tuple[PatchGraph, np.ndarray]:
        """Return the merged graph of the raster, and its index of each tile's patches, concatenated."""
        borders = []
        for index, (tile, part) in enumerate(zip(self.tiles, parts)):
            first, second, lengths = part.graph.borders
            borders.append(Borders(first + offsets[index], second + offsets[index], lengths))
            neighbors = (
                (tile.row, TOP, index - self._tiles_per_row, BOTTOM),
                (tile.col, LEFT, index - 1, RIGHT),
            )
            for position, side, other_index, other_side in neighbors:
                if position:
                    first = part.sides[side] + offsets[index]
                    second = parts[other_index].sides[other_side] + offsets[other_index]
                    borders.append(Borders(first, second, np.ones_like(first)).sum_pairs())
        codes, areas = (np.concatenate([part.graph[column] for part in parts]) for column in range(2))
        graph, indices = dissolve_patches(
            PatchGraph(codes, areas, Borders(*map(np.concatenate, zip(*borders))))
        )
        graph, merged_indices = merge_small_patches(
            drop_nodata_borders(graph), self._min_area, self._unclassified_codes, np.empty(0, int)
        )
        return graph, merged_indices.take(indices).astype(np.int32)
