"""The images of one scene among many, and the names of the outputs."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .inputs import FULL_AREA, Area, RasterSource
from .scene import RasterLike
from .validation import validate_fields

MAP_DIRECTORY_NAME, MOSAIC_NAME = "maps", "mosaic.vrt"
AREA_TABLE_NAME, SCENE_TABLE_NAME = "areas.csv", "scenes.csv"


@dataclass(frozen=True)
class SceneImages:
    """The arguments of `apply_model` that differ from scene to scene."""

    image: RasterLike
    texture_image: RasterLike | None = None
    extra_images: Sequence[RasterLike] = ()
    area: Area = FULL_AREA

    def __post_init__(self) -> None:
        validate_fields(self)

    @property
    def path(self) -> str:
        return _to_absolute_source(self.image).path

    def list_sources(self) -> list[RasterSource]:
        images = (self.image, self.texture_image, *self.extra_images, self.area.mask_raster)
        return [_to_absolute_source(image) for image in images if image]

    def make_absolute(self) -> SceneImages:
        """Return the scene with absolute paths, since a worker has its own working directory."""
        mask_raster = self.area.mask_raster
        return SceneImages(
            _to_absolute_source(self.image),
            _to_absolute_source(self.texture_image) if self.texture_image else None,
            tuple(map(_to_absolute_source, self.extra_images)),
            replace(self.area, mask_raster=_to_absolute_source(mask_raster)) if mask_raster else self.area,
        )


def _to_absolute_source(image: RasterLike) -> RasterSource:
    source = image if isinstance(image, RasterSource) else RasterSource(os.fspath(image))
    # A GDAL dataset name need not be a file.
    return replace(source, path=os.path.abspath(source.path)) if os.path.exists(source.path) else source
