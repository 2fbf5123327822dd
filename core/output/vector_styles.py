"""QGIS styles of vector layers, as QML."""

from __future__ import annotations

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring  # nosec B405

from osgeo import gdal, ogr

from ..i18n import tr
from ..settings.feature_table import FeatureTable, VectorStyle


def build_vector_style(table: FeatureTable) -> str:
    """Return the QML of `table.style`, or "" without a style."""
    if not (style := table.style):
        return ""
    root = Element("qgis", version="3.22", styleCategories="Symbology|Fields|Forms|AttributeTable")
    root.append(_build_renderer(style, is_point=table.geometry_type.endswith("Point")))
    widgets = SubElement(root, "fieldConfiguration")
    columns = SubElement(SubElement(root, "attributetableconfig"), "columns")
    for name in table.fields:
        is_hidden = name in style.hidden_fields
        SubElement(columns, "column", name=name, type="field", width="-1", hidden=str(int(is_hidden)))
        if is_hidden or name in style.choices:
            widget_type = "Hidden" if is_hidden else "ValueMap"
            widget = SubElement(SubElement(widgets, "field", name=name), "editWidget", type=widget_type)
            options = SubElement(SubElement(widget, "config"), "Option", type="Map")
            entries = SubElement(options, "Option", name="map", type="List")
            for choice in style.choices.get(name, ()):
                _add_options(entries, {choice: choice})
    return f"<!DOCTYPE qgis>\n{tostring(root, encoding='unicode')}\n"


def store_default_style(path: Path, qml: str) -> None:
    """Save `qml` in a new single-layer GeoPackage. Other formats are left without a style.

    A .qml file is no alternative, since map.shp would share it with map.tif.
    """
    if not qml or path.suffix.lower() != ".gpkg":
        return
    dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE | gdal.OF_VERBOSE_ERROR)
    if not dataset or not (styles := dataset.CreateLayer("layer_styles", geom_type=ogr.wkbNone)):
        raise RuntimeError(tr("its style cannot be saved"))
    layer = dataset.GetLayer(0)
    values = dict.fromkeys(
        ("f_table_catalog", "f_table_schema", "styleSLD", "description", "owner", "ui", "update_time"), ""
    )
    values.update(f_table_name=layer.GetName(), f_geometry_column=layer.GetGeometryColumn())
    values.update(styleName="HyperVeg", styleQML=qml)
    for name in values:
        styles.CreateField(ogr.FieldDefn(name, ogr.OFTString))
    styles.CreateField(ogr.FieldDefn("useAsDefault", ogr.OFTInteger))
    row = ogr.Feature(styles.GetLayerDefn())
    for name, value in {**values, "useAsDefault": 1}.items():
        row.SetField(name, value)
    styles.CreateFeature(row)


def _build_renderer(style: VectorStyle, is_point: bool) -> Element:
    renderer = Element("renderer-v2", type="categorizedSymbol", attr=style.color_field)
    categories, symbols = SubElement(renderer, "categories"), SubElement(renderer, "symbols")
    symbol_type, layer_class = ("marker", "SimpleMarker") if is_point else ("fill", "SimpleFill")
    for index, (value, color) in enumerate(style.colors.items()):
        SubElement(categories, "category", value=value, label=value, symbol=str(index), render="true")
        symbol = SubElement(symbols, "symbol", name=str(index), type=symbol_type, alpha=f"{style.opacity:g}")
        options = {
            "color": ",".join(map(str, (*bytes.fromhex(color[1:]), 255))),
            "outline_color": "0,0,0,255",
            "outline_style": "solid" if style.has_outline else "no",
            "size": "3",
        }
        _add_options(SubElement(symbol, "layer", {"class": layer_class, "enabled": "1"}), options)
    return renderer


def _add_options(parent: Element, values: dict[str, str]) -> None:
    options = SubElement(parent, "Option", type="Map")
    for name, value in values.items():
        SubElement(options, "Option", name=name, value=value, type="QString")
