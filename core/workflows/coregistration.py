"""Correction of a constant shift between the cube and the finer image."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..features.source import find_native_grid
from ..i18n import tr
from ..raster.fill import enable_fill_detection
from ..raster.reader import RasterReader
from ..raster.shift import measure_shift
from ..runtime.run import Run
from ..settings.inputs import Area
from ..settings.scene import CUBE_INPUT, FINE_INPUT

# In cube pixels. Well-registered products differ by less than the first.
MIN_CORRECTED_SHIFT, MIN_REPORTED_SHIFT = 0.25, 1

Offset = tuple[float, float]  # (x, y) in the units of the cube's CRS


def align_cube(
    rasters: Mapping[str, RasterReader], area: Area, run: Run
) -> tuple[RasterReader, Offset | None]:
    """Return the cube, moved onto the finer image if they have a clear constant shift, and that shift.

    The shift is measured on the whole files, so that `area` changes no pixel of a map.
    """
    cube = rasters[CUBE_INPUT]
    if FINE_INPUT not in rasters or cube.grid.is_finer_than(rasters[FINE_INPUT].grid):
        return cube, None
    # The pixels of a stacked cube are repeated, and its recorded native grid would not move with it.
    if find_native_grid(cube, cube.bands) != cube.grid:
        return cube, None
    whole_cube, whole_image = (RasterReader(rasters[name].source) for name in (CUBE_INPUT, FINE_INPUT))
    for raster in (whole_cube, whole_image):
        # The readers of `rasters` warn about the fill values.
        enable_fill_detection(raster, Run(threads=run.threads))
    shift = measure_shift(whole_cube, whole_image, run)
    if not shift or shift.length < (MIN_CORRECTED_SHIFT if shift.is_constant else MIN_REPORTED_SHIFT):
        return cube, None
    names = {"cube": cube.name, "image": whole_image.name, "length": shift.length}
    if not shift.is_constant:
        run.warn(
            tr(
                "'{cube}' lies about {length:.1f} of its pixels off '{image}', but the shift varies across "
                "the scene and is not corrected. Co-register the images.",
                **names,
            )
        )
        return cube, None
    origin, target = cube.grid.to_world(np.array([[0, 0], [shift.cols, shift.rows]]))
    x, y = (float(f"{value:.6g}") for value in target - origin)
    run.warn(
        tr(
            "'{cube}' lay {length:.2f} of its pixels off '{image}'. It was moved by {x:+g} in x and {y:+g} "
            "in y, in the units of its CRS. The finer image, the samples and the files are unchanged.",
            x=x,
            y=y,
            **names,
        )
    )
    return RasterReader(cube.source, area, (x, y)), (x, y)
