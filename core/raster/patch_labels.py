"""The 4-connected patches of one tile of class codes, found on runs instead of pixels."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .patch_graph import Borders, PatchGraph, dissolve_patches

NODATA_PATCH_CODE = np.iinfo(np.int64).min


class PatchRuns(NamedTuple):
    """Run i starts at the flat pixel index `starts[i]`, and belongs to the patch `patch_indices[i]`."""

    starts: np.ndarray
    patch_indices: np.ndarray

    def get_patch_indices(self, flat_indices: np.ndarray) -> np.ndarray:
        return self.patch_indices[np.searchsorted(self.starts, flat_indices, side="right") - 1]

    def sum_values(self, values: np.ndarray) -> np.ndarray:
        """Return the sum and the count of each patch's flat `values`, without NaN, as (2, patch_count)."""
        counts = np.diff(self.starts, append=len(values))
        if (nodata_mask := np.isnan(values)).any():
            values, counts = (
                np.where(nodata_mask, 0, values),
                np.add.reduceat(~nodata_mask, self.starts, dtype=int),
            )
        sums = np.add.reduceat(values, self.starts, dtype=float)
        return np.array([np.bincount(self.patch_indices, terms) for terms in (sums, counts)])

    def relabel(self, new_indices: np.ndarray) -> PatchRuns:
        """Apply the new index of each patch, and join consecutive runs of one patch."""
        patch_indices = new_indices.take(self.patch_indices)
        first_runs = np.flatnonzero(np.diff(patch_indices, prepend=-1))
        return PatchRuns(self.starts.take(first_runs), patch_indices.take(first_runs))


def label_patches(
    codes: np.ndarray, nodata_mask: np.ndarray, row_areas: np.ndarray
) -> tuple[PatchGraph, PatchRuns]:
    """Label `codes` of shape (height, width), whose pixels have `row_areas` of shape (height,).

    Nodata forms patches of NODATA_PATCH_CODE, which have no borders.
    """
    width = codes.shape[1]
    is_start = np.ones(codes.shape, bool)
    is_start[:, 1:] = (codes[:, 1:] != codes[:, :-1]) | (nodata_mask[:, 1:] != nodata_mask[:, :-1])
    starts = np.flatnonzero(is_start)
    run_codes = np.where(nodata_mask.take(starts), NODATA_PATCH_CODE, codes.take(starts).astype(np.int64))
    run_lengths = np.diff(starts, append=codes.size)
    run_areas = run_lengths * row_areas.take(starts // width)

    # Two rows overlap in intervals that begin wherever either row starts a run.
    intervals = np.flatnonzero(is_start[:-1] | is_start[1:])
    upper_runs = np.cumsum(is_start[:-1].take(intervals), dtype=np.int32) - 1
    lower_runs = np.cumsum(is_start[1:].take(intervals), dtype=np.int32) + np.int32(is_start[0].sum() - 1)
    left_runs = np.flatnonzero(starts[1:] % width).astype(np.int32)
    interval_lengths = np.diff(intervals, append=codes.size - width)
    borders = Borders(
        np.concatenate([upper_runs, left_runs]),
        np.concatenate([lower_runs, left_runs + 1]),
        np.concatenate([interval_lengths, np.ones_like(left_runs)], dtype=np.int32),
    )
    graph, patch_indices = dissolve_patches(PatchGraph(run_codes, run_areas, borders))
    return drop_nodata_borders(graph), PatchRuns(starts.astype(np.int32), patch_indices)


def sum_class_areas(codes: np.ndarray, nodata_mask: np.ndarray, row_areas: np.ndarray) -> dict[int, float]:
    """Return the area by class code. The arguments are those of `label_patches`."""
    valid_mask = ~nodata_mask if nodata_mask.any() else ...
    values = codes[valid_mask].ravel()
    class_codes, indices = (
        (np.arange(256), values) if values.dtype == np.uint8 else np.unique(values, return_inverse=True)
    )
    if row_areas.min() == row_areas.max():
        areas = np.bincount(indices) * row_areas[0]
    else:
        areas = np.bincount(indices, np.broadcast_to(row_areas[:, None], codes.shape)[valid_mask].ravel())
    return {int(class_codes[index]): float(areas[index]) for index in np.flatnonzero(areas)}


def drop_nodata_borders(graph: PatchGraph) -> PatchGraph:
    is_valid, borders = graph.codes != NODATA_PATCH_CODE, graph.borders
    if is_valid.all():
        return graph
    return graph._replace(
        borders=borders.select(is_valid.take(borders.first) & is_valid.take(borders.second))
    )
