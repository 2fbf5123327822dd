from collections import Counter

import numpy as np
import pytest
from support import NAMES, create_layer, format_box, format_point, format_ring

from hyperveg.core.api import Run, split_samples
from hyperveg.core.samples.labeled_geometries import load_labeled_geometries
from hyperveg.core.samples.pixel_sampling import draw_pixels
from hyperveg.core.workflows.training import prepare_training_data
from hyperveg.core.workflows.training_inputs import TrainingInputs


@pytest.mark.parametrize(("percent", "expected_count"), [(0, 0), (25, 3), (50, 6), (99, 11)])
def test_split_samples_holds_out_percent_of_each_class(synthetic_scene, percent, expected_count):
    training, validation = split_samples(create_layer(synthetic_scene.rows), percent)
    assert sorted([*training, *validation]) == list(range(1, 37))
    assert Counter(synthetic_scene.rows[feature_id - 1][1] for feature_id in validation) == +Counter(
        dict.fromkeys(NAMES, expected_count)
    )


def test_split_samples_depends_on_seed(synthetic_scene):
    assert split_samples(create_layer(synthetic_scene.rows), seed=1) != split_samples(
        create_layer(synthetic_scene.rows), seed=2
    )


def test_split_samples_splits_multipart_features_by_part():
    rows = [
        ("MULTIPOLYGON (" + ", ".join(f"({format_ring(row, 5 * col, 2, 2)})" for col in range(4)) + ")", row)
        for row in (0, 9)
    ]
    training, validation = split_samples(create_layer(rows))
    for feature_id in (1, 2):
        assert len(validation[feature_id]) == 2
        assert sorted(training[feature_id] + validation[feature_id]) == [0, 1, 2, 3]


def test_split_samples_keeps_groups_together(synthetic_scene):
    rows = [(*row, f"farm {index // 6}") for index, row in enumerate(synthetic_scene.rows)]
    training, validation = (
        {rows[feature_id - 1][2] for feature_id in subset} for subset in split_samples(create_layer(rows))
    )
    assert len(training) == len(validation) == 3
    assert not training & validation


def test_load_labeled_geometries_clusters_nearby_points(synthetic_scene):
    rows = [
        (format_point(row + row_offset, col + col_offset), label)
        for row, col, label in synthetic_scene.polygon_origins
        for row_offset in (0, 1, 2)
        for col_offset in (0, 1)
    ]
    samples = load_labeled_geometries(create_layer(rows), Run())
    field_indices = [(part.feature.id - 1) // 6 for part in samples.geometries]
    assert len(set(zip(field_indices, samples.groups))) == len(set(samples.groups)) == 36


def test_draw_pixels_balances_groups_of_unequal_size(synthetic_scene):
    samples = load_labeled_geometries(
        create_layer(
            [
                (format_box(0, 0, 18, 36), "a", 1),
                (format_box(20, 0, 8, 8), "a", 2),
                (format_box(30, 0, 2, 2), "a", 3),
            ]
        ),
        Run(),
    )
    pixels, geometry_indices, weights = draw_pixels(
        samples, samples.rasterize(TrainingInputs(synthetic_scene.create_scene(), Run()).grid, ""), 100, 0
    )
    assert Counter(samples.geometries[index].feature.id for index in geometry_indices) == {1: 48, 2: 48, 3: 4}
    assert len(set(zip(*pixels))) == 100
    assert weights.sum() == pytest.approx(18 * 36 + 64 + 4)


@pytest.mark.parametrize("seed", range(4))
def test_holdout_split_shares_no_cube_pixel_between_subsets(synthetic_scene, seed):
    origins = np.random.RandomState(seed).uniform(0, 32, (60, 2))
    rows = [(format_box(row, col, 3.3, 3.3), "ab"[index % 2]) for index, (row, col) in enumerate(origins)]
    scene = synthetic_scene.create_scene(
        training=create_layer(rows), texture_image=synthetic_scene.pan, seed=seed
    )
    split = prepare_training_data(TrainingInputs(scene, Run()), 200, Run()).split
    training, validation = (
        {(row // 3, col // 3) for row, col in zip(*runs.to_pixels()[0])}
        for runs in (split.training, split.validation.mask)
    )
    assert validation
    assert not training & validation
    assert split.validation.excluded_counts["pixels_shared_with_training"] > 0
