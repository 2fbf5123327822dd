"""A VRT mosaic of maps that have the same bands and legend."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, tostring  # nosec B405

import numpy as np
from osgeo import gdal, gdal_array

from ..i18n import tr
from ..raster.bands import BandMetadata
from ..raster.crs import is_same_crs
from ..raster.dataset import open_dataset, read_grid
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Grid, Window
from ..raster.legend import MapClass
from ..raster.mosaic_grid import is_north_up, plan_mosaic
from ..runtime.output_transaction import OutputTransaction, write_text
from ..runtime.run import Run
from .raster_writer import RasterProfile
from .sidecars import register_sidecars
from .styles import build_class_style, build_fraction_style
from .vrt_xml import build_source, format_vrt

WARPED_SUFFIX, CLASSIFIED_SUFFIX = ".warped.vrt", ".classified.vrt"


def write_mosaic(
    transaction: OutputTransaction,
    path: Path,
    map_paths: Sequence[Path],
    legend: Sequence[MapClass],
    unclassified: MapClass | None,
    run: Run,
) -> None:
    """Write the VRT `path` and its style. `legend` is empty for maps of fractions.

    Where maps overlap, the first one with a class is shown; `unclassified` only if none has a class.
    """
    grids = {}
    for map_path in map_paths:
        run.raise_if_cancelled()
        grids[map_path] = read_grid(open_dataset(str(map_path), map_path.name), map_path.name, None)
    grid, windows = plan_mosaic(grids)
    overlapping_paths = _find_overlapping(windows)
    _warn_about_layout([item.stem for item in grids if item not in windows], len(overlapping_paths), run)
    profile = _read_profile(map_paths[0], legend)

    # A later source is drawn over an earlier one.
    layers, classified_layers = [], []
    for map_path, window in reversed(windows.items()):
        run.raise_if_cancelled()
        source_path, source_grid = map_path, grids[map_path]
        if not (is_north_up(source_grid) and is_same_crs(source_grid.crs, grid.crs)):
            source_path, source_grid = map_path.with_suffix(WARPED_SUFFIX), grid.crop(window)
            write_text(transaction.stage_file(source_path), _build_warped_vrt(map_path, source_grid))
        layers.append((source_path, source_grid))
        if unclassified and map_path in overlapping_paths:
            # A source has one transparent value, so this VRT turns Unclassified into nodata.
            classified_path = map_path.with_suffix(CLASSIFIED_SUFFIX)
            source = _build_source(classified_path, source_grid, *layers[-1], 1, unclassified.code)
            text = format_vrt(classified_path, source_grid, profile, [[source]])
            write_text(transaction.stage_file(classified_path), text)
            classified_layers.append((classified_path, source_grid))
    band_sources = [
        [
            _build_source(path, grid, *layer, band.number, profile.nodata)
            for layer in layers + classified_layers
        ]
        for band in profile.bands
    ]
    staged_path = transaction.stage_file(path)
    register_sidecars(transaction, path)
    write_text(staged_path, format_vrt(path, grid, profile, band_sources))
    write_text(
        staged_path.with_suffix(".qml"), build_class_style(legend) if legend else build_fraction_style()
    )


def _warn_about_layout(omitted_names: Sequence[str], overlapping_count: int, run: Run) -> None:
    if omitted_names:
        run.warn(
            tr(
                "The mosaic omits {names}: the CRS is missing or cannot be converted to that of the others.",
                names=", ".join(omitted_names),
            )
        )
    if overlapping_count:
        run.warn(
            tr(
                "The extents of {count} scenes overlap. Each scene's areas include its overlaps, so their "
                "sum may exceed the area of the mosaic.",
                count=overlapping_count,
            )
        )


def _find_overlapping(windows: Mapping[Path, Window]) -> set[Path]:
    values = np.array(list(windows.values()))
    starts, ends = values[:, :2], values[:, :2] + values[:, 2:]
    return {
        path
        for path, start, end in zip(windows, starts, ends)
        if ((starts < end) & (start < ends)).all(axis=1).sum() > 1
    }


def _read_profile(map_path: Path, legend: Sequence[MapClass]) -> RasterProfile:
    dataset = open_dataset(str(map_path), map_path.name)
    bands = [dataset.GetRasterBand(number) for number in range(1, dataset.RasterCount + 1)]
    return RasterProfile(
        [BandMetadata(number, band.GetDescription()) for number, band in enumerate(bands, 1)],
        np.dtype(gdal_array.GDALTypeCodeToNumericTypeCode(bands[0].DataType)).name,
        bands[0].GetNoDataValue(),
        classes=legend,
    )


def _build_source(
    vrt_path: Path, grid: Grid, source_path: Path, source_grid: Grid, band_number: int, nodata: float
) -> Element:
    """Return the element that draws a north-up source on `grid`, except its `nodata` pixels."""
    size = [source_grid.width, source_grid.height]
    start, end = source_grid.transform_positions(grid, np.array([[0, 0], size], float)).round(8)
    dst_rect = [*start.tolist(), *(end - start).tolist()]
    source = build_source(
        vrt_path, str(source_path), band_number, [0, 0, *size], dst_rect, {"NODATA": nodata}
    )
    _set_relative_path(source, "SourceFilename", os.path.relpath(source_path, vrt_path.parent))
    return source


def _build_warped_vrt(map_path: Path, grid: Grid) -> str:
    """Return a VRT, to be saved beside `map_path`, that resamples it onto `grid` by nearest neighbor."""
    (west, north), (east, south) = grid.to_world(
        np.array([[0, 0], [grid.width, grid.height]], float)
    ).tolist()
    with translate_gdal_errors(tr("Raster '{layer}' cannot be opened.", layer=map_path.name)):
        dataset = gdal.Warp(
            "",
            str(map_path),
            format="VRT",
            dstSRS=grid.crs or None,
            outputBounds=(west, south, east, north),
            width=grid.width,
            height=grid.height,
        )
    root = fromstring(dataset.GetMetadata("xml:VRT")[0])  # nosec B314
    _set_relative_path(root, "SourceDataset", map_path.name)
    return tostring(root, encoding="unicode")


def _set_relative_path(root: Element, tag: str, relative_path: str) -> None:
    """Link by a relative path, so that the output directory can be moved."""
    for element in root.iter(tag):
        element.text = Path(relative_path).as_posix()
        element.set("relativeToVRT", "1")
