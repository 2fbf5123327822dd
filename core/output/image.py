"""Writing a continuous raster with a contrast stretch."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..raster.grid import Window
from ..runtime.run import Run
from .raster_writer import RasterWriter
from .styles import ContrastStretch


def write_image(writer: RasterWriter, tiles: Iterable[tuple[Window, np.ndarray]], run: Run) -> None:
    """Write `tiles`, and a style that stretches the values sampled from them."""
    stretch = ContrastStretch(writer.profile.bands)
    writer.write_tiles(((window, stretch.sample_tile(planes)) for window, planes in tiles), run)
    writer.write_style(stretch.build_style())
