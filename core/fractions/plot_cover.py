"""Reference cover from plots with measured cover."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import HyperVegError, check_range
from ..i18n import tr
from ..raster.class_colors import derive_class_color
from ..raster.grid import PixelIndices
from ..raster.legend import MAX_CLASSES, MapClass, format_label, normalize_label
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..samples.fields import format_feature_ids
from ..samples.formats.numbers import is_null_text, parse_number
from ..samples.labeled_geometries import load_labeled_geometries
from ..samples.vector_reader import read_field_values
from ..settings.fractions import CoverPlots
from ..settings.inputs import VectorSource
from .reference import ReferenceCover, group_by_blocks

REST_CLASS_NAME = "other"
SUM_TOLERANCE = 0.05  # for rounded estimates
# A largest value above 1 and below this may be a fraction with an error, or a percentage.
MIN_PERCENT_MAXIMUM = 2
MIN_PLOT_COUNT = 10
MAX_PIXEL_COUNT = 100_000


def read_plots(
    path: str | Path, fraction_fields: Sequence[str], group_field: str = "", layer: str = ""
) -> CoverPlots:
    """Read polygons or points with one field of cover for each class, for `FractionScene.plots`."""
    return CoverPlots({name: read_field_values(path, name, group_field, layer) for name in fraction_fields})


def build_plot_cover(
    plots: Mapping[str, VectorSource],
    cube: RasterReader,
    find_valid: Callable[[PixelIndices], np.ndarray],
    run: Run,
) -> ReferenceCover:
    """Return one row for each plot that has cover values and data. `find_valid` masks pixels with data."""
    check_range("len(FRACTION_FIELDS)", len(plots), 1, MAX_CLASSES - 1)
    layer, fractions = next(iter(plots.values())), parse_fractions(plots, run)
    index_by_id = {feature.id: index for index, feature in enumerate(layer.features)}
    features = [feature._replace(label="plot") for feature in layer.features]
    samples = load_labeled_geometries(replace(layer, features=features), run, split_patches=False)
    runs = samples.rasterize(cube.grid, cube.name)
    check_range(tr("The number of pixels in the plots of TRAINING"), runs.pixel_count, 1, MAX_PIXEL_COUNT)
    pixels, geometry_indices = runs.to_pixels()
    plot_indices = np.array([index_by_id[part.feature.id] for part in samples.geometries])[geometry_indices]
    mask = find_valid(pixels) & ~np.isnan(fractions[plot_indices, 0])
    pixels, geometry_indices, plot_indices = pixels.select(mask), geometry_indices[mask], plot_indices[mask]
    # A plot is identified by its first geometry, so the order of the features changes no result.
    first_geometries = np.full(len(features), len(samples.geometries))
    np.minimum.at(first_geometries, plot_indices, geometry_indices)
    order = np.argsort(first_geometries[plot_indices], kind="stable")
    pixels, plot_indices = pixels.select(order), plot_indices[order]
    geometries, starts, pixel_rows = np.unique(
        first_geometries[plot_indices], return_index=True, return_inverse=True
    )
    if skipped_ids := set(index_by_id) - {features[index].id for index in plot_indices[starts]}:
        run.warn(
            tr(
                "Plots of '{layer}' skipped for an empty cover value or no usable pixel: {count} (feature "
                "ids {ids}).",
                layer=layer.name,
                count=len(skipped_ids),
                ids=format_feature_ids(skipped_ids),
            )
        )
    if len(starts) < MIN_PLOT_COUNT:
        raise HyperVegError(
            tr(
                "TRAINING '{layer}' has {count} usable plots; at least {minimum} are needed.",
                layer=layer.name,
                count=len(starts),
                minimum=MIN_PLOT_COUNT,
            )
        )
    groups, block_size = samples.groups[geometries], 0
    if samples.grouping != "group_field":
        # A cluster of plots stays whole, in the block of its first plot.
        _, first_rows, inverse_rows = np.unique(groups, return_index=True, return_inverse=True)
        anchor_rows = first_rows[inverse_rows] if len(first_rows) > 1 else np.arange(len(groups))
        groups, block_size = group_by_blocks(pixels.select(starts[anchor_rows]), cube.grid)
    classes, fractions = _add_rest_class(list(plots), fractions[plot_indices[starts]])
    return ReferenceCover(
        classes, fractions, groups, np.ones(len(starts)), pixels, pixel_rows, True, block_size
    )


def parse_fractions(plots: Mapping[str, VectorSource], run: Run) -> np.ndarray:
    """Return fractions of shape (feature_count, field_count); a row is NaN if a value is unknown."""
    layer = next(iter(plots.values()))
    ids = [feature.id for feature in layer.features]
    if any([feature.id for feature in other.features] != ids for other in plots.values()):
        raise HyperVegError(tr("FractionScene.plots must hold the same features for each class."))
    values = np.array([_parse_field(field, source) for field, source in plots.items()]).T
    maxima = np.fmax.reduce(values, axis=0, initial=0)
    has_percent_sign = any("%" in str(item.label) for source in plots.values() for item in source.features)
    if has_percent_sign or maxima.max() >= MIN_PERCENT_MAXIMUM:
        run.info(tr("FRACTION_FIELDS are read as percentages."))
        values /= 100
    totals = np.nansum(values, axis=1)
    if (totals > 1 + SUM_TOLERANCE).any():
        raise HyperVegError(
            tr(
                "FRACTION_FIELDS {fields} give a cover of {percent:.0f} % in feature {id} of '{layer}'. "
                "Cover as seen from above is at most 1, or 100 %.",
                fields=", ".join(plots),
                percent=100 * totals.max(),
                id=ids[totals.argmax()],
                layer=layer.name,
            )
        )
    # An empty value can only be 0 where the others leave no remainder.
    is_complete = totals >= 1 - SUM_TOLERANCE
    values[is_complete] = np.nan_to_num(values[is_complete])
    values[np.isnan(values).any(axis=1)] = np.nan
    return values


def _parse_field(field: str, layer: VectorSource) -> list[float]:
    values = []
    for feature in layer.features:
        text = format_label(feature.label)
        value = parse_number(text.replace(",", ".").removesuffix("%").strip(), ".")
        if not is_null_text(text) and (value is None or not 0 <= value <= 100):
            raise HyperVegError(
                tr(
                    "FRACTION_FIELDS '{field}' is '{value}' in feature {id} of '{layer}'; expected a cover "
                    "from 0 to 1, or from 0 to 100.",
                    field=field,
                    value=text,
                    id=feature.id,
                    layer=layer.name,
                )
            )
        values.append(math.nan if value is None else value)
    return values


def _add_rest_class(names: list[str], fractions: np.ndarray) -> tuple[list[MapClass], np.ndarray]:
    """Return the classes and float32 rows that sum to 1, with a class for any remainder."""
    remainders = np.maximum(1 - fractions.sum(axis=1, keepdims=True), 0)
    if len(names) == 1 or remainders.max() > SUM_TOLERANCE + 1e-6:
        name = REST_CLASS_NAME
        while name in map(normalize_label, names):
            name += "_"
        names, fractions = [*names, name], np.hstack([fractions, remainders])
    classes = [MapClass(index + 1, name, derive_class_color(name)) for index, name in enumerate(names)]
    return classes, (fractions / fractions.sum(axis=1, keepdims=True)).astype(np.float32)
