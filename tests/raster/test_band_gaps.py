import numpy as np
import pytest
from support import create_layer, write_raster

from hyperveg.core.api import MapFiles, Run, classify
from hyperveg.core.raster.band_selection import select_usable_bands
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.samples.labeled_geometries import load_labeled_geometries
from hyperveg.core.workflows.apply_model import apply_model
from hyperveg.core.workflows.separability import measure_separability


def write_with_nodata(path, values, nodata_slices):
    values = values.copy()
    for nodata_slice in nodata_slices:
        values[nodata_slice] = -9999
    return write_raster(path, values, nodata=-9999)


@pytest.mark.parametrize(
    ("nodata_slices", "expected_dropped"),
    [
        ([np.s_[2, :14]], [3]),
        ([np.s_[2, :2]], [3]),
        ([np.s_[1, :8], np.s_[4, -8:]], [2, 5]),
        ([np.s_[1:3, :14]], [2, 3]),
        ([np.s_[:, :20], np.s_[2, -4:]], [3]),
        ([np.s_[2, :14], np.s_[4, 20, 20]], [3]),
        ([np.s_[2, 0, :3]], []),
        ([np.s_[3:, :, :2]], []),
        ([np.s_[:5, :14]], []),
        ([np.s_[:, :14]], []),
    ],
)
def test_select_usable_bands_drops_incomplete_bands(
    synthetic_scene, tmp_path, nodata_slices, expected_dropped
):
    run = Run()
    bands = select_usable_bands(
        RasterReader(write_with_nodata(tmp_path / "a.tif", synthetic_scene.cube_values, nodata_slices)),
        "",
        run,
    ).bands
    assert sorted({1, 2, 3, 4, 5, 6} - {band.number for band in bands}) == expected_dropped
    assert all(f"band {number}" in run.warnings[0] for number in expected_dropped)


def test_classify_maps_pixels_missing_in_one_band(synthetic_scene, tmp_path):
    image = write_with_nodata(tmp_path / "a.tif", synthetic_scene.cube_values, [np.s_[2, :14]])
    np.testing.assert_array_equal(
        synthetic_scene.classify(tmp_path, image=image)[1], synthetic_scene.class_indices + 1
    )


@pytest.mark.parametrize(("band_slice", "band_count"), [(2, 5), (slice(None), 6), (slice(5), 6)])
def test_select_usable_bands_drops_band_missing_in_one_class(
    synthetic_scene, tmp_path, band_slice, band_count
):
    raster = RasterReader(
        write_with_nodata(tmp_path / "a.tif", synthetic_scene.cube_values, [np.s_[band_slice, 1:5, 1:5]])
    )
    samples = load_labeled_geometries(create_layer(synthetic_scene.rows[:3]), Run())
    runs = samples.rasterize(raster.grid, raster.name)
    assert len(select_usable_bands(raster, "", Run()).bands) == 6
    assert len(select_usable_bands(raster, "", Run(), runs, samples.labels).bands) == band_count


def test_apply_model_warns_of_incomplete_required_band(synthetic_scene, tmp_path):
    classify(
        synthetic_scene.create_scene(), MapFiles(tmp_path / "map.tif", model=tmp_path / "a.hvmodel"), None
    )
    image, run = write_with_nodata(tmp_path / "a.tif", synthetic_scene.cube_values, [np.s_[2, :14]]), Run()
    apply_model(tmp_path / "a.hvmodel", image, MapFiles(tmp_path / "applied.tif"), run=run)
    assert any("Bands 3 of 'a.tif' are nodata" in warning for warning in run.warnings)


def test_workflows_keep_class_missing_in_one_band(synthetic_scene, tmp_path):
    image = write_with_nodata(tmp_path / "a.tif", synthetic_scene.cube_values, [np.s_[2, 1:5, 1:5]])
    samples = create_layer(
        [synthetic_scene.rows[0], *(row for row in synthetic_scene.rows if row[1] != "crop")]
    )
    classify_run, separability_run = Run(), Run()
    class_map = synthetic_scene.classify(tmp_path, classify_run, image=image, training=samples)[1]
    assert (class_map[1:5, 1:5] == 1).all()
    measure_separability(image, samples, run=separability_run)
    for run in (classify_run, separability_run):
        assert any("samples of a class): band 3" in warning for warning in run.warnings)


def test_workflows_drop_class_on_undeclared_fill(synthetic_scene, tmp_path):
    values = synthetic_scene.cube_values.copy()
    values[:, synthetic_scene.class_indices == 0] = 0
    image, run = write_raster(tmp_path / "a.tif", values), Run()
    np.testing.assert_array_equal(
        synthetic_scene.classify(tmp_path, image=image)[1] == 255, synthetic_scene.class_indices == 0
    )
    measure_separability(image, create_layer(synthetic_scene.rows), run=run)
    assert any("fill value 0" in warning for warning in run.warnings)
    assert any("'crop'" in warning for warning in run.warnings)
