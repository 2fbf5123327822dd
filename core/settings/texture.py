"""Settings of the GLCM textures."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ..errors import HyperVegError, check_choice, check_range
from ..i18n import tr
from .validation import validate_fields

MEASURES = (
    "mean",
    "variance",
    "homogeneity",
    "contrast",
    "dissimilarity",
    "entropy",
    "second moment",
    "correlation",
)
# Degrees to (rows down, columns right), as in ENVI.
DIRECTION_OFFSETS = {0: (0, 1), 45: (1, -1), 90: (1, 0), 135: (1, 1)}
MAX_WINDOW = 63
MAX_WINDOW_COUNT = 16
MAX_DISTANCE = 32
MAX_LEVELS = 256


class Texture(NamedTuple):
    """One texture band. A `direction` of None is the average over the chosen directions."""

    window: int
    direction: int | None
    measure: str


@dataclass(frozen=True)
class TextureSettings:
    """The defaults give the 160 textures of Shuai et al. (2023)."""

    windows: tuple[int, ...] = (3, 5, 7, 9, 11)
    directions: tuple[int, ...] = tuple(DIRECTION_OFFSETS)
    measures: tuple[str, ...] = MEASURES
    distance: int = 1
    levels: int = 64
    range_min: float | None = None
    range_max: float | None = None
    symmetric: bool = False
    average_directions: bool = False

    def __post_init__(self) -> None:
        validate_fields(self)
        check_range("len(WINDOWS)", len(self.windows), 1, MAX_WINDOW_COUNT)
        for window in self.windows:
            check_range("WINDOWS", window, 3, MAX_WINDOW)
            if window % 2 == 0:
                raise HyperVegError(tr("WINDOWS must contain odd sizes, not {size}.", size=window))
        for key, values, choices in (
            ("DIRECTIONS", self.directions, DIRECTION_OFFSETS),
            ("MEASURES", self.measures, MEASURES),
        ):
            if not values:
                raise HyperVegError(tr("{key} must not be empty.", key=key))
            for value in values:
                check_choice(key, str(value), tuple(map(str, choices)))
        check_range("DISTANCE", self.distance, 1, MAX_DISTANCE)
        check_range("LEVELS", self.levels, 2, MAX_LEVELS)
        if self.range_min is not None and self.range_max is not None and self.range_min >= self.range_max:
            raise HyperVegError(
                tr(
                    "RANGE_MIN ({minimum:g}) must be less than RANGE_MAX ({maximum:g}).",
                    minimum=self.range_min,
                    maximum=self.range_max,
                )
            )

    @property
    def halo(self) -> int:
        """Return the margin, in pixels, that the largest texture reads around a pixel."""
        return max(self.windows) // 2 + self.distance

    def list_textures(self) -> list[Texture]:
        """Return all textures, ordered by window, then direction, then measure."""
        directions = [None] if self.average_directions else sorted(set(self.directions))
        return [
            Texture(window, direction, measure)
            for window in sorted(set(self.windows))
            for direction in directions
            for measure in MEASURES
            if measure in self.measures
        ]
