"""Fitting and selecting regressors, with a held-out prediction for every group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from ..features.feature_groups import FeatureGroups
from ..model.candidates import Candidate
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..samples.fold import Fold
from . import candidates as catalog
from .candidates import LIBRARY_SOURCE, MIXTURE_SOURCE, REFERENCE_SOURCE, CoverTable
from .mixtures import Mixtures
from .model import FractionPipeline

TEST_MIXTURE_COUNT = 2000  # over all folds


class Configuration(NamedTuple):
    source: str
    candidate: Candidate
    penalty: float


@dataclass(frozen=True)
class FractionTrainer:
    """Trains on the rows of `table`, on mixtures of its pure rows, or on mixtures of `library`."""

    table: CoverTable | None
    is_measured: bool
    library: CoverTable | None
    groups: FeatureGroups
    seed: int

    def draw_tests(self, folds: Sequence[Fold]) -> list[Mixtures]:
        """Return each fold's test rows: as they are if their cover is measured, and else mixed."""
        table, rng = self.table, create_rng(self.seed, RandomStream.TEST_MIXTURES)
        if not table or self.is_measured:
            return [Mixtures.from_rows(fold.test) for fold in folds]
        return [table.mix_pure_rows(fold.test, TEST_MIXTURE_COUNT // len(folds), rng) for fold in folds]

    def list_candidates(self, folds: Sequence[Fold]) -> list[tuple[str, Candidate]]:
        """Return each source with its candidates, the default first."""
        pairs, cube_candidates = [], catalog.build_cube_candidates(self.groups)
        if table := self.table:
            row_sets = [np.arange(len(table.fractions)), *(fold.train for fold in folds)]
            can_mix = all(table.has_every_class(table.find_pure_rows(rows)) for rows in row_sets)
            sources = [REFERENCE_SOURCE] * self.is_measured + [MIXTURE_SOURCE] * (
                can_mix or not self.is_measured
            )
            all_candidates = cube_candidates + catalog.build_optional_candidates(self.groups)
            pairs = [(source, candidate) for source in sources for candidate in all_candidates]
        if library := self.library:
            # With one spectrum a class, mixing is a linear map that a linear regressor inverts exactly.
            is_linear = len(library.fractions) == library.fractions.shape[1]
            pairs.append((LIBRARY_SOURCE, cube_candidates[-1 if is_linear else 0]))
        return pairs

    def fit(
        self, pairs: Sequence[tuple[str, Candidate]], rows: np.ndarray, run: Run
    ) -> list[FractionPipeline | None]:
        """Fit to `rows` of the table. Return a pipeline for each item of `list_configurations(pairs)`."""
        data = {source: self._draw_training_data(source, rows) for source in dict(pairs)}
        pipelines: list[FractionPipeline | None] = []
        for source, candidate in pairs:
            run.raise_if_cancelled()
            pipelines += catalog.fit_pipelines(
                candidate, *data[source], create_rng(self.seed, RandomStream.LANDMARKS)
            )
        return pipelines

    def fit_all_rows(self, configurations: Sequence[Configuration], run: Run) -> list[FractionPipeline]:
        pairs = [
            (source, replace(item, regularizations=(penalty,))) for source, item, penalty in configurations
        ]
        rows = np.arange(len(self.table.fractions) if self.table else 0)
        return [pipeline for pipeline in self.fit(pairs, rows, run) if pipeline]

    def predict_folds(
        self,
        pairs: Sequence[tuple[str, Candidate]],
        folds: Sequence[Fold],
        tests: Sequence[Mixtures],
        run: Run,
    ) -> np.ndarray:
        """Return held-out fractions of shape (configuration_count, test_count, class_count), fold by fold."""
        table = cast(CoverTable, self.table)

        def predict_fold(index: int) -> list[np.ndarray]:
            X, class_count = table.compute_features(tests[index]), table.fractions.shape[1]
            return [
                catalog.predict_rows(item, X, class_count)
                for item in self.fit(pairs, folds[index].train, run)
            ]

        return np.concatenate(list(run.map(predict_fold, range(len(folds)))), axis=1)

    def _draw_training_data(self, source: str, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        table = cast(CoverTable, self.library if source == LIBRARY_SOURCE else self.table)
        mixtures = Mixtures.from_rows(rows)
        if source != REFERENCE_SOURCE:
            if source == LIBRARY_SOURCE:
                rows = np.arange(len(table.fractions))
            elif self.is_measured:
                rows = table.find_pure_rows(rows)
            rng = create_rng(self.seed, RandomStream.TRAINING_MIXTURES)
            mixtures = table.mix_pure_rows(rows, catalog.TRAINING_MIXTURE_COUNT, rng)
        return table.compute_features(mixtures), mixtures.mix(table.fractions)


def list_configurations(pairs: Sequence[tuple[str, Candidate]]) -> list[Configuration]:
    return [
        Configuration(source, candidate, penalty)
        for source, candidate in pairs
        for penalty in candidate.regularizations
    ]
