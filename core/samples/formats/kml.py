"""KML and KMZ. GDAL would split them into a layer for each folder, and lose the nesting."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element  # nosec B405

import numpy as np
from osgeo import ogr

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.geometry import create_point, create_polygon
from .coordinates import WGS84, parse_crs
from .markup import parse_vertices, parse_xml
from .records import SampleRecord, SampleRecords

MAX_KMZ_BYTES = 256 << 20


def read_kml(path: Path, encoding: str) -> SampleRecords:
    """Read all placemarks, with their extended data, `name`, `description`, `folder` and `parent_folder`."""
    records: list[SampleRecord] = []
    for content in _read_documents(path):
        for placemark, folders in _iterate_placemarks(parse_xml(content, encoding, path.name)):
            values = {tag: placemark.findtext(tag) for tag in ("name", "description")}
            values |= dict(zip(("folder", "parent_folder"), reversed(folders)))
            values |= {item.get("name", "data"): item.findtext("value") for item in placemark.iter("Data")}
            values |= {item.get("name", "data"): item.text for item in placemark.iter("SimpleData")}
            values = {key: text.strip() for key, text in values.items() if text}
            records.append(SampleRecord(len(records) + 1, _read_geometry(placemark, path.name), values))
    return SampleRecords(parse_crs(WGS84), records, ("folder", "name", "description"), decimal_mark=".")


def _read_documents(path: Path) -> list[bytes]:
    if path.suffix.lower() != ".kmz":
        return [path.read_bytes()]
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [
                entry
                for entry in archive.infolist()
                if entry.filename.lower().endswith(".kml") and not entry.filename.startswith("__MACOSX")
            ]
            if sum(entry.file_size for entry in entries) > MAX_KMZ_BYTES:
                raise RuntimeError(f"> {MAX_KMZ_BYTES >> 20} MiB")
            return [archive.read(entry) for entry in entries]
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        message = tr("Layer '{layer}' cannot be read.", layer=path)
        raise HyperVegError(f"{message} ({error})") from error


def _iterate_placemarks(root: Element) -> Iterator[tuple[Element, tuple[str, ...]]]:
    """Yield each placemark in document order, with the names of the folders that contain it."""
    stack: list[tuple[Element, tuple[str, ...]]] = [(root, ())]
    while stack:
        element, folders = stack.pop()
        if element.tag == "Placemark":
            yield element, folders
            continue
        if element.tag in ("Folder", "Document"):
            folders = (*folders[-1:], element.findtext("name", ""))
        stack += [(child, folders) for child in reversed(element)]


def _read_geometry(placemark: Element, file_name: str) -> ogr.Geometry:
    def read_vertices(element: Element) -> np.ndarray:
        tuples = re.sub(r"\s*,\s*", ",", element.findtext("coordinates", "")).split()
        return parse_vertices([text.split(",") for text in tuples], placemark.findtext("name", ""), file_name)

    collection = ogr.Geometry(ogr.wkbGeometryCollection)
    for polygon in placemark.iter("Polygon"):
        rings = [
            *polygon.iterfind("outerBoundaryIs/LinearRing"),
            *polygon.iterfind("innerBoundaryIs/LinearRing"),
        ]
        collection.AddGeometry(create_polygon([read_vertices(ring) for ring in rings]))
    # A point beside a polygon only anchors its label.
    for point in placemark.iter("Point") if collection.IsEmpty() else ():
        collection.AddGeometry(create_point(*read_vertices(point)[0]))
    return collection
