"""From a provider's band table to the bands of the imported cube."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.bands import BandMetadata
from .cubes import Cube
from .product import ProductBand

# NEON's water vapor absorption ranges in nm, for products without a bad-band list.
WATER_VAPOR_RANGES = ((1340, 1445), (1790, 1955))


def is_in_ranges(
    wavelengths: ArrayLike, ranges: Sequence[Sequence[float]] = WATER_VAPOR_RANGES
) -> np.ndarray:
    centers = np.asarray(wavelengths)
    return np.any([(centers >= low) & (centers <= high) for low, high in ranges], axis=0)


def check_band_count(cube: Cube, row_count: int, table_path: Path) -> None:
    if row_count != cube.shape[0]:
        raise HyperVegError(
            tr(
                "The band table in '{table}' has {row_count} entries, but '{path}' has {band_count} bands.",
                table=table_path,
                row_count=row_count,
                path=cube.name,
                band_count=cube.shape[0],
            )
        )


def build_bands(
    cube: Cube,
    table_path: Path,
    wavelengths: ArrayLike,
    fwhm: ArrayLike | None = None,
    scale: ArrayLike = 1.0,
    offset: ArrayLike = 0.0,
    is_bad: ArrayLike = False,
) -> list[ProductBand]:
    """Return the bands of `cube` sorted by wavelength, without those whose wavelength is 0.

    Each column is a scalar or has shape (band_count,). `wavelengths` and `fwhm` are in nm.
    """
    columns = [np.asarray(column, float) for column in (wavelengths, fwhm, scale, offset, is_bad)]
    for column in columns:
        if column.ndim:
            check_band_count(cube, len(column), table_path)
    bands = []
    for index, (center, width, gain, bias, bad) in enumerate(np.column_stack(np.broadcast_arrays(*columns))):
        if center > 0:
            # Seven digits drop the rounding noise of tables stored as float32.
            items = {"wavelength": f"{center:.7g}", "wavelength_units": "Nanometers", "bbl": f"{not bad:d}"}
            if width > 0:
                items["fwhm"] = f"{width:.7g}"
            metadata = BandMetadata(
                number=index + 1,
                name=f"{center:.2f} nm",
                wavelength=float(items["wavelength"]),
                metadata=items,
                scale=float(gain),
                offset=float(bias),
            )
            bands.append(ProductBand(cube, index, metadata))
    if not bands:
        raise HyperVegError(tr("The band table in '{table}' has no wavelength above 0.", table=table_path))
    return sorted(bands, key=get_wavelength)


def get_wavelength(band: ProductBand) -> float:
    return band.metadata.wavelength or 0.0


def join_detectors(vnir_bands: Sequence[ProductBand], swir_bands: Sequence[ProductBand]) -> list[ProductBand]:
    """Concatenate two sorted band lists. Where they overlap, only the SWIR bands are kept."""
    swir_start = min(map(get_wavelength, swir_bands), default=np.inf)
    return [*(band for band in vnir_bands if get_wavelength(band) < swir_start), *swir_bands]
