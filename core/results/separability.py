"""The result of `measure_separability`."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ..assessment.separability import Distances, rate_separability
from ..output.tables import to_builtin
from ..raster.bands import BandMetadata
from ..raster.legend import MapClass


class BandGroup(NamedTuple):
    kind: str  # one of GROUPINGS
    name: str
    band_indices: np.ndarray


class GroupDistances(NamedTuple):
    group: BandGroup
    uncorrected: Distances
    corrected: np.ndarray  # J-M, (class_count, class_count)
    pixel_counts: np.ndarray  # independent pixels, (class_count,)


@dataclass(frozen=True)
class SeparabilityResult:
    classes: list[MapClass]
    groups: list[GroupDistances]
    overall: GroupDistances  # over all bands
    single_group_mask: np.ndarray  # (class_count,)
    bands: list[BandMetadata]
    means: np.ndarray  # (class_count, band_count)
    standard_deviations: np.ndarray
    settings: dict[str, Any]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.classes)), 2))

    def rate_pair(self, distances: GroupDistances, pair: tuple[int, int]) -> str:
        return rate_separability(distances.corrected[pair], bool(self.single_group_mask[list(pair)].any()))

    def find_best_group(self, kind: str, pair: tuple[int, int]) -> GroupDistances:
        """Return the group of `kind` with the highest corrected J-M, then Bhattacharyya distance."""
        return max(
            (distances for distances in self.groups if distances.group.kind == kind),
            key=lambda distances: tuple(
                np.nan_to_num([distances.corrected[pair], distances.uncorrected.bhattacharyya[pair]], nan=-1)
            ),
        )

    def records(self) -> list[dict[str, Any]]:
        """Return one record per band group and class pair."""
        return to_builtin(
            [
                {
                    "group": distances.group.name,
                    "class_a": self.classes[first].name,
                    "class_b": self.classes[second].name,
                    "jm": distances.uncorrected.jm[first, second],
                    "jm_corrected": distances.corrected[first, second],
                    "verdict": self.rate_pair(distances, (first, second)),
                    "bhattacharyya": distances.uncorrected.bhattacharyya[first, second],
                    "transformed_divergence": distances.uncorrected.transformed_divergence[first, second],
                    "bands": len(distances.group.band_indices),
                    "pixels_a": distances.pixel_counts[first],
                    "pixels_b": distances.pixel_counts[second],
                    "shrinkage_a": distances.uncorrected.shrinkage[first],
                    "shrinkage_b": distances.uncorrected.shrinkage[second],
                }
                for distances in self.groups
                for first, second in self.pairs
            ]
        )
