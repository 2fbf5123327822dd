"""The grid of a mosaic."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import numpy as np

from ..errors import HyperVegError
from .crs import is_same_crs
from .grid import EDGE_TOLERANCE, Grid, Window

Key = TypeVar("Key")


def plan_mosaic(grids: Mapping[Key, Grid]) -> tuple[Grid, dict[Key, Window]]:
    """Return a north-up grid in the most common CRS at the finest pixel size, and the window of each grid.

    A grid that cannot be transformed to that CRS has no window.
    """
    candidates = [grid for grid in grids.values() if grid.crs] or list(grids.values())
    groups: dict[str, list[Grid]] = {}
    for grid in candidates:
        crs = next((crs for crs in groups if is_same_crs(crs, grid.crs)), grid.crs)
        groups.setdefault(crs, []).append(grid)
    largest_group = max(groups.values(), key=len)
    reference = min(largest_group, key=lambda grid: grid.pixel_area)
    if not is_north_up(reference):
        size = math.sqrt(reference.pixel_area)
        reference = Grid((0, size, 0, 0, 0, -size), 1, 1, reference.crs)

    bounds, size_ratios = {}, []
    for key, grid in grids.items():
        with suppress(HyperVegError):
            if grid.crs or not reference.crs:
                bounds[key] = _compute_bounds(grid, reference)
                size_ratios.append(grid.compute_pixel_size_ratio(reference))
    # An integer factor keeps the pixel edges of the reference.
    factor = max(1, round(1 / min(size_ratios)))
    corners = np.array(list(bounds.values())) * factor
    starts = np.floor(corners[:, 0] + EDGE_TOLERANCE).astype(np.int64)
    ends = np.ceil(corners[:, 1] - EDGE_TOLERANCE).astype(np.int64)
    origin = starts.min(axis=0)
    x, x_size, _, y, _, y_size = reference.transform
    refined = Grid((x, x_size / factor, 0, y, 0, y_size / factor), 1, 1, reference.crs)
    windows = {
        key: Window(*(start - origin).tolist(), *(end - start).tolist())
        for key, start, end in zip(bounds, starts, ends)
    }
    return refined.crop(Window(*origin.tolist(), *(ends.max(axis=0) - origin).tolist())), windows


def is_north_up(grid: Grid) -> bool:
    _, x_by_col, x_by_row, _, y_by_col, y_by_row = grid.transform
    return x_by_row == y_by_col == 0 and y_by_row < 0 < x_by_col


def _compute_bounds(grid: Grid, target: Grid) -> np.ndarray:
    """Return the minimum and the maximum (row, column) of `grid` in `target`, shape (2, 2)."""
    cols, rows = np.meshgrid(np.linspace(0, grid.width, 21), np.linspace(0, grid.height, 21))
    positions = grid.transform_positions(target, np.column_stack([cols.ravel(), rows.ravel()]))[:, ::-1]
    return np.array([positions.min(axis=0), positions.max(axis=0)])
