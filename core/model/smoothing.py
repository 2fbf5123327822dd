"""Smoothing class probabilities over each pixel's neighborhood."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from ..raster.grid import Grid, PixelIndices, Window

RADIUS_IN_SIGMAS = 2
# On a grid finer than the cube's, neighbors are subsampled to at most this many for each sigma.
NODES_PER_SIGMA = 1.5


@dataclass(frozen=True)
class Smoothing:
    """A Gaussian of `sigma` cube pixels. With an `edge_scale` it is a joint bilateral filter."""

    sigma: float
    edge_scale: float = 0.0  # the sigma of the distance in the guide features
    guide_indices: tuple[int, ...] = ()  # into the feature stack


class Neighborhood:
    """The pixels that smoothing of `targets` reads. Cross-validation and mapping both use this.

    Neighbors lie on a lattice fixed to the grid, so a result is the same in any tile.
    `cube_pixel_size` is in pixels of `grid`.
    """

    def __init__(self, targets: PixelIndices, grid: Grid, sigma: float, cube_pixel_size: float) -> None:
        step = max(1, round(cube_pixel_size * min(1, sigma / NODES_PER_SIGMA)))
        lattice_sigma = sigma * cube_pixel_size / step
        radius = math.ceil(RADIUS_IN_SIGMAS * lattice_sigma)
        offsets = Window(0, 0, 1, 1).pad(radius).to_pixels()
        squared_radii = offsets.rows**2 + offsets.cols**2
        # Nearest first, so the target's own node is neighbor 0.
        order = np.argsort(squared_radii, kind="stable")[: (squared_radii <= radius**2 + 1).sum()]
        self._spatial_weights = np.exp(-squared_radii[order] / (2 * lattice_sigma**2)).astype(np.float32)

        nodes = PixelIndices(targets.rows // step, targets.cols // step)
        lattice = nodes.get_bounding_window().pad(radius)
        centers, self._center_indices = _find_unique(lattice.ravel_indices(nodes), lattice)
        neighbors = centers[:, None] + (offsets.rows * lattice.width + offsets.cols)[order]
        flat_nodes, node_indices = _find_unique(neighbors, lattice)
        nodes = lattice.unravel_indices(flat_nodes)
        node_pixels = PixelIndices(nodes.rows * step + step // 2, nodes.cols * step + step // 2)
        # A node outside the grid reads a target instead, and gets no weight.
        inside_mask = grid.window.contains(node_pixels)
        self._inside_mask = inside_mask[node_indices]
        window = Window(*(value * step for value in lattice))
        flat_targets = window.ravel_indices(targets)
        flat_nodes = np.where(inside_mask, window.ravel_indices(node_pixels), flat_targets[0])
        flat_indices, inverse_indices = _find_unique(np.concatenate([flat_targets, flat_nodes]), window)
        self.pixels = window.unravel_indices(flat_indices)
        self.target_indices = inverse_indices[: len(flat_targets)]
        self._neighbor_indices = inverse_indices[len(flat_targets) :][node_indices]

    def compute_squared_distances(self, guide: np.ndarray, neighbor: int) -> np.ndarray:
        """Return each center's squared distance to one neighbor. `guide` is (feature_count, pixel_count)."""
        centers, neighbors = self._neighbor_indices[:, 0], self._neighbor_indices[:, neighbor]
        return sum(((values[neighbors] - values[centers]) ** 2 for values in guide), np.zeros(1, guide.dtype))

    def smooth_probabilities(
        self, probabilities: np.ndarray, valid_mask: np.ndarray, guide: np.ndarray, edge_scale: float
    ) -> np.ndarray:
        """Turn probabilities of shape (len(self.pixels), class_count) into (target_count, class_count)."""
        weights = self._spatial_weights * (valid_mask[self._neighbor_indices] & self._inside_mask)
        if edge_scale:
            # A center without data has no distance to its neighbors.
            weights *= weights[:, :1]
            guide = np.where(valid_mask, guide, np.float32(0))
            for neighbor in range(1, weights.shape[1]):
                squared_distances = self.compute_squared_distances(guide, neighbor)
                weights[:, neighbor] *= np.exp(-squared_distances / np.float32(2 * edge_scale**2))
        # The target replaces its own node.
        weights[:, 0] = 0
        row_starts = np.arange(len(weights) + 1) * weights.shape[1]
        weight_matrix = csr_matrix(
            (weights.ravel(), self._neighbor_indices.ravel(), row_starts), (len(weights), len(valid_mask))
        )
        total = probabilities[self.target_indices] + (weight_matrix @ probabilities)[self._center_indices]
        return total / (1 + weights.sum(axis=1))[self._center_indices, None]


def _find_unique(flat_indices: np.ndarray, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Return what np.unique does with its inverse, but without sorting where the indices are dense."""
    if window.size > 16 * flat_indices.size:
        unique_indices, inverse_indices = np.unique(flat_indices, return_inverse=True)
        return unique_indices, inverse_indices.reshape(flat_indices.shape)
    present_mask = np.zeros(window.size, bool)
    present_mask[flat_indices] = True
    return np.flatnonzero(present_mask), (np.cumsum(present_mask, dtype=np.int32) - 1)[flat_indices]
