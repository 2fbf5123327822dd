"""`design_sample`, and `assess_map` on its points."""

from collections import Counter

import numpy as np
import pytest
from osgeo import ogr
from support import NAMES, NORTH, WEST, create_layer, write_raster

from hyperveg.core.api import (
    Area,
    Extent,
    HyperVegError,
    MapFiles,
    RasterSource,
    Run,
    Scene,
    assess_map,
    classify,
    design_sample,
    read_vector,
)
from hyperveg.core.samples.sampling_design import allocate_points, compute_sample_size

OLOFSSON_PIXELS = np.array([200_000, 150_000, 3_200_000, 6_450_000])
# 50 rows: 2 of crop, 8 of grass, 30 of shrub and 10 of nodata. A quarter of the mapped crop is shrub.
CODES = np.repeat(np.uint8([1, 2, 3, 0]), [2, 8, 30, 10])[:, None].repeat(40, 1)
REFERENCE = np.where((CODES == 1) & (np.arange(40) < 10), 3, CODES)
PIXEL_HECTARES = 0.09


def write_map(path, codes):
    return RasterSource(write_raster(path, codes, nodata=0), class_names=dict(enumerate(NAMES, 1)))


def read_points(path):
    """Return the row, column and fields of each point."""
    dataset = ogr.Open(str(path))
    points = [(feature.GetGeometryRef().GetPoint_2D(), feature.items()) for feature in dataset.GetLayer(0)]
    return [((NORTH - y) / 30 - 0.5, (x - WEST) / 30 - 0.5, fields) for (x, y), fields in points]


def label_points(path, codes=REFERENCE, count=None, is_deleted=lambda feature: False):
    """Label the first `count` points, as an analyst would, and return the layer."""
    dataset = ogr.Open(str(path), 1)
    layer = dataset.GetLayer(0)
    layer.StartTransaction()
    for feature, (row, col, _) in zip(list(layer)[:count], read_points(path)):
        feature["class"] = NAMES[codes[int(row), int(col)] - 1]
        layer.DeleteFeature(feature.GetFID()) if is_deleted(feature) else layer.SetFeature(feature)
    layer.CommitTransaction()
    del layer, dataset
    return read_vector(path, "class")


@pytest.fixture
def classified(tmp_path):
    return write_map(tmp_path / "map.tif", CODES)


@pytest.fixture
def points(classified, tmp_path):
    """Draw all 80 pixels of crop, 80 of grass and 140 of shrub."""
    design_sample(classified, tmp_path / "points.gpkg", 300, min_per_class=80)
    return tmp_path / "points.gpkg"


@pytest.mark.parametrize(("min_count", "expected"), [(2, [13, 10, 205, 413]), (75, [75, 75, 163, 328])])
def test_allocate_points_matches_worked_example(min_count, expected):
    assert allocate_points(OLOFSSON_PIXELS, 641, min_count).tolist() == expected


def test_compute_sample_size_matches_binomial_formula_and_grows_with_minimum():
    # 1.96² · 0.75 · 0.25 / 0.05² = 288.1
    assert compute_sample_size(OLOFSSON_PIXELS, 0.05, 0.75, 2) == 289
    # With 50 points in each rare class, the others need 0.965² / (1 / 288.1 - 0.000625 / 50) = 269.3.
    assert compute_sample_size(OLOFSSON_PIXELS, 0.05, 0.75, 50) == 370


def test_design_sample_draws_distinct_shuffled_pixel_centers(points):
    rows, cols, fields = zip(*read_points(points))
    assert len(set(zip(rows, cols))) == 300
    assert all(value.is_integer() for value in rows + cols)
    codes = CODES[np.int64(rows), np.int64(cols)].tolist()
    assert Counter(zip(codes, (item["weight"] for item in fields))) == {
        (1, 1): 80,
        (2, 4): 80,
        (3, 1200 / 140): 140,
    }
    assert set(codes[:20]) == {1, 2, 3}
    assert {item["class"] for item in fields} == {None}


def test_design_sample_depends_on_seed_not_tiles(classified, tmp_path):
    for name, seed, tile_size in (("a", 0, 0), ("b", 0, 7), ("c", 1, 0)):
        design_sample(classified, tmp_path / f"{name}.fgb", seed=seed, run=Run(tile_size=tile_size))
    assert (
        read_points(tmp_path / "a.fgb") == read_points(tmp_path / "b.fgb") != read_points(tmp_path / "c.fgb")
    )


def test_design_sample_lowers_minimum_to_keep_sample_size(classified, tmp_path):
    run = Run()
    assert design_sample(classified, tmp_path / "a.fgb", 60, run=run).point_counts == {1: 20, 2: 20, 3: 20}
    assert "MIN_PER_CLASS = 50" in run.warnings[0]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"sample_size": 100, "target_margin": 5}, "SAMPLE_SIZE or TARGET_MARGIN"),
        ({"sample_size": 5}, "SAMPLE_SIZE.* 6 .*5"),
        ({"sample_size": 1601}, "SAMPLE_SIZE.*1600.*1601"),
        ({"target_margin": 0.05}, "TARGET_MARGIN.*0.05"),
    ],
)
def test_design_sample_rejects_invalid_size(classified, tmp_path, options, expected):
    with pytest.raises(HyperVegError, match=expected):
        design_sample(classified, tmp_path / "a.gpkg", **options)
    assert not (tmp_path / "a.gpkg").exists()


@pytest.mark.parametrize("extension", ["gpkg", "shp"])
def test_assess_map_recognizes_design(classified, tmp_path, extension):
    design_sample(classified, path := tmp_path / f"a.{extension}", 300, min_per_class=80)
    result = assess_map(classified, label_points(path))
    assert result.overall_accuracy == pytest.approx(1 - 20 / 1600)
    assert result.as_json()["area_adjusted"]["hectares"] == pytest.approx(
        np.array([60, 320, 1220]) * PIXEL_HECTARES
    )


def test_assess_map_keeps_design_weights_for_revised_map(points, tmp_path):
    revised = write_map(tmp_path / "revised.tif", np.where(CODES == 1, np.uint8(3), CODES))
    content = assess_map(revised, label_points(points)).as_json()
    # Strata taken from the revised map would give 1 - 0.8 * 60 / 220.
    assert content["overall_accuracy"] == pytest.approx(1 - 60 / 1600)
    assert content["area_adjusted"]["area"] == pytest.approx(np.array([320, 1220, 60]) / 1600)


def test_assess_map_counts_unlabeled_and_deleted_points(classified, points):
    run, layer = Run(), label_points(points, CODES, 200, lambda feature: feature["point"] <= 30)
    content = assess_map(classified, layer, run=run).as_json()
    assert (content["left_out"]["unlabeled_points"], content["validation_pixels"]) == (130, 170)
    assert content["area_adjusted"]["area"] == pytest.approx([0.05, 0.2, 0.75])
    assert ["130 of 300" in text for text in run.warnings] == [True]


def test_assess_map_rejects_unlabeled_stratum(classified, points):
    with pytest.raises(HyperVegError, match="at least 2 labeled points"):
        assess_map(classified, label_points(points, count=4))


def test_assess_map_rejects_deleted_stratum(classified, points):
    with pytest.raises(HyperVegError, match="a stratum is missing"):
        assess_map(classified, label_points(points, is_deleted=lambda feature: feature["stratum"] == 1))


def test_assess_map_estimates_only_the_sampled_area(points, tmp_path):
    run, larger = Run(), write_map(tmp_path / "larger.tif", np.maximum(CODES, 1))
    content = assess_map(larger, label_points(points), run=run).as_json()
    assert sum(content["area_adjusted"]["hectares"]) == pytest.approx(1600 * PIXEL_HECTARES)
    assert "only 144.0 of this map's 180.0 hectares" in run.warnings[0]


def test_assess_map_estimates_part_of_the_design(classified, points):
    area = Area(Extent(WEST, NORTH - 300, WEST + 1200, NORTH))
    result = assess_map(classified, label_points(points), area=area)
    assert result.overall_accuracy == pytest.approx(1 - 20 / 400)
    assert result.as_json()["area_adjusted"]["hectares"] == pytest.approx(
        np.array([60, 320, 20]) * PIXEL_HECTARES
    )


def test_perfect_probabilities_give_exact_areas(classified, points, tmp_path):
    reference = np.where(np.random.RandomState(0).rand(*CODES.shape) < 0.3, 2, CODES) * (CODES > 0)
    planes = np.float32(reference == np.array([3, 1, 2])[:, None, None])
    probability = write_raster(tmp_path / "p.tif", planes, names=("Shrub", "crop", "grass"))
    layer = label_points(points, reference)
    content = assess_map(classified, layer, html=tmp_path / "a.html", probability=probability).as_json()
    assisted, adjusted = content["model_assisted"], content["area_adjusted"]
    assert assisted["hectares"] == pytest.approx(np.bincount(reference.ravel())[1:] * PIXEL_HECTARES)
    assert np.ptp(assisted["intervals_95"]["area"][1]) < np.ptp(adjusted["intervals_95"]["area"][1]) / 2
    assert "Model-assisted areas" in (tmp_path / "a.html").read_text("utf-8")
    with pytest.raises(HyperVegError, match=r"PROBABILITY 'map.tif'.*crop, grass, shrub"):
        assess_map(classified, layer, probability=classified)


def test_probability_requires_probability_sample(classified, synthetic_scene):
    with pytest.raises(HyperVegError, match="PROBABILITY requires"):
        assess_map(classified, create_layer(synthetic_scene.rows), probability=classified)


def test_assess_map_drops_design_points_that_trained_the_revised_map(synthetic_scene, tmp_path):
    codes = np.uint8(synthetic_scene.class_indices + 1)
    design_sample(write_map(tmp_path / "first.tif", codes), tmp_path / "points.gpkg", 90)
    training = label_points(tmp_path / "points.gpkg", codes, 40)
    classify(
        Scene(synthetic_scene.cube, training, trees=5, validation_share=0),
        MapFiles(tmp_path / "map.tif"),
        None,
    )
    run = Run()
    content = assess_map(
        tmp_path / "map.tif", label_points(tmp_path / "points.gpkg", codes), run=run
    ).as_json()
    assert (content["left_out"]["pixels_shared_with_training"], content["validation_pixels"]) == (40, 50)
    assert any("Part of this sample trained the map" in text for text in run.warnings)


def test_target_margin_allows_for_training_pixels(synthetic_scene, tmp_path):
    synthetic_scene.classify(tmp_path, validation_share=0)
    sample = design_sample(tmp_path / "map.tif", tmp_path / "a.fgb", target_margin=10, min_per_class=2)
    # 72.03 scored points are needed, and 20 of each parcel's 36 pixels did not train the map.
    assert sum(sample.point_counts.values()) == 130
    assert 9.9 < sample.expected_margin <= 10


def test_unclassified_pixels_are_a_stratum_but_no_choice(tmp_path):
    codes = np.where(CODES == 2, np.uint8(254), CODES)
    path = write_raster(tmp_path / "map.tif", codes, nodata=0)
    classified = RasterSource(path, class_names={1: "crop", 3: "shrub", 254: "Unclassified"})
    assert design_sample(classified, tmp_path / "a.gpkg", 90).point_counts[254] == 30
    dataset = ogr.Open(str(tmp_path / "a.gpkg"))
    assert "Unclassified" not in dataset.GetLayerByName("layer_styles").GetNextFeature()["styleQML"]
    del dataset
    content = assess_map(classified, label_points(tmp_path / "a.gpkg", CODES)).as_json()
    assert content["overall_accuracy"] == pytest.approx(0.8)
    assert content["area_adjusted"]["area"] == pytest.approx([0.05, 0.75, 0, 0.2])
