"""Model-assisted class areas: the map's mean probabilities, corrected by their errors in the sample."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.aligned import AlignedRaster
from ..raster.classified import read_class_codes
from ..raster.grid import PixelIndices, Window
from ..raster.legend import normalize_label
from ..raster.reader import RasterReader
from ..raster.tiles import plan_tiles
from ..runtime.run import Run
from .areas import compute_pixel_hectares
from .class_matching import ClassMatch
from .metrics import divide_or_nan
from .stratified import StratifiedSample
from .stratified_intervals import compute_mid_p_interval


class ModelAssistedAreas(NamedTuple):
    fractions: np.ndarray  # of the map, (class_count,)
    intervals: np.ndarray  # (2, class_count)
    standard_errors: np.ndarray
    coefficient: float  # 0 ignores the probabilities


def estimate_model_assisted_areas(
    sample: StratifiedSample,
    probabilities: np.ndarray,
    map_means: np.ndarray,
    coefficient: float | None = None,
) -> ModelAssistedAreas:
    """Estimate area fractions from `probabilities` (point_count, class_count) and their `map_means`.

    The default `coefficient` minimizes the summed variance. One for all classes keeps their sum at 1.
    """
    on_map, point_counts = (sample.mapped >= 0)[:, None], sample.point_counts[:, None]
    weights = sample.weights[:, None] / (sample.weights @ on_map)

    def linearize(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the weighted mean, and the terms whose squares sum to its variance."""
        mean = (weights * on_map * values).sum(axis=0)
        residuals = on_map * (values - mean)
        residuals -= (sample.sum_by_stratum(residuals) / point_counts)[sample.strata]
        return mean, weights * residuals * np.sqrt(point_counts / np.maximum(point_counts - 1, 1))[
            sample.strata
        ]

    label_means, label_terms = linearize(sample.reference[:, None] == np.arange(sample.class_count))
    model_means, model_terms = linearize(probabilities)
    if coefficient is None:
        slope = divide_or_nan((label_terms * model_terms).sum(), np.square(model_terms).sum())
        coefficient = float(np.clip(np.nan_to_num(slope), 0, 1))
    offsets = coefficient * (map_means - model_means)
    variances = np.square(label_terms - coefficient * model_terms).sum(axis=0)
    variance_ratios = np.nan_to_num(divide_or_nan(variances, np.square(label_terms).sum(axis=0)), nan=1)
    intervals = compute_mid_p_interval(
        sample.count_area_trials(), offset=offsets, variance_ratio=variance_ratios
    )
    fractions = np.maximum(label_means + offsets, 0)
    return ModelAssistedAreas(fractions / fractions.sum(), intervals, np.sqrt(variances), coefficient)


def read_probabilities(
    raster: RasterReader,
    classified: RasterReader,
    matches: Sequence[ClassMatch],
    points: PixelIndices,
    run: Run,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the probabilities at `points` (point_count, class_count), and their means over the map.

    Bands match classes by name, and are rescaled to sum to 1. Nodata counts as 0 in both results.
    """
    grid, aligned = classified.grid, AlignedRaster(raster, classified.grid)
    membership = np.array(
        [
            [
                normalize_label(band.name) in {item.key for item in match.mapped + match.reference}
                for match in matches
            ]
            for band in aligned.bands
        ],
        np.float32,
    )
    if not membership.any():
        raise HyperVegError(
            tr(
                "No band of PROBABILITY '{layer}' is named for a class of INPUT. Expected band names: "
                "{names}.",
                layer=raster.name,
                names=", ".join(match.name for match in matches if match.mapped),
            )
        )
    row_areas = np.nan_to_num(compute_pixel_hectares(grid), nan=1)
    point_values = np.zeros((len(points.rows), len(matches)))

    def sum_tile(tile: Window) -> np.ndarray:
        values = np.fmax(aligned.read(tile), 0).T @ membership
        values /= np.maximum(values.sum(axis=1, keepdims=True), np.finfo(np.float32).tiny)
        in_tile = tile.contains(points)
        point_values[in_tile] = values[tile.ravel_indices(points.select(in_tile))]
        nodata_mask = read_class_codes(classified, tile)[1]
        areas = (row_areas[tile.row : tile.row + tile.height, None] * ~nodata_mask).ravel()
        return np.append(areas @ values, areas.sum())

    tiles = plan_tiles(grid, aligned.values_per_pixel + 4 * len(matches), run, [raster])
    totals = np.sum(list(run.map(sum_tile, tiles)), axis=0)
    return point_values, totals[:-1] / totals[-1]
