"""Opening the images of a scene."""

from __future__ import annotations

from collections.abc import Mapping

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.reader import RasterReader
from ..settings.inputs import FULL_AREA, Area
from ..settings.scene import CUBE_INPUT, EXTRA_INPUT, RasterLike


def open_images(images: Mapping[str, RasterLike], area: Area) -> dict[str, RasterReader]:
    """Open `images` by input name. `area` does not crop an extra image, which need not reach into it."""
    extra_names = [name for name in images if name.startswith(EXTRA_INPUT)]
    rasters = {
        name: RasterReader(image, FULL_AREA if name in extra_names else area)
        for name, image in images.items()
    }
    cube = rasters[CUBE_INPUT]
    for name in extra_names:
        if not cube.file_grid.transform_window(rasters[name].grid, cube.file_grid.window).size:
            raise HyperVegError(
                tr(
                    "{key} '{layer}' does not overlap INPUT '{cube}'. Check each one's CRS.",
                    key=name,
                    layer=rasters[name].name,
                    cube=cube.name,
                )
            )
    return rasters
