from dataclasses import replace

import numpy as np
import pytest

from hyperveg.core.api import Run
from hyperveg.core.features.feature_groups import group_features
from hyperveg.core.model.diffusion_smoothing import DiffusionSmoothing
from hyperveg.core.model.neighborhoods import Neighborhoods
from hyperveg.core.model.predictor import Predictor
from hyperveg.core.model.training import train_model
from hyperveg.core.samples.nested_folds import create_nested_folds
from hyperveg.core.workflows.training import prepare_training_data
from hyperveg.core.workflows.training_inputs import TrainingInputs


@pytest.fixture(scope="module")
def data(noisy_scene):
    scene = noisy_scene.create_scene(validation_share=0)
    return prepare_training_data(TrainingInputs(scene, Run(), fuses_inputs=True), 100, Run())


def train_with_labels(data, labels):
    """Return the result for the first two folds of the true labels, and the first of those folds."""
    inputs, table = data.inputs, replace(data.table, labels=labels)
    folds = create_nested_folds(data.table, inputs.samples.groups.max() + 1, 0)[:2]
    groups, inner_folds = group_features(data.features, inputs.rasters), [fold.inner for fold in folds]
    classes = inputs.samples.classes
    return train_model(
        data.features, groups, data.stack, classes, table, folds, inner_folds, 0, Run()
    ), folds[0]


@pytest.fixture(scope="module")
def training(data):
    return train_with_labels(data, data.table.labels)


def test_fold_network_ignores_labels_of_its_test_rows(data, training):
    (original, fold), labels = training, data.table.labels.copy()
    labels[fold.test] = (labels[fold.test] + 1) % 3
    relabeled, _ = train_with_labels(data, labels)

    def get_weights(model):
        return model.pipelines[0].estimator.hidden_weights_

    np.testing.assert_array_equal(get_weights(relabeled.fold_models[0]), get_weights(original.fold_models[0]))
    assert not np.array_equal(get_weights(relabeled.model), get_weights(original.model))


@pytest.mark.parametrize("level", [1, 3])
def test_smoothing_in_cross_validation_matches_map(data, training, level):
    model, table, rows = training[0].model, data.table, np.arange(len(data.table.labels))
    neighborhoods = Neighborhoods(data.stack, table.pixels, model.feature_indices, 0, Run())
    smoothing = neighborhoods.fit_smoothing([[6, 7]])
    actual = neighborhoods.predict_levels(model.pipelines[0], smoothing, table.X, rows)[level]
    model = replace(model, diffusion=replace(smoothing, level=level), calibrator=None)
    np.testing.assert_allclose(
        actual, Predictor(model, data.stack, Run()).predict_proba(table.pixels), atol=1e-5
    )


@pytest.mark.parametrize(("cube_pixel_size", "expected"), [(1, [1, 2, 4]), (12, [1, 2, 3, 6, 12, 24])])
def test_list_strides_starts_at_one_pixel(cube_pixel_size, expected):
    assert DiffusionSmoothing(3, np.zeros(1, int), np.ones(1)).list_strides(cube_pixel_size) == expected
