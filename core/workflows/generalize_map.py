"""Apply a minimum mapping unit to a classified raster, and convert it to polygons."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, starmap
from tempfile import TemporaryDirectory

import numpy as np

from ..assessment.areas import compute_pixel_hectares
from ..errors import HyperVegError, check_range
from ..i18n import tr
from ..output.raster_writer import COMPRESSION_OPTIONS, RasterProfile, RasterWriter
from ..output.styles import build_class_style
from ..output.vector_writer import VectorOutput, stage_vector_output
from ..raster.aligned import AlignedRaster
from ..raster.attribute_table import read_class_names
from ..raster.bands import BandMetadata
from ..raster.classified import build_raster_legend, check_single_band
from ..raster.grid import Window
from ..raster.layer_warnings import warn_about_layers
from ..raster.legend import MapClass
from ..raster.patch_labels import NODATA_PATCH_CODE
from ..raster.patch_map import PatchMap
from ..raster.patch_outlines import trace_polygons
from ..raster.reader import RasterReader
from ..raster.training_record import copy_training_record
from ..report.generalization_log import log_generalization
from ..results.generalization import GeneralizedMap
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.feature_table import FeatureTable, OutputFeature, VectorStyle
from ..settings.generalization import DEFAULT_MIN_AREA, MIN_AREA_LIMITS
from ..settings.scene import FilePath, RasterLike
from .input_files import list_input_files

# A patch of exactly the minimum area is kept, whatever the rounding of its sum.
AREA_TOLERANCE = 1e-9


def generalize_map(
    classified: RasterLike,
    output: FilePath,
    min_area: float = DEFAULT_MIN_AREA,
    polygons: VectorOutput = None,
    confidence: RasterLike | None = None,
    run: Run | None = None,
) -> GeneralizedMap:
    """Merge each patch under `min_area` hectares into the neighbor with the longest shared border.

    `output` is the raster. `polygons` gets a feature for each patch, with its mean `confidence`.
    """
    run = run or Run()
    check_range("MIN_AREA", min_area, *MIN_AREA_LIMITS)
    raster, confidence_raster = RasterReader(classified), RasterReader(confidence) if confidence else None
    check_single_band(raster)
    if not raster.grid.crs:
        raise HyperVegError(tr("INPUT '{layer}' has no CRS, so its hectares are unknown.", layer=raster.name))
    rasters = [raster, confidence_raster] if confidence_raster else [raster]
    warn_about_layers(rasters, [], run)
    read_confidence = _create_confidence_reader(confidence_raster, raster) if confidence_raster else None
    band, names, threshold = raster.bands[0], read_class_names(raster), min_area * (1 - AREA_TOLERANCE)
    unclassified_codes = [code for code, name in names.items() if MapClass(code, name, "").is_unclassified]
    bands = [BandMetadata(1, "class", metadata=copy_training_record(raster))]
    profile = RasterProfile(bands, band.dtype, _select_nodata(band, []), geotiff_options=COMPRESSION_OPTIONS)

    with OutputTransaction(list_input_files(rasters, [])) as outputs, TemporaryDirectory() as directory:
        writer, write_table = (
            RasterWriter(outputs, output, raster.grid, profile),
            stage_vector_output(outputs, polygons),
        )
        row_hectares, stage = (
            compute_pixel_hectares(raster.grid),
            run.create_stage(0, 0.4, tr("Merging patches")),
        )
        patch_map = PatchMap(
            raster,
            directory,
            row_hectares,
            stage,
            threshold,
            unclassified_codes,
            read_confidence if write_table else None,
        )
        is_valid, input_codes = patch_map.codes != NODATA_PATCH_CODE, list(patch_map.input_areas)
        nodata = _select_nodata(band, input_codes)
        # A class that the map names stays in the legend, even without pixels.
        named_codes = [code for code, name in names.items() if name != str(code) and code != nodata]
        classes = build_raster_legend(raster, {*input_codes, *named_codes})
        writer.profile = replace(profile, nodata=nodata, classes=classes)
        writer.write_style(build_class_style(classes))
        stored_codes = np.where(is_valid, patch_map.codes, nodata).astype(band.dtype)
        stage = run.create_stage(0.4, 0.5, tr("Writing the map"))
        tiles = stage.map(lambda index: patch_map.read_tile(index, stored_codes), range(len(patch_map.tiles)))
        writer.write_tiles(((tile, codes) for codes, tile in zip(tiles, patch_map.tiles)), stage)
        if write_table:
            stage = run.create_stage(0.5, 1, tr("Writing the polygons"))
            write_table(_build_polygon_table(patch_map, classes, bool(read_confidence), stage))
    result = GeneralizedMap(
        {item.code: float(patch_map.areas[patch_map.codes == item.code].sum()) for item in classes},
        {item.code: float(patch_map.input_areas[item.code]) for item in classes},
        int(is_valid.sum()),
        int((is_valid & (patch_map.areas < threshold)).sum()),
    )
    log_generalization(result, classes, min_area / float(np.median(row_hectares)), run)
    return result


def _create_confidence_reader(
    confidence: RasterReader, raster: RasterReader
) -> Callable[[Window], np.ndarray]:
    """Return a function that reads the flat values of a tile of `raster`."""
    if (band_count := sum(not band.is_alpha for band in confidence.bands)) != 1:
        raise HyperVegError(
            tr("CONFIDENCE '{layer}' has {count} bands; expected 1.", layer=confidence.name, count=band_count)
        )
    if confidence.grid == raster.grid:
        return lambda tile: confidence.read(tile, confidence.bands[:1]).ravel()
    if not raster.grid.transform_window(confidence.grid, raster.grid.window).size:
        raise HyperVegError(
            tr("CONFIDENCE '{layer}' does not overlap '{image}'.", layer=confidence.name, image=raster.name)
        )
    aligned = AlignedRaster(confidence, raster.grid)
    return lambda tile: aligned.read(tile)[0]


def _select_nodata(band: BandMetadata, codes: Sequence[int]) -> float:
    """Return the band's nodata value, or else the highest value of its type that is not in `codes`."""
    if np.dtype(band.dtype).kind == "f":
        return math.nan
    limits = np.iinfo(band.dtype)
    declared = [round(low) for low, high in band.nodata if low == high and limits.min <= low <= limits.max]
    maximum = min(limits.max, 2**31 - 1)
    return next(value for value in (*declared, *range(maximum, maximum - 256, -1)) if value not in codes)


def _build_polygon_table(
    patch_map: PatchMap, classes: Sequence[MapClass], has_confidence: bool, run: Run
) -> FeatureTable:
    names = {item.code: item.name for item in classes}
    fields = {
        "class": str,
        "code": int,
        "hectares": float,
        **({"confidence": float} if has_confidence else {}),
    }

    def build_features(indices: np.ndarray, polygons: list[bytes]) -> Iterator[OutputFeature]:
        codes, means = patch_map.codes[indices].tolist(), patch_map.mean_values[indices].round(4)
        hectares, confidences = patch_map.areas[indices].round(8), means.astype(object)
        confidences[np.isnan(means)] = None
        columns = (map(names.get, codes), codes, hectares.tolist(), confidences.tolist())
        return map(OutputFeature, polygons, zip(*columns[: len(fields)]))

    batches = trace_polygons(patch_map, patch_map.codes != NODATA_PATCH_CODE, run)
    features = chain.from_iterable(starmap(build_features, batches))
    style = VectorStyle("class", {item.name: item.color for item in classes}, opacity=1, has_outline=False)
    return FeatureTable("Polygon", patch_map.grid.crs, fields, features, style)
