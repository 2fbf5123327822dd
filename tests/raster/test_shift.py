"""Planted shifts: the cube is averaged from the ground of the finer image, then georeferenced wrongly."""

import numpy as np
import pytest
from osgeo import gdal
from scipy.ndimage import gaussian_filter
from support import NORTH, WEST, get_real_data_path, write_raster

from hyperveg.core.api import Run
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.raster.shift import measure_shift

SIZE, RATIO = 48, 5
GROUND = gaussian_filter(np.random.RandomState(0).normal(5, 1, (3, SIZE * RATIO, SIZE * RATIO)), (0, 2, 2))
CUBE = np.tensordot(
    np.random.RandomState(1).uniform(size=(8, 3)), GROUND.reshape(3, SIZE, RATIO, SIZE, RATIO).mean((2, 4)), 1
)


def measure(cube_path, fine_path):
    return measure_shift(RasterReader(cube_path), RasterReader(fine_path), Run())


def write_cube(directory, rows, cols, values=CUBE):
    """Write a cube that must move `rows` down and `cols` right."""
    transform = (WEST - 30 * cols, 30, 0, NORTH + 30 * rows, 0, -30)
    return write_raster(directory / "cube.tif", values, transform=transform)


def assert_shift(shift, expected, tolerance=0.06):
    assert shift.is_constant
    np.testing.assert_allclose(shift[:2], expected, atol=tolerance)


@pytest.mark.smoke
@pytest.mark.parametrize("expected", [(0, 0), (0.3, -0.4), (-1.75, 6.1)])
@pytest.mark.parametrize("fine_values", [GROUND, -GROUND.mean(axis=0)], ids=["rgb", "inverted pan"])
def test_measure_shift_recovers_planted_shift(tmp_path, expected, fine_values):
    fine_path = write_raster(tmp_path / "fine.tif", fine_values, 6)
    assert_shift(measure(write_cube(tmp_path, *expected), fine_path), expected)


@pytest.mark.parametrize(("crs", "width"), [("EPSG:4326", 0), ("EPSG:32634", 0), ("EPSG:32633", 1000)])
def test_measure_shift_handles_other_crs_and_resolution(tmp_path, crs, width):
    source_path, fine_path = write_raster(tmp_path / "source.tif", GROUND, 6), str(tmp_path / "fine.tif")
    gdal.Warp(fine_path, source_path, dstSRS=crs, width=width, resampleAlg="bilinear", dstNodata=-1)
    assert_shift(measure(write_cube(tmp_path, 1.3, -0.6), fine_path), (1.3, -0.6))


def test_measure_shift_ignores_shared_nodata(tmp_path):
    cube, fine_values = CUBE.copy(), GROUND.copy()
    cube[2] = cube[:, 10:20, 5:40] = fine_values[:, 50:100, 25:200] = fine_values[:, :, 200:] = np.nan
    fine_values[:, ::17, ::13] = np.nan
    fine_path = write_raster(tmp_path / "fine.tif", fine_values, 6)
    assert_shift(measure(write_cube(tmp_path, 2.4, 0.8, cube), fine_path), (2.4, 0.8))


@pytest.mark.parametrize(
    "fine_values",
    [
        np.random.RandomState(2).normal(size=GROUND.shape),
        GROUND[:, ::-1],
        np.ones_like(GROUND),
        np.full_like(GROUND, np.nan),
        GROUND[:, :20, :20],
        np.roll(GROUND, 15 * RATIO, axis=2),
    ],
    ids=["noise", "unrelated", "constant", "nodata", "tiny", "beyond the search radius"],
)
def test_measure_shift_finds_no_peak_without_evidence(tmp_path, fine_values):
    assert measure(write_cube(tmp_path, 1, 1), write_raster(tmp_path / "fine.tif", fine_values, 6)) is None


def test_measure_shift_rejects_periodic_pattern(tmp_path):
    pattern = np.tile(GROUND[0, : 4 * RATIO, : 4 * RATIO], (SIZE // 4, SIZE // 4))
    cube_path = write_cube(tmp_path, 1, 1, pattern.reshape(SIZE, RATIO, SIZE, RATIO).mean((1, 3)))
    assert measure(cube_path, write_raster(tmp_path / "fine.tif", pattern, 6)) is None


def test_measure_shift_does_not_call_a_local_shift_constant(tmp_path):
    fine_values = np.concatenate([GROUND[:, :120], np.roll(GROUND[:, 120:], 8, axis=2)], axis=1)
    shift = measure(write_cube(tmp_path, 0, 0), write_raster(tmp_path / "fine.tif", fine_values, 6))
    assert not shift.is_constant


@pytest.mark.parametrize(("scene", "tolerance"), [("berlin", 0.15), ("neon_mlbs", 0.2), ("neon_harv", 0.2)])
def test_measure_shift_recovers_planted_shift_on_real_scene(tmp_path, scene, tolerance):
    cube_path = str(tmp_path / "cube.vrt")
    dataset = gdal.Translate(cube_path, get_real_data_path(f"{scene}/cube.tif"))
    west, size, _, north, _, _ = dataset.GetGeoTransform()
    dataset.SetGeoTransform((west - 2.3 * size, size, 0, north - 1.6 * size, 0, -size))
    del dataset
    assert_shift(measure(cube_path, get_real_data_path(f"{scene}/fine.tif")), (-1.6, 2.3), tolerance)
