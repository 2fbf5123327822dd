import numpy as np
import pytest
from support import FEW_TEXTURES, create_layer, format_box, write_raster

from hyperveg.core.api import HyperVegError, measure_separability, write_textures


def test_measure_separability_matches_worked_example(tmp_path):
    values = np.array([[[1, 2, 3, 4, 5], [4, 6, 6, 8, 11]], [[2, 1, 4, 3, 5], [1, 3, 0, 2, 4]]], "int16")
    samples = create_layer([(format_box(0, 0, 1, 5), "a"), (format_box(1, 0, 1, 5), "b")])
    (record,) = measure_separability(write_raster(tmp_path / "a.tif", values), samples).records()
    assert (record["group"], record["class_a"], record["class_b"]) == ("all bands", "a", "b")
    assert record["jm"] == pytest.approx(1.58172, abs=1e-5)


def test_measure_separability_rates_identical_classes_poor(synthetic_scene, tmp_path):
    rng = np.random.RandomState(0)
    # Each parcel differs from the rest, as real fields do.
    values = rng.normal(size=(120, 6, 6)).repeat(6, 1).repeat(6, 2) + rng.normal(size=(120, 36, 36))
    samples = create_layer(
        [(polygon, "ab"[index % 2]) for index, (polygon, _) in enumerate(synthetic_scene.rows)]
    )
    (record,) = measure_separability(write_raster(tmp_path / "a.tif", values), samples).records()
    assert record["jm"] > 1.99
    assert record["verdict"] == "poor"


def test_measure_separability_rates_distinct_classes_good(synthetic_scene):
    assert [
        record["verdict"]
        for record in measure_separability(synthetic_scene.cube, create_layer(synthetic_scene.rows)).records()
    ] == ["good"] * 3


@pytest.mark.parametrize(
    ("group_by", "first_groups", "band_count"),
    [
        (None, ["window 3", "window 5", "direction 0", "direction 90"], 16),
        ("measure", ["measure mean", "measure variance"], 4),
        ("single band", ["mean 3x3 0 deg"], 1),
    ],
)
def test_measure_separability_groups_textures(synthetic_scene, tmp_path, group_by, first_groups, band_count):
    write_textures(synthetic_scene.pan, tmp_path / "a.tif", settings=FEW_TEXTURES)
    result = measure_separability(
        tmp_path / "a.tif", create_layer(synthetic_scene.rows), tmp_path / "a.html", group_by=group_by
    )
    assert [item.group.name for item in result.groups][: len(first_groups)] == first_groups
    assert {record["bands"] for record in result.records()} == {band_count}


def test_measure_separability_rejects_window_grouping_without_textures(synthetic_scene):
    with pytest.raises(HyperVegError, match="GROUP_BY 'window'"):
        measure_separability(synthetic_scene.cube, create_layer(synthetic_scene.rows), group_by="window")
