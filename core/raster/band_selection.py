"""Selection of the usable bands of an image."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..runtime.run import Run
from .band_gaps import select_class_costly_bands
from .band_statistics import BandStatistics, compute_band_statistics
from .bands import BandMetadata
from .reader import RasterReader
from .run_length import RunLengthMask

EXCLUSION_PATTERN = re.compile(r"(\d+(?:\.\d+)?)(nm)?(?:[-–](\d+(?:\.\d+)?)(nm)?)?")


def select_usable_bands(
    raster: RasterReader,
    exclude: str,
    run: Run,
    sample_runs: RunLengthMask | None = None,
    labels: np.ndarray | None = None,
) -> BandStatistics:
    """Drop excluded, bad, alpha and incomplete bands, with a warning for each reason.

    `sample_runs` are the training pixels on `raster.grid`; `labels` has the class index of each geometry.
    """
    excluded_numbers = parse_excluded_bands(raster, exclude)
    bands = raster.bands
    for reason, dropped_bands in (
        (tr("excluded"), [band for band in bands if band.number in excluded_numbers]),
        (tr("on the bad-band list"), [band for band in bands if band.is_bad]),
        (tr("alpha"), [band for band in bands if band.is_alpha]),
    ):
        bands = _drop_bands(bands, dropped_bands, reason, raster, run)
    statistics = compute_band_statistics(raster, bands, run)
    _drop_bands(bands, statistics.sparse_bands, tr("nodata in most of the image"), raster, run)
    bands = _drop_bands(
        statistics.bands, statistics.incomplete_bands, tr("nodata where other bands have data"), raster, run
    )
    if sample_runs is not None and labels is not None:
        costly_bands = select_class_costly_bands(raster, bands, sample_runs, labels, run)
        bands = _drop_bands(bands, costly_bands, tr("nodata under most samples of a class"), raster, run)
    return statistics._replace(bands=bands)


def parse_excluded_bands(raster: RasterReader, text: str) -> set[int]:
    """Return the band numbers that `text` lists, as in "1, 104-108, 1340-1460 nm"."""
    numbers: set[int] = set()
    compact_text = re.sub(r"\s*([-–])\s*", r"\1", re.sub(r"\s*nm", "nm", text.lower()))
    for item in re.findall(r"[^\s,;，；]+", compact_text):
        match = EXCLUSION_PATTERN.fullmatch(item)
        if not match or ("." in item and "nm" not in item):
            raise HyperVegError(
                tr(
                    "EXCLUDE_BANDS contains '{item}'; expected a band number or a range such as 104-108 or "
                    "1340-1460 nm.",
                    item=item,
                )
            )
        low, high = sorted((float(match[1]), float(match[3] or match[1])))
        if "nm" not in item:
            numbers.update(range(raster.get_band(int(low)).number, raster.get_band(int(high)).number + 1))
            continue
        wavelengths = {band.number: band.wavelength for band in raster.bands if band.wavelength}
        if not wavelengths:
            raise HyperVegError(
                tr(
                    "EXCLUDE_BANDS contains '{item}', but '{layer}' has no wavelengths. Use band numbers.",
                    item=item,
                    layer=raster.name,
                )
            )
        tolerance = 0 if match[3] else 0.5
        numbers.update(
            number for number, value in wavelengths.items() if low - tolerance <= value <= high + tolerance
        )
    return numbers


def format_number_ranges(numbers: Sequence[int]) -> str:
    """Format ascending numbers as ranges: [1, 2, 3, 7] becomes "1-3, 7"."""
    ranges = np.split(np.array(numbers), np.flatnonzero(np.diff(numbers) != 1) + 1)
    return ", ".join(f"{part[0]}-{part[-1]}" if len(part) > 1 else str(part[0]) for part in ranges)


def _drop_bands(
    bands: list[BandMetadata], dropped_bands: list[BandMetadata], reason: str, raster: RasterReader, run: Run
) -> list[BandMetadata]:
    numbers = sorted({band.number for band in dropped_bands} & {band.number for band in bands})
    if len(numbers) == len(bands):
        raise HyperVegError(tr("No band of '{layer}' is left: {reason}.", layer=raster.name, reason=reason))
    if numbers:
        names = ", ".join(raster.get_band(number).name for number in numbers[:8]) + ", …" * (len(numbers) > 8)
        run.warn(
            tr(
                "Bands {numbers} of '{layer}' are left out ({reason}): {names}.",
                numbers=format_number_ranges(numbers),
                layer=raster.name,
                reason=reason,
                names=names,
            ),
            is_routine=len(numbers) < len(bands) / 2,
        )
    return [band for band in bands if band.number not in numbers]
