"""The band table of a VRT mosaic, which `gdalbuildvrt` does not copy from the scenes."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree  # nosec B405

from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.bands import BandMetadata, read_band_metadata
from ..settings.inputs import RasterSource
from .cubes import open_complete_dataset

MAX_WAVELENGTH_DIFFERENCE = 3.0  # nm; recalibration moves a band by less, and the next band is further


def inherit_band_table(dataset: gdal.Dataset, bands: list[BandMetadata]) -> list[BandMetadata]:
    """Give each band of a VRT that has no wavelength its first source's. It is bad if any source is."""
    if dataset.GetDriver().ShortName != "VRT":
        return bands

    @cache
    def read_source_bands(path: str) -> list[BandMetadata]:
        return read_band_metadata(open_complete_dataset(path), RasterSource(path, path))

    def inherit_band(band: BandMetadata) -> BandMetadata:
        if band.wavelength:
            return band
        sources = {
            path: read_source_bands(path)[band_number - 1]
            for path, band_number in _list_sources(dataset, band.number)
        }
        wavelengths = {path: source.wavelength for path, source in sources.items() if source.wavelength}
        if not wavelengths:
            return band
        _check_same_wavelength(band.number, wavelengths)
        first_source = sources[next(iter(wavelengths))]
        metadata = {**first_source.metadata, **band.metadata}
        if any(source.is_bad for source in sources.values()):
            metadata["bbl"] = "0"
        return replace(band, name=first_source.name, wavelength=first_source.wavelength, metadata=metadata)

    return list(map(inherit_band, bands))


def _list_sources(dataset: gdal.Dataset, band_number: int) -> list[tuple[str, int]]:
    """Return the path and band number of each source of a VRT band."""
    sources = []
    for document in (dataset.GetRasterBand(band_number).GetMetadata("vrt_sources") or {}).values():
        # GDAL serialized the document, so it declares no entities.
        element = ElementTree.fromstring(document)  # nosec B314
        path, source_band = element.findtext("SourceFilename", ""), element.findtext("SourceBand", "")
        if element.find("SourceFilename[@relativeToVRT='1']") is not None:
            path = os.path.join(os.path.dirname(dataset.GetDescription()), path)
        # A mask band is numbered "mask,1".
        if source_band.isdigit():
            sources.append((path, int(source_band)))
    return sources


def _check_same_wavelength(band_number: int, wavelength_by_path: dict[str, float]) -> None:
    (first_path, expected), *others = wavelength_by_path.items()
    for path, actual in others:
        if abs(actual - expected) > MAX_WAVELENGTH_DIFFERENCE:
            raise HyperVegError(
                tr(
                    "Band {band} of the mosaic INPUT is at {expected:g} nm in '{first_path}', but at "
                    "{actual:g} nm in '{path}'. Its scenes need the same bands.",
                    band=band_number,
                    expected=expected,
                    first_path=first_path,
                    actual=actual,
                    path=path,
                )
            )
