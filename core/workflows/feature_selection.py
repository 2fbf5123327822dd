"""The paper's method: an optimizer selects features, and a forest is trained on them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..estimators.forest import ForestClassifier
from ..i18n import tr
from ..model.model import Model
from ..model.pipeline import PipelineConfig
from ..runtime.run import Run
from ..samples.cross_validation import create_folds
from ..samples.fold import Fold
from ..samples.pixel_sampling import draw_sample_table
from ..search.problem import SearchProblem
from ..search.result import SearchResult
from ..search.search import search_features
from ..settings.search import SearchSettings
from .training import TrainingData

VALIDATION_PIXELS_PER_CLASS = 2000


class SelectionResult(NamedTuple):
    model: Model
    search: SearchResult | None


class FeatureSelector:
    """Holds what all searches on one sample table share."""

    def __init__(self, data: TrainingData, settings: SearchSettings, will_search: bool, run: Run) -> None:
        self._data, self._settings, self._scene = data, settings, data.inputs.scene
        table = data.table
        varying_mask = table.X.min(axis=0) < table.X.max(axis=0)
        self.feature_indices = np.flatnonzero(varying_mask)
        if not varying_mask.any():
            raise HyperVegError(tr("INPUT has the same values at every training pixel."))
        if not varying_mask.all():
            names = ", ".join(data.stack.features[index].name for index in np.flatnonzero(~varying_mask))
            run.info(tr("Features excluded as constant over the training pixels: {names}.", names=names))
        self.folds = create_folds(table, self._scene.seed, run)
        self.uses_validation_set = will_search and settings.uses_validation_set
        self._X, self._y, self._search_folds = (
            self._append_validation_samples(run)
            if self.uses_validation_set
            else (table.X, table.labels, self.folds)
        )
        if will_search and not self._search_folds:
            raise HyperVegError(
                tr("TRAINING has too few samples to score feature sets. Add polygons, or use no OPTIMIZER.")
            )

    def configure_forest(self, name: str, feature_indices: np.ndarray, seed: int) -> PipelineConfig:
        """Return a forest on those of `feature_indices` that are not constant."""
        varying_indices = np.intersect1d(feature_indices, self.feature_indices)
        forest = ForestClassifier(self._scene.trees, seed)
        return PipelineConfig(name, varying_indices if len(varying_indices) else feature_indices, forest)

    def fit_forest(self, name: str, feature_indices: np.ndarray, seed: int, run: Run) -> SelectionResult:
        data = self._data
        pipeline = self.configure_forest(name, feature_indices, seed).fit(
            data.table.X, data.table.labels, run=run
        )
        return SelectionResult(Model(name, data.inputs.samples.classes, data.features, [pipeline]), None)

    def search_and_fit(self, optimizer: str, seed: int, run: Run) -> SelectionResult:
        X = self._X[:, self.feature_indices]
        problem = SearchProblem(X, self._y, self._search_folds, self._scene.trees, seed)
        stage = run.create_stage(0, 0.98, tr("Searching with {optimizer}", optimizer=optimizer))
        search = search_features(problem, optimizer, self._settings, stage)
        selected_indices = self.feature_indices[search.mask]
        model, _ = self.fit_forest(f"{optimizer}-RF", selected_indices, seed, run.create_stage(0.98, 1))
        return SelectionResult(model, search)

    def _append_validation_samples(self, run: Run) -> tuple[np.ndarray, np.ndarray, list[Fold]]:
        """Return X, y and the one fold of the paper's protocol, which tests on the validation pixels."""
        data, reference = self._data, self._data.split.validation
        if not reference:
            raise HyperVegError(
                tr("FITNESS 'validation set' requires VALIDATION, or a VALIDATION_SHARE above 0.")
            )
        run.warn(
            tr(
                "The search chose its features on the validation pixels, as in the paper. The accuracy is "
                "therefore a search score, and overstates the accuracy on new polygons."
            )
        )
        validation = draw_sample_table(
            data.stack, reference.samples, reference.mask, VALIDATION_PIXELS_PER_CLASS, self._scene.seed, run
        )
        index_by_key = {item.key: index for index, item in enumerate(data.inputs.samples.classes)}
        labels = np.array([index_by_key.get(item.key, -1) for item in reference.samples.classes])[
            validation.labels
        ]
        X = np.vstack([data.table.X, validation.X[labels >= 0]])
        y = np.append(data.table.labels, labels[labels >= 0])
        train, test = np.split(np.arange(len(y)), [len(data.table.labels)])
        return X, y, [Fold(train, test)] if len(test) else []
