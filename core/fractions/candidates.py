"""The candidate regressors of `mapfractions`, and their training data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..features.feature_groups import FeatureGroups
from ..features.spectral_source import SpectralSpec
from ..model.candidate_evaluation import BlockScaler
from ..model.candidates import Candidate, FeatureBlock
from .mixtures import Mixtures, draw_mixtures
from .model import FractionPipeline
from .reference import MIN_PURE_FRACTION
from .regressor import fit_regressors

TRAINING_MIXTURE_COUNT = 3000
GAMMA, PENALTIES = 0.1, (0.2, 0.02)
LINEAR_PENALTY = 1e-6
# The sources of training data. Their names are values of the JSON output.
REFERENCE_SOURCE, MIXTURE_SOURCE, LIBRARY_SOURCE = "reference_cover", "sample_mixtures", "library_mixtures"


@dataclass(frozen=True)
class CoverTable:
    """Spectra of known cover. Only `spectra` and `other_features` mix linearly, so features follow mixing."""

    spec: SpectralSpec
    spectra: np.ndarray  # float32 (row_count, band_count)
    other_features: np.ndarray  # float32 (row_count, n): those after the features of `spec`; NaN marks a gap
    fractions: np.ndarray  # (row_count, class_count)

    def compute_features(self, mixtures: Mixtures) -> np.ndarray:
        """Return float32 (mixture_count, feature_count). A mixture has no neighbors, so its context is 0."""
        projected = self.spec.project(mixtures.mix(self.spectra).T).T
        context = np.zeros((len(projected), self.spec.feature_count - projected.shape[1]), np.float32)
        return np.hstack([projected, context, mixtures.mix(self.other_features)])

    def mix_pure_rows(self, rows: np.ndarray, count: int, rng: np.random.RandomState) -> Mixtures:
        return draw_mixtures(rows, self.fractions[rows].argmax(axis=1), count, rng)

    def find_pure_rows(self, rows: np.ndarray) -> np.ndarray:
        return rows[self.fractions[rows].max(axis=1) >= MIN_PURE_FRACTION]

    def has_every_class(self, rows: np.ndarray) -> bool:
        return len(np.unique(self.fractions[rows].argmax(axis=1))) == self.fractions.shape[1]


def build_cube_candidates(groups: FeatureGroups) -> list[Candidate]:
    """Return the candidates that read the cube alone: the default first, and the linear one last."""
    pca, mnf, shape = (FeatureBlock(groups.cube[name], scale_power=0.5) for name in ("PCA", "MNF", "shape"))
    linear_blocks = (pca._replace(scale_power=0), mnf._replace(weight=0.01, scale_power=0))
    return [
        Candidate("Kernel ridge on spectra", (pca._replace(scale_power=0.25),), GAMMA, PENALTIES),
        Candidate("Kernel ridge on spectral shape", (pca, mnf, shape), GAMMA, PENALTIES),
        Candidate("Linear regression on spectra", linear_blocks, None, (LINEAR_PENALTY,)),
    ]


def build_optional_candidates(groups: FeatureGroups) -> list[Candidate]:
    """Return the default candidate with each other input, and with all of them, at two weights."""
    default = build_cube_candidates(groups)[0]
    combinations = [[group] for group in groups.optional] + [groups.optional] * (len(groups.optional) > 1)
    return [
        replace(
            default,
            blocks=(*default.blocks, *(FeatureBlock(group.indices, weight / len(items)) for group in items)),
            optional_groups=tuple(group.key for group in items),
        )
        for items in combinations
        for weight in (0.3, 2)
    ]


def fit_pipelines(
    candidate: Candidate, X: np.ndarray, fractions: np.ndarray, rng: np.random.RandomState
) -> Iterator[FractionPipeline | None]:
    """Yield a pipeline for each regularization; None if the candidate's inputs have a gap in every row."""
    indices = np.sort(np.concatenate([block.indices for block in candidate.blocks]))
    complete_mask = ~np.isnan(X[:, indices]).any(axis=1)
    if not complete_mask.any():
        yield from [None] * len(candidate.regularizations)
        return
    X, fractions = X[complete_mask], fractions[complete_mask]
    scaler = BlockScaler.fit(candidate, X)
    scale = scaler.scale[np.argsort(scaler.indices)]
    regressors = fit_regressors(
        X[:, indices], fractions, scale, candidate.gamma, candidate.regularizations, rng
    )
    yield from (FractionPipeline(indices, regressor) for regressor in regressors)


def predict_rows(pipeline: FractionPipeline | None, X: np.ndarray, class_count: int) -> np.ndarray:
    """Return fractions of shape (row_count, class_count); NaN where a feature of `pipeline` has a gap."""
    fractions = np.full((len(X), class_count), np.nan, np.float32)
    if pipeline:
        values = X[:, pipeline.feature_indices]
        complete_mask = ~np.isnan(values).any(axis=1)
        fractions[complete_mask] = pipeline.regressor.predict(values[complete_mask])
    return fractions
