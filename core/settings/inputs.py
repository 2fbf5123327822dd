"""Inputs as plain data, so that QGIS layers are read once and never touched from a worker thread."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import HyperVegError
from ..i18n import tr
from .mask_values import parse_mask_values
from .validation import validate_fields

MAX_BANDS = 4096
MAX_RADIUS = 1000  # of a plot, in meters
DEFAULT_VALIDATION_PERCENT, MAX_VALIDATION_PERCENT = 50, 99


@dataclass(frozen=True)
class RasterSource:
    """A GDAL dataset name, with what a QGIS layer may say beyond the file."""

    path: str
    name: str = ""
    crs: str | None = None  # WKT that replaces the file's
    # By band number: closed ranges of stored values that are nodata too.
    extra_nodata: Mapping[int, Sequence[tuple[float, float]]] = field(default_factory=dict)
    ignored_nodata: frozenset[int] = frozenset()  # bands whose declared nodata value is real data
    class_names: Mapping[int, str] = field(default_factory=dict)  # of a classified raster, by code
    open_options: Sequence[str] = ()  # GDAL open options, as "KEY=VALUE"
    class_colors: Mapping[int, str] = field(default_factory=dict)  # "#rrggbb" by code

    def __post_init__(self) -> None:
        validate_fields(self)


class VectorFeature(NamedTuple):
    id: int
    wkb: bytes
    label: object = None
    group: object = None


@dataclass(frozen=True)
class VectorSource:
    """Polygons or points. `colours` maps a label to "#rrggbb"."""

    name: str
    crs: str
    features: Sequence[VectorFeature]
    colours: Mapping[str, str] = field(default_factory=dict)
    path: str = ""
    warnings: Sequence[str] = ()  # from reading the layer, for the log of the run
    # For points from `design_sample`: the values of the fields of DesignPoint, by feature id.
    design: Mapping[int, Sequence[object]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        validate_fields(self)


class Extent(NamedTuple):
    """An empty `crs` means that of the raster."""

    x_min: float
    y_min: float
    x_max: float
    y_max: float
    crs: str = ""


@dataclass(frozen=True)
class Area:
    """Where to work: inside `extent`, and outside the polygons of `mask` and the pixels of `mask_raster`.

    `mask_values` are the values of `mask_raster` to leave out, as numbers or as text such as "3, 8-10".
    By default they are all values but 0.
    """

    extent: Extent | None = None
    mask: VectorSource | None = None
    mask_raster: RasterSource | str | Path | None = None
    mask_values: str | Sequence[float] = ""

    def __post_init__(self) -> None:
        validate_fields(self)
        if self.extent:
            validate_fields(self.extent)
        if parse_mask_values(self.mask_values) and not self.mask_raster:
            raise HyperVegError(
                tr("MASK_VALUES is '{value}', but there is no MASK_RASTER.", value=self.mask_values)
            )

    def describe_masks(self) -> dict[str, str | None]:
        """Return the masks by name, as the settings of a report."""
        raster = self.mask_raster
        raster_name = (raster.name or raster.path) if isinstance(raster, RasterSource) else raster
        values = self.mask_values or ""
        return {
            "mask": self.mask.name if self.mask else None,
            "mask_raster": Path(raster_name).name if raster_name else None,
            "mask_values": (values if isinstance(values, str) else ", ".join(map(str, values))) or None,
        }


FULL_AREA = Area()
