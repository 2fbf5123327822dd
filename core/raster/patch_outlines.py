"""The outlines of patches as valid polygons, traced from their horizontal edges.

Edges are the columns of an array of shape (4, edge_count): patch index, y, start x and end x.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order, connected_components

from ..runtime.run import Run
from .grid import Grid
from .patch_map import PatchMap

WKB_POLYGON_PREFIX = struct.pack("<BI", 1, 3)
WORDS_PER_POINT = 4  # of 4 bytes


def trace_polygons(
    patch_map: PatchMap, is_selected: np.ndarray, run: Run
) -> Iterator[tuple[np.ndarray, list[bytes]]]:
    """Yield batches of patch indices and WKB polygons, for the mask `is_selected` of shape (patch_count,).

    Only the edges of patches that continue into a later tile are held in memory.
    """
    pending_edges: dict[int, list[np.ndarray]] = defaultdict(list)
    last_tile_by_patch = np.where(is_selected, patch_map.last_tile_indices, -1)
    tile_edges = run.map(lambda index: _extract_edges(patch_map, index), range(len(patch_map.tiles)))
    for tile_index, edges in enumerate(tile_edges):
        last_tile_indices = last_tile_by_patch.take(edges[0])
        for last_tile_index in np.flatnonzero(np.bincount(last_tile_indices + 1)[1:]).tolist():
            pending_edges[last_tile_index].append(
                edges.compress(last_tile_indices == last_tile_index, axis=1)
            )
        if tile_index in pending_edges:
            yield _encode_polygons(np.hstack(pending_edges.pop(tile_index)), patch_map.grid)


def _extract_edges(patch_map: PatchMap, tile_index: int) -> np.ndarray:
    """Return the top edges, which run east, and then the bottom edges, which run west, by row."""
    tile, patch_indices = patch_map.tiles[tile_index], patch_map.read_tile(tile_index)
    above, below = patch_map.get_adjacent_rows(tile_index)
    is_boundary = np.vstack(
        [above != patch_indices[0], patch_indices[1:] != patch_indices[:-1], below != patch_indices[-1]]
    )
    is_same_patch = patch_indices[:, 1:] == patch_indices[:, :-1]
    edges = []
    for is_bottom, is_edge in enumerate((is_boundary[:-1], is_boundary[1:])):
        is_continued = is_edge[:, 1:] & is_edge[:, :-1] & is_same_patch
        is_first, is_last = is_edge.copy(), is_edge.copy()
        is_first[:, 1:] ^= is_continued
        is_last[:, :-1] ^= is_continued
        first_pixels, last_pixels = np.flatnonzero(is_first), np.flatnonzero(is_last)
        rows = first_pixels // tile.width
        offsets = tile.col - rows * tile.width
        ends = (first_pixels + offsets, last_pixels + offsets + 1)[:: -1 if is_bottom else 1]
        edges.append(
            np.array([patch_indices.take(first_pixels), rows + (tile.row + is_bottom), *ends], np.int32)
        )
    return np.hstack(edges)


def _link_edges(edges: np.ndarray, grid: Grid) -> np.ndarray:
    """Return the index of the edge that follows each edge in its ring."""
    patches, y, x = edges[0].astype(np.int64), edges[1], edges[2:]
    # Along a column, a patch's endpoints pair up as its vertical edges. Where it touches itself at a corner,
    # the top edge sorts first, which separates the hole from the shell as a valid polygon requires.
    keys = (patches * (grid.width + 1) + x) * (2 * grid.height + 2) + (2 * y + (x[0] > x[1]))
    first, second = np.argsort(keys, axis=None).reshape(-1, 2).T
    successors = np.empty(len(y), np.int32)
    successors[np.maximum(first, second) - len(y)] = np.minimum(first, second)
    return successors


def _order_rings(successors: np.ndarray, patches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the edge indices by patch and ring, and the position at which each ring starts in them."""
    indices = np.arange(len(successors) + 1, dtype=np.int32)

    def build_graph(targets: np.ndarray) -> csr_matrix:
        return csr_matrix((np.ones(len(targets)), targets, indices), (len(targets), len(targets)))

    ring_count, ring_indices = connected_components(build_graph(successors), connection="strong")
    heads = np.empty(ring_count, np.int32)
    heads[ring_indices[::-1]] = indices[-2::-1]
    # No pixel of a patch lies above its first edge, so its first ring is the shell.
    ring_order = np.lexsort((heads, patches[heads]))
    heads, edge_counts = heads[ring_order], np.bincount(ring_indices)[ring_order]
    # Leading the last edge of each ring to the next ring makes one path through all edges.
    redirections = indices.copy()
    redirections[heads] = np.roll(heads, -1)
    order = breadth_first_order(
        build_graph(redirections.take(successors)), heads[0], return_predecessors=False
    )
    return order, edge_counts.cumsum() - edge_counts


def _encode_polygons(edges: np.ndarray, grid: Grid) -> tuple[np.ndarray, list[bytes]]:
    successors = _link_edges(edges, grid)
    order, ring_starts = _order_rings(successors, edges[0])
    # Each edge gives its end and the start of the next, unless that only continues it in another tile.
    y, end_x, next_y = edges[1].take(order), edges[3].take(order), edges[1].take(successors).take(order)
    is_corner = y != next_y
    positions = np.empty((2, 2 * np.count_nonzero(is_corner)))
    positions[0, 0::2] = positions[0, 1::2] = end_x[is_corner]
    positions[1, 0::2], positions[1, 1::2] = y[is_corner], next_y[is_corner]
    vertex_counts = 2 * np.add.reduceat(is_corner, ring_starts, dtype=np.int64)
    ring_ends = vertex_counts.cumsum()
    words = np.column_stack(tuple(grid.to_world(positions.T).T)).astype("<f8", copy=False).view("<u4")

    # Before each ring go its polygon's ring count, its vertex count, and its last vertex, which closes it.
    ring_patches = edges[0].take(order[ring_starts])
    shells = np.flatnonzero(np.diff(ring_patches, prepend=-1))
    headers = np.zeros((len(ring_starts), 2 + WORDS_PER_POINT), "<u4")
    headers[shells, 0] = np.diff(shells, append=len(ring_starts))
    headers[:, 1], headers[:, 2:] = vertex_counts + 1, words[ring_ends - 1]
    is_used = np.ones(headers.shape, bool)
    is_used[:, 0] = headers[:, 0] > 0
    header_sizes, word_counts = is_used.sum(axis=1), vertex_counts * WORDS_PER_POINT
    is_header = np.tile([True, False], len(headers)).repeat(
        np.column_stack([header_sizes, word_counts]).ravel()
    )
    content = np.empty(len(is_header), "<u4")
    content[is_header], content[~is_header] = headers[is_used], words.ravel()
    polygon_ends = 4 * np.add.reduceat(header_sizes + word_counts, shells).cumsum()
    buffer = content.tobytes()
    return ring_patches[shells], [
        WKB_POLYGON_PREFIX + buffer[start:end] for start, end in pairwise([0, *polygon_ends.tolist()])
    ]
