"""The values of a mask raster that are left out."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..errors import HyperVegError
from ..i18n import tr

NUMBER = r"-?\d+(?:\.\d+)?"
RANGE_PATTERN = re.compile(rf"({NUMBER})(?:[-–]({NUMBER}))?")


def parse_mask_values(values: str | Sequence[float] | None) -> list[tuple[float, float]]:
    """Return closed ranges from numbers, or from text such as "3, 8-10"."""
    if values is not None and not isinstance(values, str):
        return [(float(value), float(value)) for value in values]
    ranges = []
    # "8 - 10" is a range, but "8 -10" is two values.
    for item in re.findall(r"[^\s,;|，；、]+", re.sub(r"\s*[-–]\s+", "-", values or "")):
        match = RANGE_PATTERN.fullmatch(item)
        if not match or float(match[1]) > float(match[2] or match[1]):
            raise HyperVegError(
                tr(
                    "MASK_VALUES has '{value}'. Use numbers and ascending ranges, such as: 3, 8-10.",
                    value=item,
                )
            )
        ranges.append((float(match[1]), float(match[2] or match[1])))
    return ranges
