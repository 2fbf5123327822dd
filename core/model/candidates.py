"""The candidate models of `mapvegetation`: a closed-form classifier and the features that it reads."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..features.feature_groups import FeatureGroups, OptionalGroup

LDA_SHRINKAGES = (0.01, 0.3)
RIDGE_PENALTIES = (0.03, 0.4)
# With more inputs, only single ones, all but one, and all are tried.
MAX_EXHAUSTIVE_INPUT_COUNT = 3


class FeatureBlock(NamedTuple):
    """Features that together get `weight` of a kernel's variance, each divided by its SD ** `scale_power`."""

    indices: np.ndarray
    weight: float = 1.0
    scale_power: float = 1.0


@dataclass(frozen=True)
class Candidate:
    """Kernel ridge classification, or linear discriminant analysis if `gamma` is None."""

    name: str  # in English, without the optional groups
    blocks: tuple[FeatureBlock, ...]
    gamma: float | None = None  # for features of total variance 1
    regularizations: tuple[float, ...] = RIDGE_PENALTIES  # cross-validation tries each
    distance_power: int = 2
    optional_groups: tuple[str, ...] = ()  # their keys


def build_candidates(groups: FeatureGroups) -> list[Candidate]:
    """Return candidates on the cube alone, then three for each combination of the optional groups."""
    pca, mnf, shape, context, local_sd = (
        FeatureBlock(groups.cube[name]) for name in ("PCA", "MNF", "shape", "context", "local SD")
    )
    damped_mnf = mnf._replace(scale_power=0.5)
    candidates = [
        Candidate("LDA on spectra", (pca, mnf), None, LDA_SHRINKAGES),
        Candidate("LDA on spectral shape", (shape,), None, LDA_SHRINKAGES),
        Candidate("Kernel ridge on spectra", (pca._replace(scale_power=0),), 0.25, (0.003, 0.05)),
        Candidate("Kernel ridge on MNF", (mnf,), 0.15),
        Candidate("Kernel ridge on spectral shape", (shape,), 0.1),
        Candidate("Kernel ridge on smoothed MNF", (context,), 0.1),
        Candidate(
            "Kernel ridge on MNF and local variation",
            (damped_mnf, context._replace(scale_power=0.5), local_sd._replace(weight=0.3)),
            0.5,
            distance_power=1,
        ),
    ]
    for combination in _list_combinations(groups.optional):
        keys = tuple(group.key for group in combination)
        # The optional groups dominate one kernel, and only refine the other.
        major, minor = (
            [FeatureBlock(group.indices, weight / len(combination)) for group in combination]
            for weight in (3, 0.5)
        )
        candidates += [
            Candidate("LDA on spectra", (pca, mnf, *major), None, LDA_SHRINKAGES, optional_groups=keys),
            Candidate("Kernel ridge on MNF", (damped_mnf, *major), 0.3, optional_groups=keys),
            Candidate("Kernel ridge on smoothed MNF", (context, *minor), 0.1, optional_groups=keys),
        ]
    return candidates


def _list_combinations(groups: Sequence[OptionalGroup]) -> list[tuple[OptionalGroup, ...]]:
    """A group that supplements another is tried with that one, and with all."""
    inputs = [group for group in groups if not group.supplements]
    count = len(inputs)
    sizes = range(1, count + 1) if count <= MAX_EXHAUSTIVE_INPUT_COUNT else (1, count - 1, count)
    result = [combination for size in sizes for combination in combinations(inputs, size)]
    result += [(other, group) for group in groups for other in inputs if other.key == group.supplements]
    return [*result, tuple(groups)] if 1 < count < len(groups) else result
