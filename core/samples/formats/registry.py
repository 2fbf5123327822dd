"""The choice of a reader for a file of field data."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
from osgeo import gdal

from ...dependencies import SCIPY, require_libraries
from ...errors import HyperVegError
from ...i18n import tr
from ...raster.envi_header import resolve_data_file
from ...raster.gdal_errors import translate_gdal_errors
from ...raster.reader import RasterReader
from ...runtime.run import Run
from ..fields import DELIMITED_SUFFIXES, SPREADSHEET_SUFFIXES
from .coordinates import check_coordinates, parse_crs
from .envi_roi import read_envi_roi
from .kml import read_kml
from .ogr_layers import read_ogr_layers
from .records import SampleRecords
from .table import read_table


def read_sample_records(
    path: Path, fields: tuple[str, str], crs: str, encoding: str, run: Run
) -> SampleRecords:
    """Read `path`. `fields` is X_FIELD and Y_FIELD; `crs` overrides the file's CRS. Each may be ""."""
    crs, suffix = parse_crs(crs), path.suffix.lower()
    try:
        "".encode(encoding)
    except LookupError as error:
        raise HyperVegError(tr("ENCODING '{value}' is not a known encoding.", value=encoding)) from error
    try:
        if suffix in (*DELIMITED_SUFFIXES, *SPREADSHEET_SUFFIXES):
            return read_table(path, fields, crs, encoding, run)
        if suffix in (".kml", ".kmz"):
            content = read_kml(path, encoding)
        elif suffix in (".xml", ".roi"):
            content = read_envi_roi(path, encoding, crs, run)
        else:
            content = _read_dataset(path, run)
    except OSError as error:
        message = tr("Layer '{layer}' cannot be read.", layer=path)
        raise HyperVegError(f"{message} ({error.strerror})") from error
    content = replace(content, crs=crs or content.crs)
    geometries = {
        number: geometry for number, geometry, _ in content.records if geometry and not geometry.IsEmpty()
    }
    envelopes = np.reshape([geometry.GetEnvelope() for geometry in geometries.values()], (-1, 2, 2))
    check_coordinates(envelopes.mean(axis=2), list(geometries), content.crs, path.name)
    return content


def _read_dataset(path: Path, run: Run) -> SampleRecords:
    data_path = resolve_data_file(str(path))
    with translate_gdal_errors(tr("Layer '{layer}' cannot be read.", layer=path)):
        dataset = gdal.OpenEx(data_path, gdal.OF_VECTOR | gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR)
        if dataset and not dataset.RasterCount:
            return read_ogr_layers(dataset, path.name, run)
    require_libraries(SCIPY)
    from .label_raster import read_label_raster

    return read_label_raster(RasterReader(data_path), run)
