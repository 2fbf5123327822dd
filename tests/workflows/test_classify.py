import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from osgeo import gdal
from sklearn.metrics import confusion_matrix
from support import (
    FEW_TEXTURES,
    NAMES,
    NORTH,
    WEST,
    create_layer,
    format_box,
    format_point,
    get_real_data_path,
    read_raster,
    write_raster,
)

from hyperveg.core.api import (
    Area,
    Extent,
    HyperVegError,
    MapFiles,
    Run,
    Scene,
    SearchSettings,
    classify,
    read_vector,
)

SHORT_SEARCH = SearchSettings(population=5, iterations=4, engine="scikit-learn")


def test_classify_writes_correct_map_with_legend(synthetic_scene, tmp_path):
    result, mapped = synthetic_scene.classify(tmp_path)
    np.testing.assert_array_equal(mapped, synthetic_scene.class_indices + 1)
    dataset = gdal.Open(str(tmp_path / "map.tif"))
    table = dataset.GetRasterBand(1).GetDefaultRAT()
    assert [(table.GetValueAsInt(row, 0), table.GetValueAsString(row, 1)) for row in range(3)] == list(
        enumerate(NAMES, 1)
    )
    assert dataset.GetGeoTransform() == (WEST, 30, 0, NORTH, 0, -30)
    assert (result.overall_accuracy, result.kappa) == (1, 1)


def test_classify_json_and_log_match_map(noisy_scene, tmp_path, listener):
    synthetic_scene, files = noisy_scene, MapFiles(tmp_path / "map.tif", json=tmp_path / "result.json")
    classify(
        synthetic_scene.create_scene(
            training=create_layer(synthetic_scene.rows[:18]),
            validation=create_layer(synthetic_scene.rows[18:]),
        ),
        files,
        "GA",
        SHORT_SEARCH,
        Run(listener),
    )
    validation_mask = np.zeros((36, 36), bool)
    for row, col, _ in synthetic_scene.polygon_origins[18:]:
        validation_mask[row : row + 4, col : col + 4] = True
    expected = confusion_matrix(
        synthetic_scene.class_indices[validation_mask] + 1, read_raster(files.map)[validation_mask]
    ).T
    content = json.loads(files.json.read_bytes())
    assert content["confusion_matrix"] == {"rows": "map", "columns": "reference", "counts": expected.tolist()}
    assert 0.6 < content["overall_accuracy"] == np.trace(expected) / expected.sum() < 1
    assert len(content["search"]["curve"]) == 4
    assert f"Selected features: {', '.join(content['selected_features'])}." in listener.lines
    assert listener.lines[-1].startswith(f"Overall accuracy is {100 * content['overall_accuracy']:.1f} %")
    assert listener.fractions == sorted(listener.fractions)


def test_classify_probabilities_sum_to_one_and_confidence_is_maximum(noisy_scene, tmp_path):
    files = MapFiles(*(tmp_path / f"{name}.tif" for name in ("a", "b", "c")))
    classify(noisy_scene.create_scene(), files, None)
    probabilities = read_raster(files.probability)
    np.testing.assert_allclose(probabilities.sum(axis=0), 1, atol=1e-6)
    np.testing.assert_array_equal(read_raster(files.confidence), probabilities.max(axis=0))
    np.testing.assert_array_equal(noisy_scene.classify(tmp_path)[1], probabilities.argmax(axis=0) + 1)
    assert [
        band["description"] for band in gdal.Info(str(files.probability), format="json")["bands"]
    ] == list(NAMES)


@pytest.mark.parametrize("codes", [(0, 1, 255), (-5, 0, 7), (1, 2, 70000)])
def test_classify_keeps_integer_labels_as_codes(synthetic_scene, tmp_path, codes):
    np.testing.assert_array_equal(
        synthetic_scene.classify(tmp_path, training=create_layer(synthetic_scene.create_labeled_rows(codes)))[
            1
        ],
        np.take(codes, synthetic_scene.class_indices),
    )
    assert gdal.Info(str(tmp_path / "map.tif"), format="json")["bands"][0]["noDataValue"] not in codes


@pytest.mark.parametrize("finest", [True, False])
def test_classify_separates_classes_by_texture_alone(synthetic_scene, tmp_path, finest):
    cube = write_raster(tmp_path / "noise.tif", np.random.RandomState(0).normal(size=(3, 36, 36)))
    result, mapped = synthetic_scene.classify(
        tmp_path, image=cube, texture_image=synthetic_scene.pan, finest=finest
    )
    assert mapped.shape == ((108, 108) if finest else (36, 36))
    assert result.overall_accuracy > 0.8


def test_classify_respects_extent_mask_and_excluded_bands(synthetic_scene, tmp_path):
    values = synthetic_scene.cube_values.copy()
    values[:, 18:, :6] = values[:, :6] = 9000
    area = Area(
        Extent(WEST, NORTH - 1080, WEST + 1080, NORTH - 180), create_layer([(format_box(18, 0, 18, 6),)])
    )
    result, mapped = synthetic_scene.classify(
        tmp_path, image=write_raster(tmp_path / "a.tif", values), area=area, exclude_bands="2"
    )
    np.testing.assert_array_equal(
        mapped, np.where(values[0] == 9000, 255, synthetic_scene.class_indices + 1)[6:]
    )
    assert [feature.number for feature in result.features] == [1, 3, 4, 5, 6]


def test_classify_ignores_validation_labels(noisy_scene, tmp_path):
    maps = []
    for names in (NAMES, NAMES[::-1]):
        scene = noisy_scene.create_scene(
            training=create_layer(noisy_scene.rows[:18]),
            validation=create_layer(noisy_scene.create_labeled_rows(names)[18:]),
        )
        classify(scene, MapFiles(tmp_path / "map.tif"), "MPA", SHORT_SEARCH)
        maps.append(read_raster(tmp_path / "map.tif"))
    np.testing.assert_array_equal(*maps)


def test_classify_labels_validation_fitness_as_search_score(noisy_scene, tmp_path, listener):
    search = SearchSettings(5, 4, fitness="validation set", engine="scikit-learn")
    result = classify(
        noisy_scene.create_scene(), MapFiles(tmp_path / "map.tif"), "PSO", search, Run(listener)
    )
    assert result.as_json()["accuracy_is_search_score"]
    assert listener.lines[-1].startswith("The search score is")


@pytest.mark.parametrize(
    ("side", "extent_size"), [(3, 96), (0.3, 10)], ids=["fields", "plots that share cube pixels"]
)
def test_classify_scores_random_labels_at_chance(tmp_path, side, extent_size):
    rng = np.random.RandomState(0)
    cube = write_raster(tmp_path / "cube.tif", rng.normal(size=(8, 33, 33)).repeat(3, 1).repeat(3, 2))
    pan = write_raster(tmp_path / "pan.tif", np.float32(rng.normal(size=(99 * 12, 99 * 12))), 2.5)
    corners = rng.uniform(0, extent_size, (150, 2))
    rows = [(format_box(row, col, side, side), int(rng.randint(4))) for row, col in corners]
    area = Area(Extent(WEST, NORTH - 30 * (extent_size + 3), WEST + 30 * (extent_size + 3), NORTH))
    result = classify(
        Scene(cube, create_layer(rows), pan, texture=FEW_TEXTURES, area=area, trees=15),
        MapFiles(tmp_path / "map.tif"),
        None,
    )
    assert result.overall_accuracy == pytest.approx(0.25, abs=0.13)


def test_classify_excludes_validation_pixels_shared_with_training(noisy_scene, tmp_path):
    rows = noisy_scene.rows
    disjoint, overlapping = (
        noisy_scene.classify(tmp_path, training=create_layer(rows[:18]), validation=create_layer(validation))[
            0
        ].accuracy
        for validation in (rows[18:], rows)
    )
    np.testing.assert_array_equal(disjoint.matrix, overlapping.matrix)
    assert overlapping.excluded_counts["pixels_shared_with_training"] == 18 * 16


def test_classify_maps_class_absent_from_validation(synthetic_scene, tmp_path):
    validation = create_layer([row for row in synthetic_scene.rows[18:] if row[1] != "crop"])
    result, mapped = synthetic_scene.classify(
        tmp_path, training=create_layer(synthetic_scene.rows[:18]), validation=validation
    )
    np.testing.assert_array_equal(mapped, synthetic_scene.class_indices + 1)
    assert result.accuracy.coverage == (2, 3)


def test_classify_reports_no_accuracy_with_one_group_value_per_class(synthetic_scene, tmp_path):
    run = Run()
    result = classify(
        synthetic_scene.create_scene(
            training=create_layer([(*row, row[1]) for row in synthetic_scene.rows[:3]])
        ),
        MapFiles(tmp_path / "map.tif"),
        "GA",
        SHORT_SEARCH,
        run,
    )
    assert np.isnan(result.overall_accuracy)
    assert any("spatial blocks" in warning for warning in run.warnings)


def test_classify_trains_on_points(synthetic_scene, tmp_path):
    rows = [
        (format_point(row + step, col + step), NAMES[label])
        for row, col, label in synthetic_scene.polygon_origins
        for step in range(3)
    ]
    np.testing.assert_array_equal(
        synthetic_scene.classify(tmp_path, training=create_layer(rows))[1], synthetic_scene.class_indices + 1
    )


@pytest.mark.parametrize("validation_percent", [0, 50])
def test_classify_lists_mislabeled_polygon_by_id(synthetic_scene, tmp_path, validation_percent):
    rows = [*synthetic_scene.rows[:9], (synthetic_scene.rows[9][0], "shrub"), *synthetic_scene.rows[10:]]
    result, _ = synthetic_scene.classify(
        tmp_path, training=create_layer(rows), validation_share=validation_percent
    )
    assert (10, "shrub", synthetic_scene.rows[9][1]) in [candidate[:3] for candidate in result.label_errors]
    assert len(result.label_errors) <= 3


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [(format_box(100, 100, 2, 2), "a"), (format_box(110, 110, 2, 2), "b")],
            "'samples' does not overlap 'cube.tif'",
        ),
        ([(format_box(1, 1, 2, 2), "a"), (format_box(9, 9, 2, 2), "a")], "only one class"),
        (
            [(format_box(1, 1, 2, 2), "a"), (format_box(99, 99, 2, 2), "b")],
            "Class 'b' of layer 'samples' has no usable pixel",
        ),
        ([(format_box(1, 1, 2, 2), None)], "no feature with a class"),
    ],
)
def test_classify_rejects_invalid_samples_before_search(synthetic_scene, tmp_path, listener, rows, message):
    with pytest.raises(HyperVegError, match=message):
        classify(
            synthetic_scene.create_scene(training=create_layer(rows)),
            MapFiles(tmp_path / "map.tif"),
            run=Run(listener),
        )
    assert not any("Searching" in stage for stage in listener.stages)
    assert not list(tmp_path.iterdir())


def test_classify_supports_concurrent_runs(noisy_scene, tmp_path):
    def create_map(name):
        files = MapFiles(tmp_path / f"{name}.tif", html=tmp_path / f"{name}.html")
        classify(noisy_scene.create_scene(), files, "GA", SearchSettings(5, 4))
        return read_raster(files.map)

    with ThreadPoolExecutor(2) as pool:
        concurrent_maps = list(pool.map(create_map, "ab"))
    np.testing.assert_array_equal(concurrent_maps, [create_map("c")] * 2)


@pytest.mark.parametrize(
    ("image", "training", "validation", "minimum", "maximum"),
    [
        ("indian_pines/cube.tif", "indian_pines/training.gpkg", "indian_pines/validation.gpkg", 0.62, 0.70),
        ("enmap_potsdam/cube.tif", "enmap_potsdam/landcover.gpkg", None, 0.55, 0.85),
        ("landsat_amazon/image.tif", "landsat_amazon/training.gpkg", None, 0.9, 1),
    ],
)
def test_classify_matches_known_forest_accuracy_on_real_scenes(
    tmp_path, image, training, validation, minimum, maximum
):
    training, validation = (
        name and read_vector(get_real_data_path(name), "class") for name in (training, validation)
    )
    result = classify(
        Scene(get_real_data_path(image), training, validation=validation),
        MapFiles(tmp_path / "map.tif"),
        None,
    )
    assert minimum <= result.overall_accuracy <= maximum
