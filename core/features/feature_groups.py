"""The features of `mapvegetation`, and their division into the groups among which it selects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, cast

import numpy as np

from ..i18n import tr
from ..raster.reader import RasterReader
from ..settings.scene import CUBE_INPUT, FINE_INPUT
from .filter_bank_source import GUIDE_FEATURE_INDEX
from .specs import FeatureSet
from .spectral_source import GUIDE_COMPONENT_COUNT, SpectralSpec

GLCM_GROUP = "GLCM"


class OptionalGroup(NamedTuple):
    """Features that the model reads only if they lower the cross-validated loss."""

    key: str  # the name of its input, or GLCM_GROUP
    label: str  # for users
    indices: np.ndarray  # into the feature stack
    allows_gaps: bool = False
    supplements: str = ""  # the key of a group that it is never tried without
    guide_indices: tuple[int, ...] = ()  # features whose edges stop the smoothing of the map


class FeatureGroups(NamedTuple):
    cube: dict[str, np.ndarray]
    optional: list[OptionalGroup]  # in the order in which they are tested for removal

    @property
    def guide_indices(self) -> np.ndarray:
        return self.cube["MNF"][:GUIDE_COMPONENT_COUNT]


def group_features(features: FeatureSet, rasters: Mapping[str, RasterReader]) -> FeatureGroups:
    """Group the features of a set whose first spec is the cube's SpectralSpec."""
    spectral_spec, other_specs = cast(SpectralSpec, features.specs[0]), features.specs[1:]
    start, optional = spectral_spec.feature_count, []
    for spec in other_specs:
        name, indices = spec.input_name, start + np.arange(spec.feature_count)
        start += len(indices)
        if spec.kind == "texture":
            optional.append(OptionalGroup(GLCM_GROUP, tr("GLCM textures"), indices, supplements=name))
        elif name == CUBE_INPUT:
            optional.append(OptionalGroup(name, tr("stacked textures"), indices))
        elif name == FINE_INPUT:
            guide_indices = (int(indices[GUIDE_FEATURE_INDEX]),)
            optional.append(OptionalGroup(name, tr("the finer image"), indices, guide_indices=guide_indices))
        else:
            optional.append(OptionalGroup(name, rasters[name].name, indices, allows_gaps=True))
    # GLCM is the costliest to map with, and the finer image the likeliest to help.
    optional.sort(key=lambda group: (group.key != GLCM_GROUP, group.key == FINE_INPUT))
    return FeatureGroups(spectral_spec.list_feature_groups(), optional)
