"""ENVI spectral libraries, which GDAL does not open."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.envi_header import read_header_items
from ..raster.wavelengths import parse_number

SPECTRA_NAMES_FIELD = "spectra names"
DTYPES = {1: "u1", 2: "i2", 3: "i4", 4: "f4", 5: "f8", 12: "u2", 13: "u4", 14: "i8", 15: "u8"}


def find_header(path: Path) -> Path:
    appended_path = Path(f"{path}.hdr")
    if path.suffix.lower() == ".hdr":
        return path
    return appended_path if appended_path.is_file() else path.with_suffix(".hdr")


def read_envi_library(
    header_path: Path, path: Path
) -> tuple[Path, list[str], np.ndarray, list[dict[str, str]]]:
    """Return the data file, the spectra's names, values (spectrum_count, band_count) and each band's items.

    `path` is the data file or the header. NaN marks bad bands and ignored values.
    """
    if path == header_path:
        stem_path = header_path.with_suffix("")
        path = stem_path if stem_path.is_file() else header_path.with_suffix(".sli")
    header = read_header_items(header_path)

    def get_list(key: str, count: int) -> list[str]:
        items = (
            [item.strip() for item in header[key].removesuffix(",").split(",")]
            if key in header
            else [""] * count
        )
        if len(items) != count:
            raise ValueError(
                tr("'{key}' has {actual} items; expected {count}.", key=key, actual=len(items), count=count)
            )
        return items

    try:
        band_count, spectrum_count = int(header["samples"]), int(header["lines"])
        if int(header.get("bands", 1)) != 1 or min(band_count, spectrum_count) < 1:
            raise ValueError(tr("Its header describes an image."))
        dtype = np.dtype("<>"[int(header.get("byte order", 0))] + DTYPES[int(header["data type"])])
        stored = np.fromfile(path, dtype, offset=int(header.get("header offset", 0)))
        spectra = stored[: spectrum_count * band_count].reshape(spectrum_count, band_count).astype(float)
        names = get_list(SPECTRA_NAMES_FIELD, spectrum_count)
        wavelengths, fwhms, flags = (get_list(key, band_count) for key in ("wavelength", "fwhm", "bbl"))
    except (LookupError, ValueError) as error:
        raise HyperVegError(
            tr(
                "LIBRARY '{path}' is damaged or is not an ENVI spectral library: {reason}",
                path=path,
                reason=error,
            )
        ) from error
    spectra[:, [parse_number(flag) == 0 for flag in flags]] = np.nan
    if (ignored_value := parse_number(header.get("data ignore value"))) is not None:
        spectra[np.isclose(spectra, ignored_value, atol=0)] = np.nan
    units = header.get("wavelength units", "")
    band_items = [
        {"wavelength": wavelength, "fwhm": fwhm, "wavelength_units": units}
        for wavelength, fwhm in zip(wavelengths, fwhms, strict=True)
    ]
    return path, names, spectra, band_items
