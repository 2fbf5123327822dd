"""Pixel grids, windows and the transformations between grids."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .crs import is_same_crs, reproject_points

# Between two CRSs, pixels are reprojected at this interval and interpolated in between.
LATTICE_STEP = 32
EDGE_TOLERANCE = 1e-6
SAME_SIZE_TOLERANCE = 0.01


class PixelIndices(NamedTuple):
    rows: np.ndarray
    cols: np.ndarray

    def select(self, selection: np.ndarray) -> PixelIndices:
        return PixelIndices(self.rows[selection], self.cols[selection])

    def get_bounding_window(self) -> Window:
        row, col = int(self.rows.min()), int(self.cols.min())
        return Window(row, col, int(self.rows.max()) - row + 1, int(self.cols.max()) - col + 1)


class Window(NamedTuple):
    row: int
    col: int
    height: int
    width: int

    @property
    def size(self) -> int:
        return self.height * self.width

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.row, self.row + self.height), slice(self.col, self.col + self.width)

    def get_slices(self, part: Window) -> tuple[slice, slice]:
        """Return the slices that select `part` from an array that covers this window."""
        return part._replace(row=part.row - self.row, col=part.col - self.col).slices

    def pad(self, halo: int) -> Window:
        return Window(self.row - halo, self.col - halo, self.height + 2 * halo, self.width + 2 * halo)

    def intersect(self, other: Window) -> Window:
        row, col = max(self.row, other.row), max(self.col, other.col)
        height = min(self.row + self.height, other.row + other.height) - row
        width = min(self.col + self.width, other.col + other.width) - col
        return Window(row, col, max(height, 0), max(width, 0))

    def to_pixels(self) -> PixelIndices:
        rows = np.repeat(np.arange(self.row, self.row + self.height), self.width)
        return PixelIndices(rows, np.tile(np.arange(self.col, self.col + self.width), self.height))

    def contains(self, pixels: PixelIndices) -> np.ndarray:
        rows, cols = pixels.rows - self.row, pixels.cols - self.col
        return (rows >= 0) & (rows < self.height) & (cols >= 0) & (cols < self.width)

    def ravel_indices(self, pixels: PixelIndices) -> np.ndarray:
        """Return each pixel's row-major index in this window."""
        return (pixels.rows - self.row) * self.width + (pixels.cols - self.col)

    def unravel_indices(self, flat_indices: np.ndarray) -> PixelIndices:
        rows, cols = np.divmod(flat_indices, self.width)
        return PixelIndices(rows + self.row, cols + self.col)


@dataclass(frozen=True)
class Grid:
    """`transform` is GDAL's geotransform. A position is (column, row), with pixel centers at halves."""

    transform: tuple[float, ...]
    height: int
    width: int
    crs: str

    @property
    def window(self) -> Window:
        return Window(0, 0, self.height, self.width)

    @property
    def pixel_area(self) -> float:
        """Return the area in squared CRS units."""
        return abs(self.transform[1] * self.transform[5] - self.transform[2] * self.transform[4])

    def crop(self, window: Window) -> Grid:
        ((x, y),) = self.to_world(np.array([[window.col, window.row]], float)).tolist()
        _, x_by_col, x_by_row, _, y_by_col, y_by_row = self.transform
        return Grid((x, x_by_col, x_by_row, y, y_by_col, y_by_row), window.height, window.width, self.crs)

    def translate(self, x_offset: float, y_offset: float) -> Grid:
        x, x_by_col, x_by_row, y, y_by_col, y_by_row = self.transform
        transform = (x + x_offset, x_by_col, x_by_row, y + y_offset, y_by_col, y_by_row)
        return Grid(transform, self.height, self.width, self.crs)

    def to_world(self, positions: np.ndarray) -> np.ndarray:
        """Convert (column, row) to (x, y); both have shape (point_count, 2)."""
        x, x_by_col, x_by_row, y, y_by_col, y_by_row = self.transform
        cols, rows = positions.T
        return np.stack([x + cols * x_by_col + rows * x_by_row, y + cols * y_by_col + rows * y_by_row]).T

    def from_world(self, points: np.ndarray, crs: str) -> np.ndarray:
        """Convert (x, y) in `crs` to (column, row); both have shape (point_count, 2)."""
        x, x_by_col, x_by_row, y, y_by_col, y_by_row = self.transform
        points = reproject_points(points, crs, self.crs)
        east, north = points[:, 0] - x, points[:, 1] - y
        determinant = x_by_col * y_by_row - x_by_row * y_by_col
        return (
            np.stack([east * y_by_row - north * x_by_row, north * x_by_col - east * y_by_col]).T / determinant
        )

    def transform_positions(self, target: Grid, positions: np.ndarray) -> np.ndarray:
        return target.from_world(self.to_world(positions), self.crs)

    def transform_pixels(self, target: Grid, pixels: PixelIndices) -> PixelIndices:
        """Return the pixel of `target` that contains each pixel's center. It may be out of bounds."""
        if target == self or not len(pixels.rows):
            return pixels
        if is_same_crs(self.crs, target.crs):
            positions = self.transform_positions(target, np.stack([pixels.cols + 0.5, pixels.rows + 0.5]).T)
        else:
            positions = self._interpolate_positions(target, pixels)
        cols, rows = np.floor(positions.T + EDGE_TOLERANCE).astype(np.int64)
        return PixelIndices(rows, cols)

    def transform_window(self, target: Grid, window: Window, by_centers: bool = False) -> Window:
        """Return the window of `target` that `window` touches or, if `by_centers`, whose centers it spans."""
        steps = np.linspace(0, 1, 9)
        cols, rows = np.meshgrid(window.col + steps * window.width, window.row + steps * window.height)
        positions = self.transform_positions(target, np.column_stack([cols.ravel(), rows.ravel()]))
        inset = 0.5 if by_centers else EDGE_TOLERANCE
        col, row = map(int, np.floor(positions.min(axis=0) + inset))
        right, bottom = map(int, np.ceil(positions.max(axis=0) - inset))
        return Window(row, col, bottom - row, right - col).intersect(target.window)

    def compute_pixel_size_ratio(self, other: Grid) -> float:
        """Return this grid's pixel size in pixels of `other`, measured at the center."""
        center = np.array([self.width // 2, self.height // 2], float)
        origin, right, down = self.transform_positions(other, center + np.array([[0, 0], [1, 0], [0, 1]]))
        return float(np.sqrt(abs(np.linalg.det([right - origin, down - origin]))))

    def is_finer_than(self, other: Grid) -> bool:
        return self.compute_pixel_size_ratio(other) < 1 - SAME_SIZE_TOLERANCE

    def _interpolate_positions(self, target: Grid, pixels: PixelIndices) -> np.ndarray:
        from scipy.ndimage import map_coordinates

        # The lattice is fixed to the grid, so that the result is independent of the tile.
        nodes = PixelIndices(pixels.rows // LATTICE_STEP, pixels.cols // LATTICE_STEP).get_bounding_window()
        nodes = Window(nodes.row, nodes.col, nodes.height + 1, nodes.width + 1)
        node_centers = np.column_stack(nodes.to_pixels()[::-1]) * LATTICE_STEP + 0.5
        node_positions = self.transform_positions(target, node_centers)
        lattice_coordinates = [pixels.rows / LATTICE_STEP - nodes.row, pixels.cols / LATTICE_STEP - nodes.col]
        planes = node_positions.T.reshape(2, nodes.height, nodes.width)
        return np.stack([map_coordinates(plane, lattice_coordinates, order=1) for plane in planes]).T
