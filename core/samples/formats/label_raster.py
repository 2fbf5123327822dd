"""Label rasters: each patch of a class is one polygon."""

from __future__ import annotations

from tempfile import TemporaryDirectory

import numpy as np
from osgeo import ogr

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.attribute_table import read_class_colors, read_class_names
from ...raster.classified import check_single_band
from ...raster.legend import is_unlabeled_name
from ...raster.patch_labels import NODATA_PATCH_CODE
from ...raster.patch_map import PatchMap
from ...raster.patch_outlines import trace_polygons
from ...raster.reader import RasterReader
from ...runtime.run import Run
from .records import SampleRecord, SampleRecords

MAX_PATCHES = 1_000_000


def read_label_raster(raster: RasterReader, run: Run) -> SampleRecords:
    """Read the fields `class` and `code`. Nodata, "Unclassified" and an unnamed 0 are unlabeled."""
    check_single_band(raster)
    names, colors = read_class_names(raster), read_class_colors(raster)
    unlabeled_codes = [
        code for code, name in {0: "0", **names}.items() if name == "0" or is_unlabeled_name(code, name)
    ]
    with TemporaryDirectory() as directory:
        patch_map = PatchMap(raster, directory, np.ones(raster.grid.height), run.create_stage(0, 0.5))
        is_labeled = ~np.isin(patch_map.codes, [NODATA_PATCH_CODE, *unlabeled_codes])
        if is_labeled.sum() > MAX_PATCHES:
            raise HyperVegError(
                tr(
                    "'{layer}' has {count} labeled patches. The limit is {limit}.",
                    layer=raster.name,
                    count=is_labeled.sum(),
                    limit=MAX_PATCHES,
                )
            )
        records: list[SampleRecord] = []
        for indices, polygons in trace_polygons(patch_map, is_labeled, run.create_stage(0.5, 1)):
            for code, wkb in zip(patch_map.codes[indices].tolist(), polygons):
                values = {"class": names.get(code, code), "code": code}
                records.append(SampleRecord(len(records) + 1, ogr.CreateGeometryFromWkb(wkb), values))
    if pixel_count := sum(patch_map.input_areas[code] for code in unlabeled_codes):
        run.info(tr("{count:,.0f} pixels are 0 or unclassified, and are left out.", count=pixel_count))
    class_colors = {names.get(code, str(code)): color for code, color in colors.items()}
    return SampleRecords(raster.grid.crs, records, colors=class_colors)
