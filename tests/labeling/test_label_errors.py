"""The ranking of doubtful labels, and the layer that shows it."""

from dataclasses import replace

import numpy as np
import pytest
from osgeo import ogr
from scipy.spatial.distance import cdist
from support import create_layer, format_box, format_point, get_real_data_path

from hyperveg.core.api import HyperVegError, MapFiles, Scene, map_vegetation, read_vector
from hyperveg.core.assessment import label_evidence


def read_features(path):
    dataset = ogr.Open(str(path))
    return [{**item.items(), "wkt": item.GetGeometryRef().ExportToWkt()} for item in dataset.GetLayer(0)]


def test_predict_from_peers_equals_refitting_without_each_sample():
    means, labels = np.random.RandomState(0).normal(size=(12, 4)), np.arange(12) % 3
    X, indices = np.vstack([means - 1, means + 1, means * np.nan]), np.tile(np.arange(12), 3)
    actual = label_evidence.predict_from_peers(X, indices, np.append(labels, 0), 3)
    distances = cdist(*[means / means.std(axis=0)] * 2, "cityblock")
    kernel, targets = np.exp(-0.5 * distances / distances.mean()), np.eye(3)[labels] - 1 / 3
    for index, mask in enumerate(~np.eye(12, dtype=bool)):
        coefficients = np.linalg.solve(kernel[mask][:, mask] + 0.4 * np.eye(11), targets[mask])
        np.testing.assert_allclose(actual[index], kernel[index, mask] @ coefficients + 1 / 3, atol=1e-9)
    assert np.isnan(actual[12]).all()


def test_predict_from_peers_batches_many_samples_and_skips_rare_class():
    labels = np.append(np.arange(1500) % 2, 2)
    X = np.random.RandomState(0).normal(8 * labels[:, None], size=(1501, 3))
    scores = label_evidence.predict_from_peers(X, np.arange(1501), labels, 3)
    np.testing.assert_array_equal(scores[:-1].argmax(axis=1), labels[:-1])
    assert np.isnan(scores[-1]).all()


def test_predict_from_votes_discounts_usual_confusion():
    labels, predictions = np.repeat([[0, 1, 1, 2, 1], [0, 0, 1, 2, 2]], [10, 5, 10, 10, 1], axis=1)
    probabilities = label_evidence.predict_from_votes(7 * np.eye(3)[predictions], labels)
    np.testing.assert_allclose(probabilities[10], np.array([10.1, 4.1, 0.1]) / 14.3)
    np.testing.assert_allclose(probabilities[-1], np.array([0.1, 0.1, 10.1]) / 10.3)
    assert np.flatnonzero(label_evidence.compute_error_scores(probabilities, labels) > 0.1).tolist() == [35]


@pytest.mark.parametrize(
    "options", [{}, {"validation_share": 50, "samples_per_class": 60}, {"samples_per_class": 8}], ids=str
)
def test_map_vegetation_ranks_mislabeled_polygon_first(synthetic_scene, tmp_path, options):
    rows = [
        *synthetic_scene.rows[:9],
        (synthetic_scene.rows[9][0], "shrub"),
        *synthetic_scene.rows[10:],
        (format_box(90, 90, 2, 2), "crop"),
    ]
    scene, path = (
        synthetic_scene.create_scene(training=create_layer(rows), **options),
        tmp_path / "samples.gpkg",
    )
    suspects = map_vegetation(scene, MapFiles(tmp_path / "map.tif"), samples=path).as_json()[
        "suspect_samples"
    ]
    first, *others, last = read_features(path)
    assert (first["feature_id"], first["class"], first["status"]) == (10, "shrub", "check label")
    assert (first["predicted"], first["next_class"], first["error_rate"]) == (
        *[synthetic_scene.rows[9][1]] * 2,
        1,
    )
    assert (
        ogr.CreateGeometryFromWkt(first["wkt"])
        .GetGeometryRef(0)
        .Equals(ogr.CreateGeometryFromWkt(rows[9][0]))
    )
    assert [item["rank"] for item in others] == list(range(2, 37))
    assert {item["status"] for item in others} == {"agrees"}
    assert (last["feature_id"], last["status"], last["rank"]) == (37, "not scored", None)
    assert [(item["feature_id"], round(item["score"], 4)) for item in suspects] == [(10, first["score"])]


def test_map_vegetation_writes_polygons_among_points_as_centroids(synthetic_scene, tmp_path):
    training = create_layer([*synthetic_scene.rows[1:], (format_point(2, 2), synthetic_scene.rows[0][1])])
    scene = synthetic_scene.create_scene(training=training, validation_share=0, samples_per_class=40)
    map_vegetation(scene, MapFiles(tmp_path / "map.tif"), samples=tmp_path / "samples.shp")
    wkts = {item["feature_id"]: item["wkt"] for item in read_features(tmp_path / "samples.shp")}
    assert (wkts[1], wkts[36]) == ("MULTIPOINT (500270 3999910)", "MULTIPOINT (500075 3999925)")


def test_map_vegetation_rejects_training_file_as_samples_output(synthetic_scene, tmp_path):
    scene = synthetic_scene.create_scene(training=read_vector(synthetic_scene.samples, "class"))
    with pytest.raises(HyperVegError, match="input"):
        map_vegetation(scene, MapFiles(tmp_path / "map.tif"), samples=synthetic_scene.samples)


def test_map_vegetation_finds_planted_errors_on_potsdam(tmp_path):
    layer = read_vector(get_real_data_path("enmap_potsdam/landcover.gpkg"), "class")
    features, rng = list(layer.features), np.random.default_rng(0)
    names, planted_ids = sorted({item.label for item in features}), set()
    for index in rng.choice(len(features), 10, replace=False):
        item = features[index]
        features[index] = item._replace(label=str(rng.choice([name for name in names if name != item.label])))
        planted_ids.add(item.id)
    scene = Scene(get_real_data_path("enmap_potsdam/cube.tif"), replace(layer, features=features))
    suspects = map_vegetation(scene, MapFiles(tmp_path / "map.tif")).as_json()["suspect_samples"]
    assert len(suspects) < 45
    assert len(planted_ids & {item["feature_id"] for item in suspects[:30]}) >= 7
