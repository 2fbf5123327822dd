"""A map's record of its training pixels, and `assess_map` leaving them out."""

import zipfile

import numpy as np
import pytest
from osgeo import gdal
from support import NORTH, WEST, create_layer, format_box, read_raster, write_raster

from hyperveg.core.api import (
    Area,
    Extent,
    HyperVegError,
    MapFiles,
    apply_model,
    assess_map,
    classify,
    compare_methods,
    map_vegetation,
    stack_rasters,
)
from hyperveg.core.raster.bands import TRAINING_RECORD_KEY
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.raster.training_record import copy_training_record, read_training_record

POLYGON_PIXELS = 16


@pytest.fixture(scope="module")
def scene(synthetic_scene):
    """Train on the upper 18 polygons, and validate on the lower 18."""
    return synthetic_scene.create_scene(
        training=create_layer(synthetic_scene.rows[:18]), validation=create_layer(synthetic_scene.rows[18:])
    )


@pytest.fixture(scope="module")
def files(scene, tmp_path_factory):
    directory = tmp_path_factory.mktemp("record")
    files = MapFiles(directory / "map.tif", model=directory / "model.hvmodel")
    classify(scene, files, None)
    return files


def count_pixels(path, synthetic_scene, **options):
    """Return the numbers of training pixels and of scored pixels among all polygons."""
    accuracy = assess_map(
        path, create_layer(synthetic_scene.create_labeled_rows((1, 2, 3))), **options
    ).accuracy
    return accuracy.excluded_counts["pixels_shared_with_training"], accuracy.matrix.sum()


def test_assess_map_scores_only_pixels_that_did_not_train(files, synthetic_scene):
    assert count_pixels(files.map, synthetic_scene) == (18 * POLYGON_PIXELS, 18 * POLYGON_PIXELS)
    # This polygon is the first parcel, which contains one training polygon.
    assert assess_map(files.map, create_layer([(format_box(0, 0, 6, 6), "crop")])).accuracy.matrix.sum() == 20


def test_assess_map_rejects_training_samples(files, scene):
    with pytest.raises(HyperVegError, match=r"All 288 pixels of the reference 'samples' trained INPUT"):
        assess_map(files.map, scene.training)


def test_assess_map_leaves_training_pixels_out_of_reference_raster(files, synthetic_scene, tmp_path):
    labels = np.uint8(synthetic_scene.class_indices + 1).repeat(2, 0).repeat(2, 1)
    result = assess_map(files.map, write_raster(tmp_path / "labels.tif", labels, 15))
    assert result.accuracy.excluded_counts["pixels_shared_with_training"] == 4 * 288
    assert (result.accuracy.matrix.sum(), sum(result.summary.pixels.values())) == (72**2 - 4 * 288, 36**2)


@pytest.mark.parametrize("extension", ["img", "bsq", "png", "nc", "gpkg", "sdat"])
def test_record_survives_output_format(scene, synthetic_scene, tmp_path, extension):
    if extension == "nc" and not gdal.GetDriverByName("netCDF"):
        pytest.skip("GDAL has no netCDF driver")
    classify(scene, MapFiles(tmp_path / f"map.{extension}"), None)
    assert count_pixels(tmp_path / f"map.{extension}", synthetic_scene) == (288, 288)


@pytest.mark.parametrize("name", ["stack.tif", "stack.vrt"])
def test_record_survives_cropped_stack(files, synthetic_scene, tmp_path, name):
    area = Area(Extent(WEST + 180, NORTH - 36 * 30, WEST + 36 * 30, NORTH - 180))
    stack_rasters([files.map], tmp_path / name, area=area)
    assert count_pixels(tmp_path / name, synthetic_scene) == (10 * POLYGON_PIXELS, 15 * POLYGON_PIXELS)


def test_record_survives_reprojection(files, synthetic_scene, tmp_path):
    gdal.Warp(str(tmp_path / "warped.tif"), str(files.map), dstSRS="EPSG:3857", xRes=10, yRes=10)
    trained_count, scored_count = count_pixels(tmp_path / "warped.tif", synthetic_scene)
    assert trained_count == pytest.approx(scored_count, rel=0.03)


def test_map_inherits_record_of_map_among_its_inputs(files, synthetic_scene, tmp_path):
    stack_rasters([synthetic_scene.cube, files.map], tmp_path / "stack.tif")
    synthetic_scene.classify(
        tmp_path,
        image=tmp_path / "stack.tif",
        training=create_layer(synthetic_scene.rows[18:24]),
        validation_share=0,
    )
    assert count_pixels(tmp_path / "map.tif", synthetic_scene) == (24 * POLYGON_PIXELS, 12 * POLYGON_PIXELS)


def test_record_covers_whole_cube_pixels_on_finer_grid(synthetic_scene, tmp_path):
    rows = [
        (format_box(3 * row, 3 * col, 2, 2, size=10), label)
        for row, col, label in synthetic_scene.polygon_origins
    ]
    synthetic_scene.classify(
        tmp_path, training=create_layer(rows), texture_image=synthetic_scene.pan, validation_share=0
    )
    assert count_pixels(tmp_path / "map.tif", synthetic_scene)[0] == 36 * 9


def test_compare_methods_records_training_pixels(scene, synthetic_scene, tmp_path):
    compare_methods(scene, folder=tmp_path, optimizers=[])
    assert [count_pixels(path, synthetic_scene) for path in tmp_path.glob("*.tif")] == [(288, 288)]


def test_map_vegetation_records_all_training_polygons(synthetic_scene, tmp_path):
    scene = synthetic_scene.create_scene(
        training=create_layer(synthetic_scene.rows[:18]), validation_share=50, samples_per_class=20
    )
    map_vegetation(scene, MapFiles(tmp_path / "map.tif"))
    assert count_pixels(tmp_path / "map.tif", synthetic_scene) == (288, 288)


def test_apply_model_restores_record_on_part_of_training_scene(files, synthetic_scene, tmp_path):
    gdal.Translate(str(tmp_path / "part.tif"), synthetic_scene.cube, srcWin=(6, 6, 30, 30))
    apply_model(files.model, tmp_path / "part.tif", MapFiles(tmp_path / "map.tif"))
    assert count_pixels(tmp_path / "map.tif", synthetic_scene) == (10 * POLYGON_PIXELS, 15 * POLYGON_PIXELS)


def test_apply_model_reveals_no_location_on_another_scene(files, synthetic_scene, tmp_path):
    other = write_raster(
        tmp_path / "other.tif", synthetic_scene.cube_values + 1, wavelengths=synthetic_scene.WAVELENGTHS
    )
    apply_model(files.model, other, MapFiles(tmp_path / "map.tif"))
    assert not read_training_record([RasterReader(tmp_path / "map.tif")])
    assert str(WEST).encode() not in zipfile.ZipFile(files.model).read("model.json")


def test_record_holds_positions_only_and_stays_out_of_reports(files, synthetic_scene, tmp_path):
    raster = RasterReader(files.map)
    expected = np.zeros((36, 36), bool)
    for row, col, _ in synthetic_scene.polygon_origins[:18]:
        expected[row : row + 4, col : col + 4] = True
    actual = read_training_record([raster]).contains(raster.grid, raster.grid.window.to_pixels())
    np.testing.assert_array_equal(actual, expected.ravel())
    text = copy_training_record(raster)[TRAINING_RECORD_KEY]
    assert text == gdal.Info(str(files.map), format="json")["bands"][0]["metadata"][""][TRAINING_RECORD_KEY]
    count_pixels(files.map, synthetic_scene, html=tmp_path / "report.html", json=tmp_path / "report.json")
    assert all(text[:40] not in path.read_text("utf-8") for path in tmp_path.iterdir())


def test_assess_map_rejects_damaged_record(files, synthetic_scene, tmp_path):
    path = write_raster(tmp_path / "map.tif", read_raster(files.map))
    dataset = gdal.Open(path, gdal.GA_Update)
    dataset.GetRasterBand(1).SetMetadataItem(TRAINING_RECORD_KEY, "eJyL")
    del dataset
    with pytest.raises(HyperVegError, match=rf"{TRAINING_RECORD_KEY} of 'map.tif' is damaged"):
        count_pixels(path, synthetic_scene)
