"""A map picture with its true proportions, a scale bar and a north arrow."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from ..assessment.ground_scale import measure_ground_scale
from ..i18n import tr
from ..raster.grid import Grid
from .elements import MapFrame, Plot

MAX_BAR_FRACTION = 0.4  # of the map's width


def build_map_plot(
    title: str, render: Callable[[np.ndarray], bytes], preview: np.ndarray, grid: Grid
) -> Plot:
    """Return the plot of `preview`, which has shape (height, width, ...) and covers `grid`."""
    scale = measure_ground_scale(grid)
    if not scale:
        return Plot(title, partial(render, preview), frame=MapFrame(grid.width / grid.height))
    bar_meters = _round_down(MAX_BAR_FRACTION * scale.width)
    label = (
        tr("{length:g} km", length=bar_meters / 1000)
        if bar_meters >= 1000
        else tr("{length:g} m", length=bar_meters)
    )
    frame = MapFrame(scale.width / scale.height, bar_meters / scale.width, label, scale.north_degrees)
    return Plot(title, partial(render, preview[::-1] if scale.is_mirrored else preview), frame=frame)


def _round_down(length: float) -> float:
    """Round down to 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(length))
    return power * max((factor for factor in (2, 5) if factor * power <= length), default=1)
