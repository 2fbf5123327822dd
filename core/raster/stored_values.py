"""The conversion of stored values to a nodata mask and to physical values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from .bands import BandMetadata

# Fill values near the limits of a float type are often declared rounded, or not at all.
MAX_VALID_MAGNITUDE = 1e30


def compute_nodata_mask(stored: np.ndarray, bands: Sequence[BandMetadata]) -> np.ndarray:
    """Return where `stored`, of shape (band_count, height, width), is declared nodata or not finite."""
    nodata_mask, is_float = np.zeros(stored.shape, bool), stored.dtype.kind == "f"
    for band, indices in _group_bands(bands, lambda band: band.nodata):
        planes, mask = stored[indices], nodata_mask[indices]
        if not (is_float or band.nodata) or not planes.size:
            continue
        # Most windows hold no nodata, which their range shows at less cost than a comparison.
        minimum, maximum = planes.min(), planes.max()
        if is_float and not -MAX_VALID_MAGNITUDE < minimum <= maximum < MAX_VALID_MAGNITUDE:
            mask |= ~((planes > -MAX_VALID_MAGNITUDE) & (planes < MAX_VALID_MAGNITUDE))
        for low, high in band.nodata:
            if high < float(minimum) or low > float(maximum):
                continue
            if low == high:
                mask |= planes == (int(low) if not is_float and float(low).is_integer() else low)
            else:
                mask |= (planes >= low) & (planes <= high)
    return nodata_mask


def scale_values(stored: np.ndarray, bands: Sequence[BandMetadata], out: np.ndarray) -> None:
    """Write the physical values of `stored` to float32 `out`; both are (band_count, height, width)."""
    with np.errstate(over="ignore", invalid="ignore"):
        for band, indices in _group_bands(bands, lambda band: (band.scale, band.offset)):
            # In double precision, so that copies with other scale factors give the same values.
            if band.offset:
                for plane, stored_plane in zip(out[indices], stored[indices], strict=True):
                    plane[:] = np.multiply(stored_plane, band.scale, dtype=float) + band.offset
            elif band.scale != 1:
                np.multiply(stored[indices], band.scale, out=out[indices], dtype=float)
            else:
                out[indices] = stored[indices]


def _group_bands(
    bands: Sequence[BandMetadata], get_key: Callable[[BandMetadata], object]
) -> Iterator[tuple[BandMetadata, slice]]:
    """Yield the first band and the indices of each run of bands with equal keys."""
    start = 0
    for _, group in groupby(bands, get_key):
        stop = start + len(list(group))
        yield bands[start], slice(start, stop)
        start = stop
