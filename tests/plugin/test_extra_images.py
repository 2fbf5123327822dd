"""EXTRA_IMAGES, on a scene whose shrub and tree differ only in height."""

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException
from support import NORTH, WEST, format_box, read_raster, write_raster, write_vector

CLASS_NAMES = ("grass", "shrub", "tree", "water")
PARCELS = (np.arange(6)[:, None] + 2 * np.arange(6) + np.arange(6) // 2) % 4
CLASS_INDICES = PARCELS.repeat(6, 0).repeat(6, 1)
FINE_INDICES = CLASS_INDICES.repeat(3, 0).repeat(3, 1)
HEIGHTS = np.random.RandomState(0).normal(np.array([1.0, 3, 20, 0])[FINE_INDICES], 0.5)
NOISE = np.random.RandomState(1).normal(100, 10, (3, *FINE_INDICES.shape))


@pytest.fixture
def map_scene(run_algorithm, tmp_path):
    """Return a function that runs `mapvegetation` and returns its results."""
    rng = np.random.RandomState(2)
    spectra = rng.uniform(1000, 3000, (6, 4))[:, [0, 1, 1, 3]]
    cube = write_raster(tmp_path / "cube.tif", rng.normal(spectra[:, CLASS_INDICES], 60))
    rows = [
        (format_box(6 * row + 1, 6 * col + 1, 4, 4), CLASS_NAMES[label])
        for (row, col), label in np.ndenumerate(PARCELS)
    ]
    parameters = {
        "INPUT": cube,
        "TRAINING": write_vector(tmp_path / "samples.gpkg", rows),
        "CLASS_FIELD": "class",
        "OUTPUT": tmp_path / "map.tif",
    }
    return lambda **changes: run_algorithm("mapvegetation", **{**parameters, **changes})


def get_geometry(path):
    dataset = gdal.Open(path)
    return dataset.GetGeoTransform(), dataset.RasterYSize, dataset.RasterXSize


@pytest.mark.smoke
def test_height_in_other_crs_separates_classes_and_keeps_water(map_scene, tmp_path):
    heights = np.where(FINE_INDICES == 3, -9999, HEIGHTS)
    source_path, path = write_raster(tmp_path / "utm.tif", heights, 10, -9999), str(tmp_path / "height.tif")
    gdal.Warp(path, source_path, dstSRS="EPSG:4326")
    output = map_scene(EXTRA_IMAGES=[path])["OUTPUT"]
    assert get_geometry(output) == ((WEST, 30, 0, NORTH, 0, -30), 36, 36)
    codes = read_raster(output)
    assert (codes == CLASS_INDICES + 1).mean() > 0.95
    assert (codes[CLASS_INDICES == 3] == 4).mean() > 0.99


def test_partial_cover_sets_neither_grid_nor_extent(map_scene, tmp_path):
    pan = write_raster(tmp_path / "pan.tif", NOISE[0, :72, :72], 15)
    height = write_raster(tmp_path / "height.tif", HEIGHTS[:, :72], 10)
    climate = write_raster(tmp_path / "climate.tif", NOISE[1, :3, :3], 1000)
    output = map_scene(TEXTURE_SOURCE=pan, EXTRA_IMAGES=[height, climate], SAMPLES_PER_CLASS=150)["OUTPUT"]
    assert get_geometry(output) == get_geometry(pan)
    codes, expected = read_raster(output)[::2, ::2], CLASS_INDICES + 1
    assert (codes == expected)[:, :24].mean() > 0.93
    # Without height, only shrub and tree may be confused.
    assert (np.where(codes == 3, 2, codes) == np.where(expected == 3, 2, expected))[:, 24:].mean() > 0.97


def test_extent_outside_extra_image_is_mapped(map_scene, tmp_path):
    height = write_raster(tmp_path / "height.tif", HEIGHTS[:, :20], 10)
    extent = f"{WEST + 360},{WEST + 1080},{NORTH - 1080},{NORTH} [EPSG:32633]"
    codes = read_raster(map_scene(EXTRA_IMAGES=[height], EXTENT=extent)["OUTPUT"])
    assert ((codes == 4) == (CLASS_INDICES[:, 12:] == 3)).mean() > 0.97


def test_extra_image_off_the_scene_is_named_in_error(map_scene, tmp_path):
    path = write_raster(tmp_path / "elsewhere.tif", HEIGHTS, transform=(WEST + 1e5, 10, 0, NORTH, 0, -10))
    with pytest.raises(QgsProcessingException, match="EXTRA_IMAGES.*elsewhere"):
        map_scene(EXTRA_IMAGES=[path])


def test_applymodel_names_missing_inputs_and_matches_them_by_name(map_scene, run_algorithm, tmp_path):
    paths = [
        write_raster(tmp_path / "height.tif", HEIGHTS, 10),
        write_raster(tmp_path / "dem.tif", NOISE[0], 10),
    ]
    trained = map_scene(EXTRA_IMAGES=paths, OUTPUT_MODEL=tmp_path / "site.hvmodel")
    parameters = {
        "MODEL": trained["OUTPUT_MODEL"],
        "INPUT": tmp_path / "cube.tif",
        "OUTPUT": tmp_path / "b.tif",
    }
    with pytest.raises(
        QgsProcessingException, match=r"EXTRA_IMAGES\[1\] 'height' \(bands: 1, pixel size: 10\)"
    ):
        run_algorithm("applymodel", **parameters)
    applied = run_algorithm("applymodel", **parameters, EXTRA_IMAGES=paths[::-1])
    np.testing.assert_array_equal(read_raster(applied["OUTPUT"]), read_raster(trained["OUTPUT"]))
