import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from support import get_real_data_path

from hyperveg.core.runtime.run import Run
from hyperveg.core.samples.fold import Fold
from hyperveg.core.search.compiled_engine import CompiledEngine
from hyperveg.core.search.problem import SearchProblem
from hyperveg.core.search.sklearn_engine import SklearnEngine

both_engines = pytest.mark.parametrize(
    "engine", [SklearnEngine, pytest.param(CompiledEngine, marks=pytest.mark.numba)]
)


def score_masks(engine, problem, masks):
    with closing(engine(problem, Run())) as instance:
        return instance.score_masks(np.array(masks, bool))


def score_reference_forest(problem, mask):
    features, labels = problem.features[:, mask], problem.labels
    is_correct = [
        RandomForestClassifier(tree_count, random_state=seed)
        .fit(features[train], labels[train])
        .predict(features[test])
        == labels[test]
        for train, test, tree_count, seed in problem.create_fold_tasks()
    ]
    return np.concatenate(is_correct).mean()


@pytest.mark.parametrize(("tree_count", "expected"), [(100, [34, 33, 33]), (2, [1, 1, 1])])
def test_create_fold_tasks_divides_trees(create_problem, tree_count, expected):
    assert [task.tree_count for task in create_problem(tree_count=tree_count).create_fold_tasks()] == expected


@pytest.mark.numba
def test_kernel_checks_pass():
    script = Path(__file__).with_name("kernel_checks.py")
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stderr


@pytest.mark.numba
def test_score_masks_differs_between_engines_as_between_seeds(create_problem):
    between_engines, between_seeds = [], []
    # The errors of one seed are correlated across masks, so several seeds are used.
    for seed in range(6):
        problem = create_problem(sample_count=300, feature_count=30, tree_count=45, seed=seed)
        masks = np.random.default_rng(seed).random((50, 30)) > 0.5
        reference = score_masks(SklearnEngine, problem, masks)
        between_engines.append(score_masks(CompiledEngine, problem, masks) - reference)
        between_seeds.append(score_masks(SklearnEngine, replace(problem, seed=seed + 100), masks) - reference)
    seed_rmse = np.sqrt(np.mean(np.square(between_seeds)))
    assert np.sqrt(np.mean(np.square(between_engines))) < 1.15 * seed_rmse
    assert abs(np.mean(between_engines)) < seed_rmse / 3


@both_engines
def test_score_masks_matches_random_forest_on_indian_pines(engine):
    directory = Path(get_real_data_path("indian_pines"))
    gdal = pytest.importorskip("osgeo.gdal")
    gdal.UseExceptions()
    cube = gdal.Open(str(directory / "cube.tif")).ReadAsArray().reshape(200, -1).T.astype(np.float32)
    labels = gdal.Open(str(directory / "labels.tif")).ReadAsArray().ravel().astype(int)
    rng = np.random.default_rng(0)
    indices = rng.permutation(np.flatnonzero(labels))[:4000]
    problem = SearchProblem(
        cube[indices], labels[indices] - 1, [Fold(np.arange(1000), np.arange(1000, 4000))], 50, 0
    )
    masks = rng.random((8, 200)) < np.linspace(0.05, 0.5, 8)[:, None]
    expected = [score_reference_forest(problem, mask) for mask in masks]
    assert score_masks(engine, problem, masks).mean() == pytest.approx(np.mean(expected), abs=0.01)


@both_engines
def test_score_masks_handles_constant_features_duplicates_and_unseen_class(engine):
    # Value 0 is mostly class 3, value 1 always class 99, and class 50 is never trained on.
    values = np.array([0] * 100 + [1] * 50 + [0, 0, 1, 2])
    labels = np.array([3] * 80 + [0] * 20 + [99] * 50 + [3, 0, 99, 50])
    features = np.zeros((154, 40), np.float32)
    features[:, 17] = values * 1e-30
    problem = SearchProblem(features, labels, [Fold(np.arange(150), np.arange(150, 154))], 15, 0)
    feature_indices = np.arange(40)
    assert score_masks(
        engine, problem, [feature_indices >= 0, feature_indices == 17, feature_indices != 17]
    ).tolist() == [0.5, 0.5, 0.25]


@both_engines
def test_score_masks_uses_midpoint_threshold(engine):
    values = np.array([0] * 30 + [7] * 30 + [1, 2, 3, 4, 5, 6], np.float32)
    problem = SearchProblem(
        values[:, None], (values > 3.5).astype(int), [Fold(np.arange(60), np.arange(60, 66))], 5, 0
    )
    assert score_masks(engine, problem, [[True]]).tolist() == [1]


@both_engines
def test_score_masks_handles_many_samples_and_classes(engine):
    labels = np.arange(200_000) % 100
    features = np.column_stack([labels // 10, labels % 10]).astype(np.float32)
    problem = SearchProblem(features, labels, [Fold(np.arange(150_000), np.arange(150_000, 200_000))], 2, 0)
    assert score_masks(engine, problem, [[True, True], [True, False]]).tolist() == [1, 0.1]


@both_engines
def test_score_masks_pools_samples_of_degenerate_folds(engine):
    indices = np.arange(10)
    folds = [Fold(indices[:1], indices[1:7]), Fold(indices[9:], indices[7:9]), Fold(indices[:0], indices[:2])]
    problem = SearchProblem(np.ones((10, 1), np.float32), (indices >= 4).astype(int), folds, 3, 0)
    assert score_masks(engine, problem, [[True]]).tolist() == [(3 + 2 + 0) / 10]
