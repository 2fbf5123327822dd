import csv
import math

import numpy as np
import pytest
from support import NAMES, create_layer, format_point, read_raster

from hyperveg.core.api import HyperVegError, MapFiles, SearchSettings, classify, compare_methods

SHORT_SEARCH = SearchSettings(population=4, iterations=2, engine="scikit-learn")


def test_compare_methods_matches_classify(noisy_scene, tmp_path):
    scene = noisy_scene.create_scene(texture_image=noisy_scene.pan)
    compare_methods(
        scene, table=tmp_path / "table.csv", folder=tmp_path, optimizers=["PSO"], search=SHORT_SEARCH
    )
    with open(tmp_path / "table.csv", encoding="utf-8-sig") as file:
        rows = {row["method"]: row for row in csv.DictReader(file)}
    assert [(name, row["compared_with"]) for name, row in rows.items()] == [
        ("RF-spectra", "n/a"),
        ("RF-spectra-texture", "RF-spectra"),
        ("PSO-RF", "RF-spectra-texture"),
    ]
    assert float(rows["RF-spectra"]["features"]) == 6
    for name, optimizer in (("RF-spectra-texture", None), ("PSO-RF", "PSO")):
        expected = classify(scene, MapFiles(tmp_path / "expected.tif"), optimizer, SHORT_SEARCH)
        np.testing.assert_array_equal(
            read_raster(tmp_path / f"{name}.tif"), read_raster(tmp_path / "expected.tif")
        )
        assert float(rows[name]["overall_accuracy"]) == expected.overall_accuracy


def test_compare_methods_reports_mean_and_std_of_repeats(noisy_scene):
    comparison = compare_methods(noisy_scene.create_scene(), optimizers=[], repeats=3)
    scores = [item.accuracy.metrics["overall_accuracy"] for item in comparison.methods[0].repeats]
    (record,) = comparison.records()
    assert len(set(scores)) > 1
    assert (record["overall_accuracy"], record["overall_accuracy_sd"]) == pytest.approx(
        (np.mean(scores), np.std(scores, ddof=1))
    )


def test_compare_methods_mcnemar_p_matches_exact_binomial(noisy_scene, tmp_path):
    origins = np.array(noisy_scene.polygon_origins[18:])
    rows, cols, labels = np.concatenate([origins + np.array([step, step, 0]) for step in range(3)]).T
    points = create_layer(
        [(format_point(row, col), NAMES[label]) for row, col, label in zip(rows, cols, labels)]
    )
    scene = noisy_scene.create_scene(training=create_layer(noisy_scene.rows[:18]), validation=points, trees=2)
    comparison = compare_methods(scene, folder=tmp_path, optimizers=["PSO"], search=SHORT_SEARCH)
    first_correct, second_correct = (
        read_raster(tmp_path / f"{method.name}.tif").squeeze()[rows, cols] == labels + 1
        for method in comparison.methods
    )
    counts = [int((first_correct & ~second_correct).sum()), int((second_correct & ~first_correct).sum())]
    expected = 2 * sum(math.comb(sum(counts), count) for count in range(min(counts) + 1)) / 2 ** sum(counts)
    assert 0 < expected < 1, counts
    assert comparison.differences[0].mcnemar_p == pytest.approx(expected)


def test_compare_methods_requires_validation_samples(synthetic_scene):
    with pytest.raises(HyperVegError, match="VALIDATION_SHARE = 0 "):
        compare_methods(synthetic_scene.create_scene(validation_share=0))
