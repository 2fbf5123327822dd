"""The scene around the sampled pixels, on which smoothing is cross-validated and the network is distilled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..features.diffusion import PixelPairs, compute_squared_distances, compute_typical_distance
from ..features.stack import FeatureStack
from ..raster.grid import PixelIndices, Window
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from .diffusion_smoothing import MAX_LEVEL, DiffusionSmoothing, compute_base_stride
from .pipeline import EstimatorPipeline

BLOCK_SIZE = 8  # nodes
MAX_NODE_COUNT = 100_000
EDGE_SCALE = 3.6  # typical distances between pixels one cube pixel apart


class Neighborhoods:
    """The features at nodes one base stride apart, in and next to the blocks that hold `pixels`.

    If those are too many, a random subset of the blocks is taken. `node_indices` gives the node nearest to
    each of `pixels`, or -1 where that has no neighborhood here.
    """

    def __init__(
        self, stack: FeatureStack, pixels: PixelIndices, feature_indices: np.ndarray, seed: int, run: Run
    ) -> None:
        step = compute_base_stride(stack.cube_pixel_size)
        self._cube_stride = round(stack.cube_pixel_size / step)
        lattice = Window(0, 0, -(-stack.grid.height // step), -(-stack.grid.width // step))
        # The margin keeps the flat index of a neighbor from wrapping around.
        self._frame = lattice.pad(2 * BLOCK_SIZE)
        own_nodes = PixelIndices(pixels.rows // step, pixels.cols // step)
        corners = self._frame.ravel_indices(PixelIndices(*(axis - axis % BLOCK_SIZE for axis in own_nodes)))
        centers, blocks = self._select_blocks(corners, seed)
        offsets = Window(0, 0, BLOCK_SIZE, BLOCK_SIZE).to_pixels()
        nodes = self._frame.unravel_indices(
            np.sort(np.add.outer(blocks, offsets.rows * self._frame.width + offsets.cols), None)
        )
        nodes = nodes.select(lattice.contains(nodes))
        node_pixels = PixelIndices(
            np.minimum(nodes.rows * step + step // 2, stack.grid.height - 1),
            np.minimum(nodes.cols * step + step // 2, stack.grid.width - 1),
        )
        values, valid_mask = stack.sample_pixels(node_pixels, feature_indices, run)
        self.X = np.zeros((valid_mask.sum(), len(stack.features)), np.float32)
        self.X[:, feature_indices] = values[valid_mask]
        self._flat_indices = self._frame.ravel_indices(nodes)[valid_mask]
        self.node_indices = np.where(
            np.isin(corners, centers), self._find_nodes(self._frame.ravel_indices(own_nodes)), -1
        )
        self._passes = [list(self._list_pairs(2**level)) for level in range(MAX_LEVEL)]

    def fit_smoothing(self, guide_groups: Sequence[Sequence[int]]) -> DiffusionSmoothing:
        """Return the highest level, with each group of guide features scaled by its local contrast."""
        scales = []
        for indices in guide_groups:
            guide = self.X[:, indices].T
            squares = [
                compute_squared_distances(guide, pairs) for pairs in self._list_pairs(self._cube_stride)
            ]
            scales += [EDGE_SCALE * compute_typical_distance(np.concatenate(squares))] * len(indices)
        return DiffusionSmoothing(MAX_LEVEL, np.concatenate(guide_groups), np.array(scales))

    def predict_levels(
        self, pipeline: EstimatorPipeline, smoothing: DiffusionSmoothing, X: np.ndarray, rows: np.ndarray
    ) -> np.ndarray:
        """Return (MAX_LEVEL + 1, len(rows), class_count) for `rows` of the pixels, with features `X`.

        Level 0 is not smoothed, nor is a row without a node.
        """
        levels = np.array(
            [pipeline.predict_proba(X[np.ix_(rows, pipeline.feature_indices)])] * (MAX_LEVEL + 1)
        )
        probabilities = np.ascontiguousarray(pipeline.predict_proba(self.X[:, pipeline.feature_indices]).T)
        guide, node_indices = (
            np.ascontiguousarray(self.X[:, smoothing.guide_indices].T),
            self.node_indices[rows],
        )
        for level, passes in zip(levels[1:], self._passes, strict=True):
            smoothing.smooth(probabilities, guide, passes)
            level[node_indices >= 0] = probabilities[:, node_indices[node_indices >= 0]].T
        return levels

    def _select_blocks(self, corners: np.ndarray, seed: int) -> tuple[list[int], list[int]]:
        """Return the flat corners of some blocks that hold pixels, and of those and their neighbors."""
        offsets = BLOCK_SIZE * np.add.outer(self._frame.width * np.arange(-1, 2), np.arange(-1, 2)).ravel()
        centers: list[int] = []
        blocks: set[int] = set()
        for corner in create_rng(seed, RandomStream.NEIGHBORHOODS).permutation(np.unique(corners)):
            new_blocks = set((corner + offsets).tolist()) - blocks
            if (len(blocks) + len(new_blocks)) * BLOCK_SIZE**2 <= MAX_NODE_COUNT:
                centers.append(corner)
                blocks |= new_blocks
        return centers, sorted(blocks)

    def _find_nodes(self, flat_indices: np.ndarray) -> np.ndarray:
        indices = np.searchsorted(self._flat_indices, flat_indices)
        return np.where(np.append(self._flat_indices, -1)[indices] == flat_indices, indices, -1)

    def _list_pairs(self, stride: int) -> Iterator[PixelPairs]:
        for offset in (stride, stride * self._frame.width):
            neighbors = self._find_nodes(self._flat_indices + offset)
            yield (np.flatnonzero(neighbors >= 0),), (neighbors[neighbors >= 0],)
