"""The arguments of the mapping workflows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import check_range
from .inputs import FULL_AREA, Area, RasterSource, VectorSource
from .texture import TextureSettings
from .validation import validate_fields

RasterLike = RasterSource | str | Path
FilePath = str | Path

# An input raster is named by its parameter key, in models and in error messages.
CUBE_INPUT, FINE_INPUT = "INPUT", "TEXTURE_SOURCE"
EXTRA_INPUT = "EXTRA_IMAGES"

INPUT_SCALE_LIMITS = (1e-12, 1e12)
MAX_TREES = 5000
MAX_REPEATS = 100
MAX_SAMPLES_PER_CLASS = 100_000
SEARCH_PIXELS_PER_CLASS = 200
MAPPING_PIXELS_PER_CLASS = 1000
DEFAULT_COMPONENT_COUNT = 20
DEFAULT_SCENE_SIZE, SCENE_SIZE_LIMITS = 100, (20, 2000)
SPECTRA_METHOD, ALL_FEATURES_METHOD = "RF-spectra", "RF-spectra-texture"
GROUPINGS = ("all bands", "window", "direction", "measure", "single band")


@dataclass(frozen=True)
class Scene:
    """Images and samples to train on. `samples_per_class` = None takes the workflow's own default.

    With `validation_share` = None, `map_vegetation` cross-validates and the other workflows hold out half.
    Only `map_vegetation` reads `extra_images` and `leave_unclassified`.
    """

    image: RasterLike
    training: VectorSource
    texture_image: RasterLike | None = None
    texture_band: int = 1
    texture: TextureSettings = TextureSettings()
    finest: bool = True
    area: Area = FULL_AREA
    exclude_bands: str = ""
    validation: VectorSource | None = None
    validation_share: float | None = None
    samples_per_class: int | None = None
    trees: int = 100
    seed: int = 0
    extra_images: Sequence[RasterLike] = ()
    leave_unclassified: bool = True

    def __post_init__(self) -> None:
        validate_fields(self)
        check_range("TREES", self.trees, 1, MAX_TREES)
        if self.samples_per_class is not None:
            check_range("SAMPLES_PER_CLASS", self.samples_per_class, 1, MAX_SAMPLES_PER_CLASS)


@dataclass(frozen=True)
class MapFiles:
    """The output paths of a mapping workflow. None skips an output."""

    map: FilePath
    probability: FilePath | None = None
    confidence: FilePath | None = None
    model: FilePath | None = None
    html: FilePath | None = None
    json: FilePath | None = None
    dissimilarity: FilePath | None = None

    def __post_init__(self) -> None:
        validate_fields(self)


def name_images(
    image: RasterLike, texture_image: RasterLike | None, extra_images: Sequence[RasterLike] = ()
) -> dict[str, RasterLike]:
    """Return the images that were given, by input name. Extra images are EXTRA_IMAGES[1], and so on."""
    images = {CUBE_INPUT: image} | ({FINE_INPUT: texture_image} if texture_image else {})
    return images | {f"{EXTRA_INPUT}[{number}]": item for number, item in enumerate(extra_images, 1)}


def list_method_names(optimizers: Sequence[str], textured: bool = True) -> list[str]:
    """Return the methods of a comparison, which also name its maps."""
    return [
        SPECTRA_METHOD,
        *[ALL_FEATURES_METHOD] * textured,
        *(f"{name}-RF" for name in dict.fromkeys(optimizers)),
    ]
