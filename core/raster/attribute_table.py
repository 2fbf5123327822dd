"""The class names and colors of a classified raster."""

from __future__ import annotations

from collections.abc import Sequence

from osgeo import gdal

from .dataset import open_dataset
from .legend import MapClass
from .reader import RasterReader


def build_attribute_table(classes: Sequence[MapClass]) -> gdal.RasterAttributeTable:
    table = gdal.RasterAttributeTable()
    table.CreateColumn("Value", gdal.GFT_Integer, gdal.GFU_MinMax)
    table.CreateColumn("Class", gdal.GFT_String, gdal.GFU_Name)
    for name, usage in (("Red", gdal.GFU_Red), ("Green", gdal.GFU_Green), ("Blue", gdal.GFU_Blue)):
        table.CreateColumn(name, gdal.GFT_Integer, usage)
    for row, map_class in enumerate(classes):
        table.SetValueAsInt(row, 0, map_class.code)
        table.SetValueAsString(row, 1, map_class.name)
        for column, channel in enumerate(bytes.fromhex(map_class.color[1:]), 2):
            table.SetValueAsInt(row, column, channel)
    return table


def read_class_names(raster: RasterReader) -> dict[int, str]:
    """Return names by class code, from the attribute table, else the category names, else the QGIS legend."""
    dataset = open_dataset(raster.source.path, raster.name, raster.source.open_options)
    band = dataset.GetRasterBand(1)
    dataset.GetGeoTransform()  # The GeoTIFF driver loads its .aux.xml lazily, and not for category names.
    categories = dict(enumerate(band.GetCategoryNames() or ()))
    names = {**raster.source.class_names, **categories, **_read_table_names(band.GetDefaultRAT())}
    return {code: name for code, name in names.items() if name.strip()}


def read_class_colors(raster: RasterReader) -> dict[int, str]:
    """Return "#rrggbb" by code, from the QGIS legend, else the attribute table, else the color table."""
    dataset = open_dataset(raster.source.path, raster.name, raster.source.open_options)
    band = dataset.GetRasterBand(1)
    palette, table = band.GetColorTable(), band.GetDefaultRAT()
    channels = {code: palette.GetColorEntry(code)[:3] for code in range(palette.GetCount() if palette else 0)}
    columns = [
        table.GetColOfUsage(usage) if table else -1 for usage in (gdal.GFU_Red, gdal.GFU_Green, gdal.GFU_Blue)
    ]
    if min(columns) >= 0:
        for row, code in enumerate(_read_table_codes(table)):
            channels[code] = [table.GetValueAsInt(row, column) for column in columns]
    colors = {code: "#" + bytes(value % 256 for value in values).hex() for code, values in channels.items()}
    return {**colors, **raster.source.class_colors}


def _read_table_names(table: gdal.RasterAttributeTable | None) -> dict[int, str]:
    if not table:
        return {}
    columns = range(table.GetColumnCount())
    text_columns = [column for column in columns if table.GetTypeOfCol(column) == gdal.GFT_String]
    text_columns.sort(key=lambda column: table.GetUsageOfCol(column) != gdal.GFU_Name)
    codes = _read_table_codes(table) if text_columns else []
    return {code: table.GetValueAsString(row, text_columns[0]) for row, code in enumerate(codes)}


def _read_table_codes(table: gdal.RasterAttributeTable) -> list[int]:
    code_columns = [
        column
        for column in range(table.GetColumnCount())
        if table.GetUsageOfCol(column) == gdal.GFU_MinMax or table.GetNameOfCol(column).lower() == "value"
    ]
    return [
        table.GetValueAsInt(row, code_columns[0]) if code_columns else row
        for row in range(table.GetRowCount())
    ]
