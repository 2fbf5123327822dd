"""Edge-aware smoothing of class probabilities, at a cost that grows with the logarithm of its radius."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..errors import ModelFormatError, check_range
from ..estimators.validation import check_ascending, get_array, get_integer_array
from ..features.diffusion import PixelPairs, diffuse
from ..i18n import tr

MAX_LEVEL = 4


@dataclass(frozen=True)
class DiffusionSmoothing:
    """Each level doubles the largest stride, from `compute_base_stride` at level 1."""

    level: int
    guide_indices: np.ndarray  # ascending, into the feature stack
    guide_scales: np.ndarray  # the difference in each guide feature at which conductance falls to 1 / e

    def list_strides(self, cube_pixel_size: float) -> list[int]:
        """Return ascending strides in pixels of the map. Their sum is the radius."""
        strides = [compute_base_stride(cube_pixel_size) * 2**level for level in range(self.level)]
        while strides[0] > 1:
            strides.insert(0, (strides[0] + 1) // 2)
        return strides

    def smooth(self, probabilities: np.ndarray, guide: np.ndarray, passes: Iterable[PixelPairs]) -> None:
        """Smooth (class_count, ...) in place. `guide` holds the guide features, with NaN for nodata."""
        scales = self.guide_scales.astype(np.float32).reshape(-1, *[1] * (guide.ndim - 1))
        diffuse(probabilities, guide / scales, passes)

    def to_dict(self) -> dict[str, Any]:
        return {"level": self.level, "guide_indices": self.guide_indices, "guide_scales": self.guide_scales}

    @classmethod
    def from_dict(cls, item: Mapping[str, Any], feature_indices: np.ndarray) -> Self:
        """Restore and validate the result of `to_dict`, for a network that reads `feature_indices`."""
        guide_indices = get_integer_array(item, "guide_indices", (None,), 0, feature_indices[-1])
        check_ascending("guide_indices", guide_indices)
        if not np.isin(guide_indices, feature_indices).all():
            raise ModelFormatError(tr("guide_indices must be among feature_indices."))
        guide_scales = get_array(item, "guide_scales", guide_indices.shape)
        check_range("guide_scales", guide_scales.min(), 1e-30, 1e30)
        return cls(int(get_integer_array(item, "level", (), 1, MAX_LEVEL)), guide_indices, guide_scales)


def compute_base_stride(cube_pixel_size: float) -> int:
    """Return half a cube pixel in pixels of the map, and at least 1."""
    return max(round(cube_pixel_size / 2), 1)


def format_smoothing_name(level: int) -> str:
    """Return the English name, for JSON and model files."""
    return f"edge-aware smoothing, level {level}" if level else "not smoothed"
