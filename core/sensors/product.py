"""The description of a product that each sensor module returns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ..raster.bands import BandMetadata
from ..raster.grid import Grid
from ..raster.reader import RasterReader
from ..runtime.run import Run
from .cubes import Cube
from .warp import SwathWarp

Quantity = Literal["reflectance", "radiance", "counts", "unknown"]


@dataclass
class ImportContext:
    run: Run
    dem: RasterReader | None = None
    is_dem_used: bool = False


class ProductBand(NamedTuple):
    cube: Cube
    source_index: int  # in `cube`, from 0
    metadata: BandMetadata


@dataclass(frozen=True)
class Product:
    """`bands` are in output order. With `warp`, the cubes are in sensor geometry and `grid` is the target.

    `read_cloud_mask` returns booleans of shape (height, width) on `grid`, or None if the mask is missing.
    `has_zero_fill` means that a pixel is outside the scene when it is 0 in every band.
    """

    sensor: str
    quantity: Quantity
    bands: Sequence[ProductBand]
    grid: Grid
    nodata: float
    files: Sequence[Path]
    warp: SwathWarp | None = None
    has_zero_fill: bool = False
    read_cloud_mask: Callable[[], np.ndarray | None] | None = None
    read_pan: Callable[[], Product] | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)

    @property
    def dtype(self) -> np.dtype:
        return np.result_type(*{band.cube.dtype for band in self.bands})


def select_nodata(dtype: np.dtype) -> float:
    """Return the value of `dtype` that is least likely to be a measurement."""
    if dtype.kind == "f":
        return float("nan")
    return float(np.iinfo(dtype).max if dtype.kind == "u" else np.iinfo(dtype).min)
