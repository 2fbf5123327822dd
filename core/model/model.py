"""Everything needed to map a scene."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from ..estimators.base import Estimator
from ..estimators.network import NeuralNetwork
from ..features.specs import FeatureSet
from ..features.stack import NO_INDICES
from ..raster.legend import MapClass, create_unclassified
from ..transfer.training_spectra import TrainingSpectra
from .diffusion_smoothing import DiffusionSmoothing
from .pipeline import EstimatorPipeline
from .smoothing import Smoothing


@dataclass(frozen=True)
class Model:
    """The probabilities of `pipelines` are averaged, then smoothed."""

    name: str
    classes: list[MapClass]
    features: FeatureSet
    pipelines: list[EstimatorPipeline]
    smoothing: Smoothing | None = None  # of format 1
    diffusion: DiffusionSmoothing | None = None  # only for a network
    calibrator: Estimator | None = None  # applied last; it never changes the most probable class
    training_spectra: TrainingSpectra | None = None  # format 1 has none
    unclassified: MapClass | None = None  # for pixels outside the area of applicability; not saved
    training_hashes: np.ndarray = field(default_factory=NO_INDICES.copy)  # see samples/training_pixels.py

    def with_unclassified(self, is_enabled: bool) -> Model:
        """Set LEAVE_UNCLASSIFIED. A model of `classify` or of format 1 always gives every pixel a class."""
        is_enabled = is_enabled and self.is_network and self.training_spectra is not None
        return replace(self, unclassified=create_unclassified(self.classes) if is_enabled else None)

    @property
    def is_network(self) -> bool:
        return [pipeline.estimator.kind for pipeline in self.pipelines] == [NeuralNetwork.kind]

    @property
    def feature_indices(self) -> np.ndarray:
        return merge_feature_indices(self.pipelines)


def merge_feature_indices(pipelines: Iterable[EstimatorPipeline]) -> np.ndarray:
    """Return the ascending indices of the features that any of `pipelines` reads."""
    return np.unique(np.concatenate([NO_INDICES, *(pipeline.feature_indices for pipeline in pipelines)]))
