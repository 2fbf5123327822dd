import csv

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from support import NAMES, create_layer, format_box, format_point, write_raster

from hyperveg.core.api import HyperVegError, RasterSource, Run, assess_map

CODES = np.array([[1, 1, 2, 2], [1, 1, 2, 2], [1, 2, 2, 0], [3, 3, 3, 3]], "uint8")
ROWS = [
    (format_box(0, 0, 3, 2), 1),
    (format_box(0, 2, 3, 2), 2),
    (format_box(3, 0, 1, 4), 2),
    (format_box(50, 50, 1, 1), 1),
    (format_box(0, 0, 1, 1), None),
]


@pytest.fixture
def classified(tmp_path):
    return write_raster(tmp_path / "map.tif", CODES, nodata=0)


def test_assess_map_writes_matrix_and_counts_exclusions(classified, tmp_path):
    result = assess_map(classified, create_layer(ROWS), matrix=tmp_path / "matrix.csv")
    with open(tmp_path / "matrix.csv", encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [
            ["Map (rows) / reference (columns)", "1", "2", "3"],
            ["1", "5", "0", "0"],
            ["2", "1", "5", "0"],
            ["3", "0", "4", "0"],
        ]
    assert result.accuracy.excluded_counts == {
        "features_without_class_or_geometry": 1,
        "samples_off_the_map": 1,
        "pixels_with_conflicting_classes": 0,
        "pixels_shared_with_training": 0,
        "pixels_on_nodata": 1,
    }
    assert result.summary.hectares == pytest.approx({1: 0.45, 2: 0.54, 3: 0.36})


def test_assess_map_matches_text_labels_by_name(classified):
    named = RasterSource(classified, class_names={1: "Wheat", 2: "barley", 3: "oats"})
    accuracy = assess_map(named, create_layer([(ROWS[0][0], "wheat "), (ROWS[1][0], "barley")])).accuracy
    assert (accuracy.names, accuracy.matrix.tolist()) == (
        ["Wheat", "barley", "oats"],
        [[5, 0, 0], [1, 5, 0], [0, 0, 0]],
    )


@pytest.mark.parametrize("names", [{}, {1: "wheat", 2: "barley", 3: "oats"}])
def test_assess_map_warns_when_named_classes_match_by_code(classified, names):
    for reference in (create_layer(ROWS), classified):
        run = Run()
        assess_map(RasterSource(classified, class_names=names), reference, run=run)
        assert any("matched by code" in warning for warning in run.warnings) == bool(names)


def test_assess_map_rejects_text_labels_without_class_names(classified):
    with pytest.raises(HyperVegError, match=r"'samples'.*INPUT.*CLASS_FIELD"):
        assess_map(classified, create_layer([(ROWS[0][0], "wheat")]))


def test_assess_map_accepts_finer_reference_raster(classified, tmp_path):
    reference = np.where(CODES == 3, 2, CODES).repeat(2, 0).repeat(2, 1).astype("float32")
    result = assess_map(classified, write_raster(tmp_path / "reference.tif", reference, 15, nodata=0))
    assert result.accuracy.matrix.tolist() == [[20, 0, 0], [0, 24, 0], [0, 16, 0]]


@pytest.mark.parametrize("height", [150, 70], ids=["same_grid", "partial_overlap"])
def test_assess_map_counts_areas_beyond_reference_raster(tmp_path, height):
    mapped, reference = np.random.RandomState(0).randint(0, 4, (2, 150, 130), "uint8")
    result = assess_map(
        write_raster(tmp_path / "map.tif", mapped, nodata=0),
        write_raster(tmp_path / "reference.tif", reference[:height], nodata=0),
    )
    assert result.summary.pixels == {code: (mapped == code).sum() for code in (1, 2, 3)}
    expected = confusion_matrix(mapped[:height].ravel(), reference[:height].ravel(), labels=[1, 2, 3])
    assert result.accuracy.matrix.tolist() == expected.tolist()


def test_assess_map_matches_classify_metrics(noisy_scene, tmp_path):
    validation = create_layer(noisy_scene.rows[18:])
    expected = noisy_scene.classify(
        tmp_path, training=create_layer(noisy_scene.rows[:18]), validation=validation
    )[0].accuracy
    actual = assess_map(tmp_path / "map.tif", validation).accuracy
    assert actual.names == list(NAMES)
    np.testing.assert_array_equal(expected.matrix, actual.matrix)
    np.testing.assert_array_equal(expected.intervals["kappa"], actual.intervals["kappa"])


def test_assess_map_weights_probability_sample_by_area(tmp_path):
    path = write_raster(tmp_path / "map.tif", np.uint8(1 + (np.arange(100).reshape(10, 10) >= 90)))
    rows = [(format_point(0, col), 1) for col in range(4)] + [
        (format_point(9, col), 1 + col % 2) for col in range(4)
    ]
    result = assess_map(path, create_layer(rows), html=tmp_path / "report.html", probability_sample=True)
    content, page = result.as_json(), (tmp_path / "report.html").read_text(encoding="utf-8")
    # The weighted matrix is [[0.9, 0], [0.05, 0.05]], with a chance agreement of 0.86.
    assert (result.overall_accuracy, result.kappa) == pytest.approx((0.95, 0.09 / 0.14))
    for metrics in (content, content["area_adjusted"]):
        assert metrics["overall_accuracy"] == pytest.approx(0.95)
        assert metrics["producers_accuracy"] == pytest.approx([0.9 / 0.95, 1])
    assert content["area_adjusted"]["hectares"] == pytest.approx([8.55, 0.45])
    assert content["confusion_matrix"]["counts"] == [[4, 0], [2, 2]]
    assert "Overall accuracy is 95.0 %" in page
    assert ">94.7 %<" in page and ">75.0 %<" not in page


def test_assess_map_rejects_polygons_as_probability_sample(classified):
    with pytest.raises(HyperVegError, match=r"PROBABILITY_SAMPLE.*'samples'.* 6 "):
        assess_map(classified, create_layer(ROWS), probability_sample=True)


@pytest.mark.parametrize("values", [np.linspace(0, 1, 400), np.arange(400, dtype="int16")])
def test_assess_map_rejects_continuous_raster(tmp_path, values):
    with pytest.raises(HyperVegError, match=r"'a(\.tif)?'.*classified"):
        assess_map(write_raster(tmp_path / "a.tif", values.reshape(20, 20)), create_layer(ROWS))


def test_probability_sample_may_miss_rare_unclassified_pixels(tmp_path):
    codes = np.repeat(np.uint8([1, 2, 254]), [79, 20, 1]).reshape(10, 10)
    named = RasterSource(write_raster(tmp_path / "map.tif", codes), class_names={254: "Unclassified"})
    layer = create_layer([(format_point(row, 0), int(codes[row, 0])) for row in range(10)])
    content = assess_map(named, layer, probability_sample=True).as_json()
    assert content["area_adjusted"]["area"] == pytest.approx([0.8, 0.2, 0])
