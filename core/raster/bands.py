"""Band metadata, read from GDAL items and ENVI headers."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import astuple, dataclass, field, replace

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import RasterSource
from ..settings.texture import Texture
from .grid import Grid
from .wavelengths import convert_wavelengths, normalize_spectral_items, parse_number

TRAINING_RECORD_KEY = "HYPERVEG_TRAINING_PIXELS"
SPECTRAL_KEYS = (
    "wavelength",
    "wavelengths",
    "wavelength_units",
    "fwhm",
    "good_wavelength",
    "good_wavelengths",
)
# These describe stored values, and would be wrong on a copy in physical units.
STORAGE_KEYS = re.compile(r"STATISTICS_|_FillValue|missing_value|scale_factor|add_offset|valid_|NETCDF_")


@dataclass(frozen=True)
class BandMetadata:
    number: int
    name: str
    wavelength: float | None = None  # nm
    metadata: dict[str, str] = field(default_factory=dict)
    dtype: str = "float32"
    scale: float = 1.0
    offset: float = 0.0
    nodata: tuple[tuple[float, float], ...] = ()  # closed ranges of stored values
    is_alpha: bool = False

    @property
    def is_bad(self) -> bool:
        return parse_number(self.metadata.get("bbl")) == 0

    @property
    def texture(self) -> Texture | None:
        window, direction = (parse_number(self.metadata.get(key)) for key in ("window", "direction"))
        if window is None or "measure" not in self.metadata:
            return None
        return Texture(int(window), None if direction is None else int(direction), self.metadata["measure"])

    def get_native_grid(self, grid: Grid) -> Grid:
        """Return the band's grid before stacking if that is coarser than `grid`, else `grid`."""
        if "native_grid" not in self.metadata:
            return grid
        transform, height, width, crs = json.loads(self.metadata["native_grid"])
        native_grid = Grid(tuple(transform), height, width, crs or grid.crs)
        return native_grid if grid.is_finer_than(native_grid) else grid


def format_native_grid_metadata(native_grid: Grid, stack_grid: Grid) -> dict[str, str]:
    """Return the metadata items that `BandMetadata.get_native_grid` reads."""
    recorded_grid = replace(native_grid, crs="") if native_grid.crs == stack_grid.crs else native_grid
    return {
        "native_grid": json.dumps(astuple(recorded_grid)),
        "native_pixel_size": f"{native_grid.pixel_area**0.5:g}",
    }


def read_band_metadata(dataset: gdal.Dataset, source: RasterSource) -> list[BandMetadata]:
    """Return each band's metadata, with unique names, wavelengths in nm and the nodata of `source`."""
    header = {**dataset.GetMetadata(), **(dataset.GetMetadata("ENVI") or {})}
    header = {key.lower(): value for key, value in header.items()}
    header_lists = {key: header.get(key, "").strip("{} ").split(",") for key in ("bbl", "wavelength", "fwhm")}
    header_lists = {
        key: items
        for key, items in header_lists.items()
        if key in header and len(items) == dataset.RasterCount
    }
    reflectance_scale = parse_number(header.get("reflectance_scale_factor")) or 1.0
    unit = header.get("wavelength_units") or header.get("wavelength#units", "")
    gdal_bands = [dataset.GetRasterBand(number) for number in range(1, dataset.RasterCount + 1)]
    header_items = [
        {key: items[index].strip() for key, items in header_lists.items()} for index in range(len(gdal_bands))
    ]
    spectral_items = [
        normalize_spectral_items(
            _get_spectral_items(band, header_items[index], unit),
            band.GetDescription(),
            index,
            len(gdal_bands),
        )
        for index, band in enumerate(gdal_bands)
    ]
    for items, spectral in zip(header_items, spectral_items, strict=True):
        if "bbl" in spectral:
            items["bbl"] = spectral["bbl"]
    # A GeoPackage of GDAL 3.6 has no band metadata, so the record is an item of the dataset.
    if record := header.get(TRAINING_RECORD_KEY.lower()):
        header_items[0][TRAINING_RECORD_KEY] = record
    wavelengths = convert_wavelengths(spectral_items)
    bands = [
        _read_band(band, index + 1, header_items[index], reflectance_scale, source, *wavelengths[index])
        for index, band in enumerate(gdal_bands)
    ]
    name_counts = Counter(band.name for band in bands)
    return [
        replace(band, name=f"{band.name} (band {band.number})") if name_counts[band.name] > 1 else band
        for band in bands
    ]


def _get_spectral_items(band: gdal.Band, header_items: dict[str, str], unit: str) -> dict[str, str]:
    items = {
        "wavelength_units": unit,
        **header_items,
        **(band.GetMetadata("IMAGERY") or {}),
        **band.GetMetadata(),
    }
    items.update(band.GetMetadata("ENVI") or {})
    return {key.lower(): value for key, value in items.items()}


def _read_band(
    band: gdal.Band,
    number: int,
    header_items: dict[str, str],
    reflectance_scale: float,
    source: RasterSource,
    wavelength: float | None,
    fwhm: float | None,
) -> BandMetadata:
    if gdal.DataTypeIsComplex(band.DataType):
        raise HyperVegError(
            tr("Band {band} of '{layer}' holds complex numbers.", band=number, layer=source.name)
        )
    metadata = {**header_items, **band.GetMetadata(), **(band.GetMetadata("ENVI") or {})}
    metadata = {key: value for key, value in metadata.items() if not STORAGE_KEYS.match(key)}
    metadata = {key: value for key, value in metadata.items() if key.lower() not in SPECTRAL_KEYS}
    if wavelength:
        metadata.update(wavelength=f"{wavelength:.10g}", wavelength_units="Nanometers")
    if fwhm:
        metadata["fwhm"] = f"{fwhm:.10g}"
    stored_dtype = np.dtype(gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType))
    dtype = "float64" if stored_dtype in ("int64", "uint64", "float16") else stored_dtype.name
    nodata = list(source.extra_nodata.get(number, ()))
    declared_nodata = band.GetNoDataValue()
    if declared_nodata is not None and not np.isnan(declared_nodata) and number not in source.ignored_nodata:
        nodata.append((declared_nodata, declared_nodata))
    if dtype == "float32":
        with np.errstate(over="ignore"):
            nodata = [(float(np.float32(low)), float(np.float32(high))) for low, high in nodata]
    name = band.GetDescription() or f"band {number}" + (f" ({wavelength:g} nm)" if wavelength else "")
    scale = band.GetScale() or 1.0
    return BandMetadata(
        number,
        name,
        wavelength,
        metadata,
        dtype,
        scale if scale != 1 else 1 / reflectance_scale,
        band.GetOffset() or 0.0,
        tuple(nodata),
        band.GetColorInterpretation() == gdal.GCI_AlphaBand,
    )
