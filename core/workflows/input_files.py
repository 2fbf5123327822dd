"""The files that a workflow reads, and that no output may replace."""

from __future__ import annotations

from collections.abc import Iterable

from ..raster.reader import RasterReader
from ..settings.inputs import VectorSource


def list_input_files(rasters: Iterable[RasterReader], vectors: Iterable[VectorSource | None]) -> list[str]:
    """Return the `inputs` of an `OutputTransaction`. `vectors` includes the area's mask; None is skipped."""
    return [file for raster in rasters for file in raster.files] + [layer.path for layer in vectors if layer]
