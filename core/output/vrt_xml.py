"""The XML of a VRT. Sources are added as XML, since GDAL would open files that are still staged."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring  # nosec B405

import numpy as np
from osgeo import gdal, gdal_array

from ..i18n import tr
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Grid
from .raster_writer import RasterProfile, write_metadata


def format_vrt(
    path: Path, grid: Grid, profile: RasterProfile, band_sources: Sequence[Sequence[Element]]
) -> str:
    """Return the text of the VRT `path`. Each band's sources are drawn in order."""
    with translate_gdal_errors(tr("The output '{path}' cannot be written.", path=path)):
        data_type = gdal_array.NumericTypeCodeToGDALTypeCode(np.dtype(profile.dtype))
        dataset = gdal.GetDriverByName("VRT").Create(
            "", grid.width, grid.height, len(band_sources), data_type
        )
        write_metadata(dataset, grid, profile)
        root = fromstring(dataset.GetMetadata("xml:VRT")[0])  # nosec B314
    for band_element, sources in zip(root.findall("VRTRasterBand"), band_sources, strict=True):
        band_element.extend(sources)
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def build_source(
    vrt_path: Path,
    dataset_name: str,
    band_number: int,
    src_rect: Sequence[float],
    dst_rect: Sequence[float],
    complex_items: Mapping[str, float],
) -> Element:
    """Return a source element. A rect is (x, y, width, height); `complex_items` set nodata and scaling."""
    # GDAL reads a SimpleSource several times faster.
    source = Element("ComplexSource" if complex_items else "SimpleSource")
    path = os.path.abspath(dataset_name) if os.path.exists(dataset_name) else dataset_name
    is_relative = Path(path).parent == vrt_path.parent
    SubElement(source, "SourceFilename", relativeToVRT=f"{is_relative:d}").text = (
        Path(path).name if is_relative else path
    )
    SubElement(source, "SourceBand").text = str(band_number)
    for tag, rect in (("SrcRect", src_rect), ("DstRect", dst_rect)):
        SubElement(source, tag, dict(zip(("xOff", "yOff", "xSize", "ySize"), map(str, rect))))
    for tag, value in complex_items.items():
        SubElement(source, tag).text = f"{value:.17g}"
    return source
