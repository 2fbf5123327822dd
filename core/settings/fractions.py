"""The arguments of `map_fractions`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..errors import HyperVegError, check_range
from ..i18n import tr
from .inputs import FULL_AREA, Area, VectorSource
from .scene import FilePath, RasterLike
from .validation import validate_fields

LIBRARY_SCALE_LIMITS = (1e-9, 1e9)


@dataclass(frozen=True)
class CoverPlots(Mapping[str, VectorSource]):
    """A read-only mapping for `FractionScene.plots` which, unlike a MappingProxyType, can be pickled."""

    layers: dict[str, VectorSource]

    def __getitem__(self, name: str) -> VectorSource:
        return self.layers[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.layers)

    def __len__(self) -> int:
        return len(self.layers)


@dataclass(frozen=True)
class FractionScene:
    """Images, with samples, a spectral library or both.

    The samples are `training`, whose labels are classes, or `plots`, as `read_plots` returns them: by class
    name, the same features with that class's cover as their label. `library_scale` multiplies the library's
    values; None infers a power of ten.
    """

    image: RasterLike
    training: VectorSource | None = None
    plots: Mapping[str, VectorSource] | None = None
    library: FilePath | None = None
    library_field: str = ""
    library_scale: float | None = None
    library_encoding: str = "UTF-8"
    texture_image: RasterLike | None = None
    extra_images: Sequence[RasterLike] = ()
    area: Area = FULL_AREA
    exclude_bands: str = ""
    seed: int = 0

    def __post_init__(self) -> None:
        validate_fields(self)
        if self.training and self.plots:
            raise HyperVegError(tr("FractionScene takes training or plots, not both."))
        if not (self.training or self.plots or self.library):
            raise HyperVegError(
                tr("Give TRAINING with CLASS_FIELD or FRACTION_FIELDS, or LIBRARY with LIBRARY_FIELD.")
            )
        if self.library_scale is not None:
            check_range("LIBRARY_SCALE", self.library_scale, *LIBRARY_SCALE_LIMITS)
