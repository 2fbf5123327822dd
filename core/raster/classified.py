"""Reading and validation of classified rasters."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from .attribute_table import read_class_colors, read_class_names
from .class_colors import derive_class_color
from .grid import Window
from .legend import MAX_CLASS_CODE, MapClass
from .reader import RasterReader

MAX_MAP_CLASSES = 255


def check_single_band(raster: RasterReader) -> None:
    if sum(not band.is_alpha for band in raster.bands) != 1:
        raise HyperVegError(
            tr(
                "'{layer}' has {count} bands. A classified raster has one.",
                layer=raster.name,
                count=len(raster.bands),
            )
        )


def read_class_codes(raster: RasterReader, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Return integer codes and the nodata mask, each of shape (height, width), for a window in the grid."""
    (codes,), (nodata_mask,) = raster.read_stored(window, raster.bands[:1])
    if nodata_mask.any():
        # An extreme nodata value would inflate the range of codes.
        codes = np.where(nodata_mask, 0 if nodata_mask.all() else codes.flat[nodata_mask.argmin()], codes)
    if codes.dtype.kind == "f":
        invalid_mask = (codes != np.round(codes)) | (np.abs(codes) > MAX_CLASS_CODE + 1)
        if invalid_mask.any():
            raise HyperVegError(
                tr(
                    "'{layer}' is not a classified raster: it holds {value:g}.",
                    layer=raster.name,
                    value=codes[invalid_mask][0],
                )
            )
        codes = codes.astype(np.int64)
    return codes, nodata_mask


def check_class_count(raster: RasterReader, class_count: int) -> None:
    if class_count > MAX_MAP_CLASSES:
        raise HyperVegError(
            tr(
                "'{layer}' is not a classified raster: it has over {limit} values.",
                layer=raster.name,
                limit=MAX_MAP_CLASSES,
            )
        )


def build_raster_legend(raster: RasterReader, codes: Iterable[int]) -> list[MapClass]:
    """Return the classes of `codes` in ascending order, with the names and colors that `raster` stores."""
    names, colors = read_class_names(raster), read_class_colors(raster)
    classes = [
        MapClass(
            code, names.get(code, str(code)), colors.get(code) or derive_class_color(names.get(code, code))
        )
        for code in sorted(codes)
    ]
    check_class_count(raster, len(classes))
    return classes
