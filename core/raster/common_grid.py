"""The grid that several rasters share."""

from collections.abc import Sequence

from ..errors import HyperVegError
from ..i18n import tr
from .grid import Grid
from .reader import RasterReader


def select_grid_by_resolution(grids: Sequence[Grid], finest: bool) -> Grid:
    """Return the finest or the coarsest grid. Ties go to the first."""
    selected_grid = grids[0]
    for grid in grids[1:]:
        if grid.is_finer_than(selected_grid) if finest else selected_grid.is_finer_than(grid):
            selected_grid = grid
    return selected_grid


def compute_common_grid(rasters: Sequence[RasterReader], finest: bool) -> Grid:
    """Return the finest or coarsest of the rasters' grids, cropped to their intersection."""
    grid = select_grid_by_resolution([raster.grid for raster in rasters], finest)
    window = grid.window
    for raster in rasters:
        window = window.intersect(raster.grid.transform_window(grid, raster.grid.window, by_centers=True))
    if not window.size:
        names = ", ".join(f"'{raster.name}'" for raster in rasters)
        raise HyperVegError(tr("The rasters {names} do not overlap. Check each one's CRS.", names=names))
    return grid.crop(window)
