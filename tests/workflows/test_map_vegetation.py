import os
import pickle
import subprocess
import sys

import numpy as np
from support import NAMES, create_layer, get_real_data_path, read_raster

from hyperveg.core.api import MapFiles, Run, Scene, map_vegetation, read_vector, split_samples


def test_map_vegetation_beats_forest_where_context_helps(noisy_scene, tmp_path):
    baseline, _ = noisy_scene.classify(tmp_path)
    result = map_vegetation(noisy_scene.create_scene(), MapFiles(tmp_path / "best.tif"))
    assert 1 - result.overall_accuracy < (1 - baseline.overall_accuracy) / 2


def test_map_vegetation_reports_accuracy_before_refit(noisy_scene, tmp_path):
    synthetic_scene = noisy_scene
    training, validation = (
        create_layer([synthetic_scene.rows[number - 1] for number in side])
        for side in split_samples(create_layer(synthetic_scene.rows))
    )
    inside, outside = (MapFiles(tmp_path / f"{name}.tif", tmp_path / f"{name}p.tif") for name in "ab")
    refitted = map_vegetation(synthetic_scene.create_scene(validation_share=50), inside)
    separate = map_vegetation(synthetic_scene.create_scene(training=training, validation=validation), outside)
    assert (refitted.refitted, separate.refitted) == (True, False)
    np.testing.assert_array_equal(refitted.accuracy.matrix, separate.accuracy.matrix)
    assert not np.array_equal(read_raster(inside.probability), read_raster(outside.probability))


def test_map_vegetation_ignores_validation_labels(noisy_scene, tmp_path):
    files, probabilities = MapFiles(tmp_path / "map.tif", tmp_path / "shares.tif"), []
    for names in (NAMES, NAMES[::-1]):
        validation = create_layer(noisy_scene.create_labeled_rows(names)[18:])
        map_vegetation(
            noisy_scene.create_scene(training=create_layer(noisy_scene.rows[:18]), validation=validation),
            files,
        )
        probabilities.append(read_raster(files.probability))
    np.testing.assert_array_equal(*probabilities)


def test_map_vegetation_scores_random_labels_at_chance(noisy_scene, tmp_path):
    labels = np.random.RandomState(0).permutation(36) % 3
    samples = create_layer([(polygon, NAMES[label]) for (polygon, _), label in zip(noisy_scene.rows, labels)])
    result = map_vegetation(noisy_scene.create_scene(training=samples), MapFiles(tmp_path / "map.tif"))
    assert result.overall_accuracy < 0.55


def test_map_vegetation_halves_forest_error_within_indian_pines_fields(tmp_path):
    training, validation = (
        read_vector(get_real_data_path(f"indian_pines/{name}.gpkg"), "class")
        for name in ("training", "validation")
    )
    scene = Scene(get_real_data_path("indian_pines/cube.tif"), training, validation=validation)
    assert map_vegetation(scene, MapFiles(tmp_path / "map.tif")).overall_accuracy > 0.83


def test_map_vegetation_scores_every_labeled_pixel_once_by_default(noisy_scene, tmp_path):
    files = MapFiles(tmp_path / "map.tif")
    result = map_vegetation(noisy_scene.create_scene(), files)
    assert (result.accuracy.matrix.sum(), result.fold_count, result.refitted) == (36 * 16, 5, True)
    assert "validation_share" not in result.settings


def test_map_vegetation_is_identical_without_optional_packages(noisy_scene, tmp_path):
    """The child process starts with two BLAS threads, and maps with other tiles and threads."""
    scene = noisy_scene.create_scene(texture_image=noisy_scene.pan, samples_per_class=300, validation_share=0)
    expected, actual = (MapFiles(tmp_path / f"{name}.tif", tmp_path / f"{name}p.tif") for name in "ab")
    script = (
        "import pickle, sys; sys.modules.update(sklearn=None, threadpoolctl=None, numba=None);"
        "from hyperveg.core.workflows.map_vegetation import Run, map_vegetation;"
        "map_vegetation(*pickle.load(sys.stdin.buffer), Run(threads=3, tile_size=50))"
    )
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "2"}
    subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps((scene, actual)), env=environment, check=True
    )
    map_vegetation(scene, expected, Run(threads=1))
    np.testing.assert_array_equal(read_raster(actual.probability), read_raster(expected.probability))
