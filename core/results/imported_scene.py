"""The result of importing a product."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class ImportedScene:
    """`quantity` is "reflectance", "radiance", "counts" or "unknown". `sensor` is empty for other rasters."""

    sensor: str
    quantity: str
    band_count: int
    bad_band_count: int
    cloud_pixel_count: int
    has_pan: bool  # whether `output_pan` was written

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
