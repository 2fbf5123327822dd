"""A VRT that links stored bands of other files, unchanged but for an optional mask."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..raster.grid import Grid
from .raster_writer import RasterProfile
from .vrt_xml import build_source, format_vrt


def build_linked_vrt(
    path: Path, grid: Grid, profile: RasterProfile, sources: Sequence[tuple[str, int]], mask_path: Path | None
) -> str:
    """Return the XML of the VRT `path`. `sources` has a (dataset name, band number) for each band.

    Pixels that are non-zero in `mask_path` are overwritten with nodata, which, unlike a mask band, every
    program honors.
    """
    rect = [0, 0, grid.width, grid.height]
    mask_sources = []
    if mask_path:
        mask_items = {"NODATA": 0, "ScaleRatio": 0, "ScaleOffset": profile.nodata}
        mask_sources.append(build_source(path, str(mask_path), 1, rect, rect, mask_items))
    band_sources = [[build_source(path, *source, rect, rect, {}), *mask_sources] for source in sources]
    return format_vrt(path, grid, profile, band_sources)
