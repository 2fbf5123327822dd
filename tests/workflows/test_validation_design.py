"""What `classify` scores and reports, by where the samples lie."""

import numpy as np
import pytest
from osgeo import ogr
from support import NAMES, create_layer, format_box

from hyperveg.core.api import MapFiles, Run, assess_map, classify, split_samples
from hyperveg.core.samples.holdout import create_fold_references
from hyperveg.core.samples.nested_folds import create_nested_folds
from hyperveg.core.workflows.training import prepare_training_data
from hyperveg.core.workflows.training_inputs import TrainingInputs


@pytest.fixture
def single_patch_layer(synthetic_scene):
    """Return the samples with only one polygon of the class "crop", as the last feature."""
    return create_layer(
        [row for row in synthetic_scene.rows if row[1] != "crop"] + [(format_box(1, 1, 4, 4), "crop")]
    )


def test_classify_labels_a_single_patch_class_as_within_field(synthetic_scene, single_patch_layer, tmp_path):
    files = MapFiles(tmp_path / "map.tif", html=tmp_path / "report.html")
    result = classify(synthetic_scene.create_scene(training=single_patch_layer), files, None)
    assert result.as_json()["within_field_classes"] == ["crop"]
    assert result.accuracy.matrix[:, 0].sum() == 8
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "crop (within-field)" in html
    assert '<img alt="Scored groups"' in html
    assert "overstates that on other fields: crop." in html

    accuracy = assess_map(tmp_path / "map.tif", create_layer([(format_box(1, 19, 4, 4), "crop")])).accuracy
    assert (accuracy.group_counts[0], list(accuracy.within_field_names)) == (1, [])


@pytest.mark.parametrize("seed", range(3))
def test_split_samples_holds_out_the_blocks_that_classify_scores(synthetic_scene, single_patch_layer, seed):
    inputs = TrainingInputs(synthetic_scene.create_scene(training=single_patch_layer, seed=seed), Run())
    reference = prepare_training_data(inputs, 50, Run()).split.validation
    features = [inputs.samples.geometries[index].feature for index in set(reference.mask.geometry_indices)]
    validation = split_samples(single_patch_layer, seed=seed)[1]
    assert set(validation) == {feature.id for feature in features}
    assert set(validation[25]) == {feature.wkb for feature in features if feature.id == 25}
    assert [ogr.CreateGeometryFromWkb(wkb).Area() for wkb in validation[25]] == [4 * 30**2] * 2


def test_design_measures_the_distances_of_scored_and_map_pixels(synthetic_scene, tmp_path):
    training, validation = (
        create_layer([(format_box(0, 6 * col + offset, 1, 1), NAMES[2 * col % 3]) for col in range(3)])
        for offset in (0, 2)
    )
    result, _ = synthetic_scene.classify(tmp_path, training=training, validation=validation)
    rows, cols = np.indices((36, 36))
    expected = np.median(np.min([np.hypot(rows, cols - col) for col in (0, 6, 12)], axis=0))
    assert result.as_json()["validation_design"] == {
        "grouping": "validation_layer",
        "median_validation_distance_pixels": 2,
        "median_map_distance_pixels": pytest.approx(expected, abs=0.5),
    }
    assert result.accuracy.design.is_map_extrapolated


def test_fold_references_cover_each_labeled_pixel_once(synthetic_scene):
    data = prepare_training_data(
        TrainingInputs(synthetic_scene.create_scene(validation_share=0), Run()), 5, Run()
    )
    samples = data.inputs.samples
    folds = create_nested_folds(data.table, samples.groups.max() + 1, 0)
    references, pooled = create_fold_references(
        data.stack, samples, [fold.test_groups for fold in folds], Run()
    )
    assert pooled.mask.pixel_count == len(set(zip(*pooled.mask.to_pixels()[0]))) == 36 * 16
    for fold, reference in zip(folds, references):
        assert not set(samples.groups[reference.mask.geometry_indices]) & set(data.table.groups[fold.train])


def test_a_validation_layer_is_not_split_into_blocks(synthetic_scene, single_patch_layer):
    validation = TrainingInputs(synthetic_scene.create_scene(validation=single_patch_layer), Run()).validation
    assert (len(validation.geometries), validation.within_field_keys) == (25, set())
