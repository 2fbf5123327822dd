"""Bulk writing of a GeoPackage layer. GDAL's Python bindings take several times as long for a feature."""

from __future__ import annotations

import sqlite3
import struct
from contextlib import closing
from pathlib import Path

from osgeo import gdal, ogr

from ..raster.crs import create_spatial_reference
from ..settings.feature_table import FeatureTable

FIELD_TYPES = {int: ogr.OFTInteger64, float: ogr.OFTReal, str: ogr.OFTString}


def write_geopackage(path: Path, layer_name: str, table: FeatureTable) -> int:
    """Create the file, and return the number of features. Call it inside `translate_gdal_errors`."""
    _create_layer(path, layer_name, table)
    columns = ", ".join(map(_quote_identifier, ("geom", *table.fields)))
    placeholders = ", ".join("?" * (1 + len(table.fields)))
    statement = f"INSERT INTO {_quote_identifier(layer_name)} ({columns}) VALUES ({placeholders})"  # nosec B608
    try:
        with closing(sqlite3.connect(path)) as connection, connection:
            # A staged file is deleted after a failure, so it needs no journal.
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            (srs_id,) = connection.execute("SELECT srs_id FROM gpkg_geometry_columns").fetchone()
            # The geometry header: version 0, little-endian, without an envelope.
            header = struct.pack("<2sBBi", b"GP", 0, 1, srs_id)
            rows = ((header + wkb, *values) for wkb, values in table.features)
            feature_count = connection.executemany(statement, rows).rowcount
    except sqlite3.Error as error:
        raise RuntimeError(error) from error
    _index_layer(path, layer_name)
    return max(feature_count, 0)


def _create_layer(path: Path, layer_name: str, table: FeatureTable) -> None:
    # The triggers of a spatial index call functions that only GDAL defines, so the index is added last.
    dataset = gdal.GetDriverByName("GPKG").Create(
        str(path), 0, 0, 0, gdal.GDT_Unknown, ["ADD_GPKG_OGR_CONTENTS=NO"]
    )
    crs, geometry_type = (
        create_spatial_reference(table.crs) if table.crs else None,
        getattr(ogr, f"wkb{table.geometry_type}"),
    )
    if (
        not dataset
        or (layer := dataset.CreateLayer(layer_name, crs, geometry_type, ["SPATIAL_INDEX=NO"])) is None
    ):
        raise RuntimeError(path.name)
    for name, field_type in table.fields.items():
        layer.CreateField(ogr.FieldDefn(name, FIELD_TYPES[field_type]))


def _index_layer(path: Path, layer_name: str) -> None:
    if not (dataset := gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE | gdal.OF_VERBOSE_ERROR)):
        raise RuntimeError(path.name)
    name_literal = layer_name.replace("'", "''")
    dataset.ReleaseResultSet(dataset.ExecuteSQL(f"SELECT CreateSpatialIndex('{name_literal}', 'geom')"))
    dataset.GetLayer(0).GetExtent()  # In update mode, GDAL stores the extent that it computes.


def _quote_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
