"""Band centers and widths, converted to nanometers."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

# No optical sensor has a band below this many nanometers.
MIN_NANOMETERS = 100
NANOMETERS_PER_UNIT = {
    **dict.fromkeys(("angstrom", "å", "a"), 0.1),
    **dict.fromkeys(("millimeter", "mm"), 1e6),
    **dict.fromkeys(("centimeter", "cm"), 1e7),
    **dict.fromkeys(("meter", "m"), 1e9),
}
MICROMETER_UNITS = ("micrometer", "micron", "um", "µm", "μm")
# The wavelength in nanometers is this constant divided by the value.
RECIPROCAL_UNITS = {"wavenumber": 1e7, "cm-1": 1e7, "ghz": 299_792_458.0, "mhz": 299_792_458e3}
ITEM_ALIASES = {
    "wavelengths": "wavelength",
    "good_wavelength": "bbl",
    "good_wavelengths": "bbl",
    "fwhm": "fwhm",
}
# "376.44 Nanometers", "Band 7 (0.55 Micrometers)" or "band 2: 865nm".
BAND_NAME_PATTERN = re.compile(
    r"(?:.*[(:]\s*)?(\d+(?:\.\d+)?)\s*(nanometers?|nm|micrometers?|[uµμ]m)\)?", re.I
)


def parse_number(text: str | None) -> float | None:
    try:
        return float(text or "")
    except ValueError:
        return None


def normalize_spectral_items(
    items: Mapping[str, str], band_name: str, band_index: int, band_count: int
) -> dict[str, str]:
    """Return `items` with the keys wavelength, fwhm and bbl filled from their aliases or from `band_name`."""
    normalized = dict(items)
    for alias, key in ITEM_ALIASES.items():
        # Some GDAL versions give every band of an HDF5 array the values of all bands.
        values = items.get(alias, "").split()
        if len(values) in (1, band_count) and parse_number(items.get(key)) is None:
            normalized[key] = values[band_index % len(values)]
    match = BAND_NAME_PATTERN.fullmatch(band_name.strip())
    # A texture may be named for the band that it was computed from.
    if match and not _get_center(normalized)[0] and "measure" not in items:
        normalized.update(wavelength=match[1], wavelength_units=match[2])
    return normalized


def convert_wavelengths(band_items: Sequence[Mapping[str, str]]) -> list[tuple[float | None, float | None]]:
    """Return each band's center and FWHM in nm, or None, from its metadata items with lower-case keys."""
    centers = [_get_center(items) for items in band_items]
    values = [value for value, _ in centers if value]
    are_indices = all(value.is_integer() for value in values) and min(values, default=0) < MIN_NANOMETERS
    return [
        _convert_band(value, parse_number(items.get("fwhm")), unit, are_indices)
        for (value, unit), items in zip(centers, band_items, strict=True)
    ]


def _get_center(items: Mapping[str, str]) -> tuple[float | None, str]:
    unit = items.get("wavelength_units", "").strip().lower().replace("metre", "meter").removesuffix("s")
    value = parse_number(items.get("wavelength")) or parse_number(items.get("netcdf_dim_wavelength"))
    return (value, unit) if value else (parse_number(items.get("central_wavelength_um")), "um")


def _convert_band(
    value: float | None, fwhm: float | None, unit: str, are_indices: bool
) -> tuple[float | None, float | None]:
    if not value or unit == "index":
        return None, None
    if unit in RECIPROCAL_UNITS:
        factor = RECIPROCAL_UNITS[unit] / value**2
    elif unit in NANOMETERS_PER_UNIT:
        factor = NANOMETERS_PER_UNIT[unit]
    elif are_indices and unit not in MICROMETER_UNITS:
        return None, None
    else:
        # Headers often omit or swap nanometers and micrometers, and the magnitude is unambiguous.
        factor = 1000 if value < MIN_NANOMETERS else 1
    return value if factor == 1 else round(value * factor, 6), fwhm * factor if fwhm else None
