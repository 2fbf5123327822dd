"""ENVI's regions of interest, in the XML format of ENVI 5."""

from __future__ import annotations

import re
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element  # nosec B405

import numpy as np

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.crs import reproject_points
from ...raster.geometry import create_point, create_polygon
from ...runtime.run import Run
from .coordinates import parse_crs
from .markup import parse_vertices, parse_xml
from .records import SampleRecord, SampleRecords


def read_envi_roi(path: Path, encoding: str, crs: str, run: Run) -> SampleRecords:
    """Read each polygon and point as a sample of its region. `crs` overrides the file's."""
    if path.suffix.lower() == ".roi":
        raise HyperVegError(
            tr(
                "'{name}' is in ENVI Classic's format. Open it in ENVI 5, and save it as .xml.",
                name=path.name,
            )
        )
    root = parse_xml(path.read_bytes(), encoding, path.name)
    if root.tag != "RegionsOfInterest":
        raise HyperVegError(tr("'{name}' is XML, but not an ENVI ROI file.", name=path.name))
    records: list[SampleRecord] = []
    colors, output_crs = {}, crs
    for region in root.iter("Region"):
        name = region.get("name", "")
        if any(child.tag != "GeometryDef" and len(child) for child in region):
            raise HyperVegError(
                tr(
                    "Region '{region}' of '{name}' is defined by pixels or a threshold, which depend on its "
                    "image. In ENVI, run Classification Image from ROIs, and import that raster.",
                    region=name,
                    name=path.name,
                )
            )
        if len(channels := re.findall(r"\d{1,3}", region.get("color", ""))) == 3:
            colors[name] = "#" + bytes(min(int(channel), 255) for channel in channels).hex()
        for definition in region.iterfind("GeometryDef"):
            wkt = definition.findtext("CoordSysStr", "").strip()
            source_crs = crs or (parse_crs(wkt) if re.match(r"\w+\[", wkt) else "")
            output_crs = output_crs or source_crs
            if not source_crs:
                run.warn(tr("'{name}' has no CRS, so its coordinates are read as pixels.", name=path.name))
            for shape in filter(len, definition):
                rings = [
                    reproject_points(_read_vertices(element, name, path.name), source_crs, output_crs)
                    # An image without georeference lies below the x axis.
                    * (1, 1 if source_crs else -1)
                    for element in shape.iter("Coordinates")
                ]
                if shape.tag == "Polygon":
                    geometries = [create_polygon(rings)]
                elif "point" in shape.tag.lower():
                    geometries = [create_point(x, y) for ring in rings for x, y in ring]
                else:
                    geometries = [None]
                records += [
                    SampleRecord(number, geometry, {"class": name})
                    for number, geometry in enumerate(geometries, len(records) + 1)
                ]
    return SampleRecords(output_crs, records, colors=colors)


def _read_vertices(element: Element, region_name: str, file_name: str) -> np.ndarray:
    texts = (element.text or "").split()
    pairs = [list(pair) for pair in zip_longest(texts[::2], texts[1::2], fillvalue="")]
    return parse_vertices(pairs, region_name, file_name)
