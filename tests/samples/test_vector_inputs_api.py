"""Vector layers that would lose or misread data, through the Python API."""

import pickle

import numpy as np
import pytest
from support import (
    NAMES,
    UTM,
    create_layer,
    format_box,
    format_point,
    read_raster,
    write_raster,
    write_vector,
)

from hyperveg.core.api import (
    HyperVegError,
    MapFiles,
    Run,
    assess_map,
    classify,
    map_vegetation,
    measure_separability,
    read_vector,
)
from hyperveg.core.raster.grid import Grid
from hyperveg.core.samples.fields import suggest_class_field
from hyperveg.core.samples.labeled_geometries import load_labeled_geometries
from hyperveg.core.settings.inputs import Area
from hyperveg.core.settings.transform_context import ContextCrs, CoordinateOperation


@pytest.mark.parametrize("cause", ["outside", "nodata", "fill", "mask", "overlap"])
def test_classify_drops_class_without_usable_pixel(synthetic_scene, tmp_path, cause):
    geometry = {"outside": format_box(99, 99, 2, 2), "overlap": format_box(1, 1, 1, 1)}.get(
        cause, format_box(0, 0, 1, 1)
    )
    changes = {"training": create_layer([*synthetic_scene.rows, (geometry, "dune")])}
    if cause in ("nodata", "fill"):
        values = synthetic_scene.cube_values.copy()
        values[:, 0, 0] = -9999
        changes["image"] = write_raster(
            tmp_path / "cube.tif", values, nodata=-9999 if cause == "nodata" else None
        )
    if cause == "mask":
        changes["area"] = Area(mask=create_layer([(geometry, None)]))
    run, files = Run(), MapFiles(tmp_path / "map.tif", probability=tmp_path / "probability.tif")
    result = classify(synthetic_scene.create_scene(**changes), files, None, run=run)
    assert [map_class[:2] for map_class in result.model.classes] == [(1, "crop"), (3, "grass"), (4, "shrub")]
    np.testing.assert_array_equal(
        read_raster(files.map)[1:], np.array([1, 3, 4])[synthetic_scene.class_indices[1:]]
    )
    assert len(read_raster(files.probability)) == 3
    assert any("'dune' (feature ids 37)" in warning for warning in run.warnings)


def test_map_vegetation_and_separability_drop_class(synthetic_scene, tmp_path):
    samples = create_layer([*synthetic_scene.rows, (format_box(99, 99, 2, 2), "dune")])
    map_vegetation(synthetic_scene.create_scene(training=samples), MapFiles(tmp_path / "map.tif"))
    np.testing.assert_array_equal(
        read_raster(tmp_path / "map.tif"), np.array([1, 3, 4])[synthetic_scene.class_indices]
    )
    assert [map_class.code for map_class in measure_separability(synthetic_scene.cube, samples).classes] == [
        1,
        3,
        4,
    ]


def test_rasterize_excludes_pixels_of_dropped_class():
    rows = [(format_box(0, 0, 1, 3), "a"), (format_box(2, 0, 1, 1), "b"), (format_box(0, 1, 1, 1), "c")]
    samples = load_labeled_geometries(create_layer(rows), Run(), split_patches=False)
    samples = samples.drop_unusable_classes([0, 1], Run())
    pixels, _ = samples.rasterize(Grid((500_000, 30, 0, 4_000_000, 0, -30), 4, 4, UTM), "cube").to_pixels()
    assert list(zip(*pixels)) == [(0, 0), (0, 2), (2, 0)]


def test_classify_reports_skipped_feature_ids(synthetic_scene, tmp_path):
    run, rows = (
        Run(),
        [*synthetic_scene.rows, ("", "crop"), (format_point(0, 0), None), (format_box(99, 99, 1, 1), "crop")],
    )
    synthetic_scene.classify(tmp_path, run, training=create_layer(rows))
    assert any("no geometry: 2 (feature ids 37, 38)" in warning for warning in run.warnings)
    assert any("mask: 1 (feature ids 39)" in warning for warning in run.warnings)


def test_read_vector_rejects_undecoded_labels(synthetic_scene, tmp_path):
    path = write_vector(tmp_path / "a.shp", synthetic_scene.rows, "ESRI Shapefile", options=["ENCODING="])
    dbf_path = tmp_path / "a.dbf"
    dbf_path.write_bytes(dbf_path.read_bytes().replace(b"crop", "柽柳".encode("gbk")))
    with pytest.raises(HyperVegError, match=r"CLASS_FIELD value of feature 0 .* did not decode.*\.cpg"):
        read_vector(path, "class")
    with pytest.raises(HyperVegError, match=r"GROUP_FIELD value of feature 0 .* did not decode"):
        read_vector(path, "note", "class")


def test_load_labeled_geometries_keeps_large_integers_distinct():
    rows = [(format_box(0, 2 * index, 1, 1), 2**53 + index, 2**60 + index) for index in range(2)]
    samples = load_labeled_geometries(create_layer(rows), Run())
    assert [map_class.name for map_class in samples.classes] == ["9007199254740992", "9007199254740993"]
    assert samples.groups.tolist() == [0, 1]
    with pytest.raises(HyperVegError, match=r"GROUP_FIELD .* too large"):
        load_labeled_geometries(create_layer([(format_point(0, 0), "a", 2.0**60)]), Run())


def test_read_vector_rejects_identifier_fields(tmp_path):
    def write_labels(name, labels):
        return write_vector(
            tmp_path / name, [(format_point(0, col), label) for col, label in enumerate(labels)]
        )

    with pytest.raises(HyperVegError, match="CLASS_FIELD 'fid'"):
        read_vector(write_labels("key.gpkg", NAMES), "fid")
    with pytest.raises(HyperVegError, match="CLASS_FIELD 'class'.* 11 .* 12 "):
        read_vector(write_labels("ids.gpkg", [0, *range(11)]), "class")
    for index, labels in enumerate([range(10), [*range(12)] * 2, "abcdefghijkl"]):
        assert len(read_vector(write_labels(f"{index}.gpkg", labels), "class").features) == len(labels)


def test_workflows_warn_about_layers_without_crs(synthetic_scene, tmp_path):
    samples, mask = (
        create_layer(synthetic_scene.rows, wkt=""),
        Area(mask=create_layer([(format_point(0, 0), None)], "clouds", "")),
    )
    runs = [Run(), Run(), Run()]
    synthetic_scene.classify(tmp_path, runs[0], training=samples, area=mask)
    assess_map(tmp_path / "map.tif", samples, area=mask, run=runs[1])
    measure_separability(synthetic_scene.cube, samples, area=mask, run=runs[2])
    for run in runs:
        assert [warning.split("'")[1] for warning in run.warnings if "has no CRS" in warning] == [
            "samples",
            "clouds",
        ]


@pytest.mark.parametrize(
    ("values_by_field", "expected"),
    [
        ({"id": [1, 2, 3], "observer": "aab", "Veg_Type": "xyy"}, "Veg_Type"),
        ({"class_id": [1, 2, 2], "class_name": "xyy"}, "class_name"),
        ({"Name": "abc", "地类": "xyy"}, "地类"),
        ({"area": [1.5, 1.5, 2.0], "plot": "abc", "gridvalue": [1, 1, 2]}, "gridvalue"),
        ({"id": [1, 2, 3], "note": [None] * 3}, ""),
    ],
)
def test_suggest_class_field_ranks_by_name_and_values(values_by_field, expected):
    assert suggest_class_field(values_by_field) == expected


def test_context_crs_pickles_with_its_operations():
    restored = pickle.loads(pickle.dumps(ContextCrs("wkt", [CoordinateOperation("source", "+proj=noop")])))
    assert (restored, restored.operations) == ("wkt", (("source", "+proj=noop"),))
