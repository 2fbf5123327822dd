from dataclasses import replace

import numpy as np
import pytest
from osgeo import gdal
from support import NORTH, WEST, create_layer, format_box, get_real_data_path, read_raster, write_raster

from hyperveg.core.api import Area, Extent, MapFiles, Run, Scene, apply_model, classify, map_vegetation
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.workflows.coregistration import align_cube

SIZE, RATIO = 40, 3


class ShiftedScene:
    """Parcels of 4 x 4 cube pixels. Each has its own brightness, and only the cube shows its class."""

    def __init__(self, directory):
        rng = np.random.RandomState(0)
        parcels = rng.randint(3, size=(10, 10))
        brightness = rng.uniform(0.5, 1.5, (10, 10)).repeat(4, 0).repeat(4, 1)
        brightness *= rng.normal(1, 0.05, brightness.shape)
        class_indices = parcels.repeat(4, 0).repeat(4, 1)
        cube = rng.normal(rng.uniform(1000, 3000, (6, 3))[:, class_indices] * brightness, 20)
        self.expected = (class_indices + 1).repeat(RATIO, 0).repeat(RATIO, 1)
        self.pan = write_raster(directory / "pan.tif", brightness.repeat(RATIO, 0).repeat(RATIO, 1), 10)
        self.aligned_cube = write_raster(directory / "aligned.tif", cube)
        transform = (WEST + 70, 30, 0, NORTH + 40, 0, -30)
        self.shifted_cube = write_raster(directory / "shifted.tif", cube, transform=transform)
        rows = [
            (format_box(4 * row, 4 * col, 4, 4), int(label) + 1, f"{row} {col}")
            for (row, col), label in np.ndenumerate(parcels[:5])
        ]
        self.scene = Scene(self.shifted_cube, create_layer(rows), self.pan, samples_per_class=150, trees=5)
        self.files = MapFiles(directory / "map.tif", model=directory / "site.hvmodel")
        self.run = Run()
        self.result = map_vegetation(self.scene, self.files, self.run)


@pytest.fixture(scope="module")
def shifted(tmp_path_factory):
    return ShiftedScene(tmp_path_factory.mktemp("shifted"))


def test_map_vegetation_moves_cube_onto_finer_image(shifted):
    np.testing.assert_allclose(shifted.result.as_json()["settings"]["cube_shift"], (-70, -40), atol=3)
    assert sum("It was moved by" in warning for warning in shifted.run.warnings) == 1
    assert gdal.Open(str(shifted.files.map)).GetGeoTransform() == gdal.Open(shifted.pan).GetGeoTransform()
    assert (read_raster(shifted.files.map) == shifted.expected).mean() > 0.95


def test_apply_model_reproduces_map_of_shifted_scene(shifted, tmp_path):
    apply_model(shifted.files.model, shifted.shifted_cube, MapFiles(tmp_path / "map.tif"), shifted.pan)
    np.testing.assert_array_equal(read_raster(tmp_path / "map.tif"), read_raster(shifted.files.map))


def test_apply_model_measures_shift_of_each_scene(shifted, tmp_path):
    run = Run()
    apply_model(
        shifted.files.model, shifted.aligned_cube, MapFiles(tmp_path / "map.tif"), shifted.pan, run=run
    )
    assert not run.warnings
    assert (read_raster(tmp_path / "map.tif") == shifted.expected).mean() > 0.95


def test_apply_model_places_small_extent_and_mask_on_moved_cube(shifted, tmp_path):
    mask = create_layer([(format_box(10, 10, 2, 2), "cloud")])
    area = Area(Extent(WEST + 240, NORTH - 480, WEST + 480, NORTH - 240), mask)
    apply_model(shifted.files.model, shifted.shifted_cube, MapFiles(tmp_path / "map.tif"), shifted.pan, area)
    expected = shifted.expected.copy()
    expected[30:36, 30:36] = 255
    actual, expected = read_raster(tmp_path / "map.tif"), expected[24:48, 24:48]
    np.testing.assert_array_equal(actual == 255, expected == 255)
    assert (actual == expected).mean() > 0.9


def test_align_cube_moves_quality_mask_with_cube(shifted, tmp_path):
    clouds = np.zeros((SIZE, SIZE), np.uint8)
    clouds[10:12, 20:23] = 1
    transform = gdal.Open(shifted.shifted_cube).GetGeoTransform()
    area = Area(mask_raster=write_raster(tmp_path / "clouds.tif", clouds, transform=transform))
    rasters = {"INPUT": RasterReader(shifted.shifted_cube, area), "TEXTURE_SOURCE": RasterReader(shifted.pan)}
    cube, offset = align_cube(rasters, area, Run())
    assert offset
    np.testing.assert_array_equal(np.isnan(cube.read(cube.grid.window, cube.bands)[0]), clouds)


def test_classify_and_its_model_keep_cube_in_place(shifted, tmp_path):
    files, run = MapFiles(tmp_path / "map.tif", model=tmp_path / "forest.hvmodel"), Run()
    scene = replace(shifted.scene, texture=replace(shifted.scene.texture, windows=(3,)))
    assert "cube_shift" not in classify(scene, files, None, run=run).settings
    apply_model(files.model, shifted.shifted_cube, MapFiles(tmp_path / "applied.tif"), shifted.pan, run=run)
    assert read_raster(files.map).shape == (SIZE * RATIO - 4, SIZE * RATIO - 7)
    np.testing.assert_array_equal(read_raster(tmp_path / "applied.tif"), read_raster(files.map))


@pytest.mark.parametrize("name", ["berlin", "neon_mlbs", "neon_harv", "neon_niwo"])
def test_align_cube_keeps_delivered_scene_in_place(name):
    cube, fine_image = (RasterReader(get_real_data_path(f"{name}/{stem}.tif")) for stem in ("cube", "fine"))
    run = Run()
    assert align_cube({"INPUT": cube, "TEXTURE_SOURCE": fine_image}, Area(), run) == (cube, None)
    assert not run.warnings
