import numpy as np
import pytest
from osgeo import gdal, osr
from support import NORTH, WEST, create_crs, read_raster, write_raster

from hyperveg.core.api import Area, Extent, HyperVegError, Run, stack_rasters
from hyperveg.core.raster.reader import RasterReader


def read_masked_pixels(image, **area):
    raster = RasterReader(image, Area(**area))
    return np.isnan(raster.read(raster.grid.window, raster.bands)[0])


@pytest.fixture
def image(tmp_path):
    return write_raster(tmp_path / "image.tif", np.ones((300, 270), np.int16))


@pytest.mark.parametrize(
    ("values", "expected"),
    [("", [1, 3, 8, 9]), ("3, 8 - 9", [3, 8, 9]), ([0, 1], [0, 1]), ("9-255", [9]), ("255", [255])],
)
def test_mask_values_select_pixels(tmp_path, values, expected):
    codes = np.array([[0, 1, 3, 8, 9, 255]], np.uint8)
    image, mask = (
        write_raster(tmp_path / "a.tif", codes * 0),
        write_raster(tmp_path / "b.tif", codes, nodata=255),
    )
    assert codes[read_masked_pixels(image, mask_raster=mask, mask_values=values)].tolist() == expected


def test_mask_values_apply_to_scaled_values(tmp_path):
    stored = np.array([[29, 30, 70, 71]], np.uint8)
    image, mask = (
        write_raster(tmp_path / "a.tif", stored),
        write_raster(tmp_path / "b.tif", stored, scale=0.01),
    )
    assert stored[read_masked_pixels(image, mask_raster=mask, mask_values="0.3-0.7")].tolist() == [30, 70]


def test_finer_mask_masks_partly_covered_pixels(image, tmp_path):
    flags = np.random.default_rng(0).random((900, 810)) < 0.02
    mask = write_raster(tmp_path / "mask.tif", flags.astype(np.uint8), 10)
    expected = flags.reshape(300, 3, 270, 3).any(axis=(1, 3))
    np.testing.assert_array_equal(read_masked_pixels(image, mask_raster=mask), expected)
    extent = Extent(WEST + 300, NORTH - 9000, WEST + 8100, NORTH - 150)
    np.testing.assert_array_equal(
        read_masked_pixels(image, mask_raster=mask, extent=extent), expected[5:, 10:]
    )


@pytest.mark.smoke
def test_coarser_mask_in_other_crs_matches_exact_transformation(image, tmp_path):
    flags, crs = np.random.default_rng(0).random((60, 60)) < 0.3, create_crs("EPSG:4326")
    transform = (14.99, 0.002, 0, 36.16, 0, -0.002)
    mask = write_raster(
        tmp_path / "mask.tif", flags.astype(np.uint8), transform=transform, wkt=crs.ExportToWkt()
    )
    rows, cols = np.indices((300, 270)).reshape(2, -1) + 0.5
    centers = np.column_stack([WEST + 30 * cols, NORTH - 30 * rows]).tolist()
    x, y, _ = np.transpose(osr.CoordinateTransformation(create_crs(), crs).TransformPoints(centers))
    expected = flags[((36.16 - y) / 0.002).astype(int), ((x - 14.99) / 0.002).astype(int)]
    assert (read_masked_pixels(image, mask_raster=mask).ravel() != expected).mean() < 0.001


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
def test_stack_rasters_applies_mask_raster_and_warns_of_partial_coverage(synthetic_scene, tmp_path, suffix):
    mask, run = write_raster(tmp_path / "mask.tif", np.array([[0, 4], [0, 0], [1, 0]], np.uint8), 180), Run()
    stack_rasters(
        [synthetic_scene.cube, synthetic_scene.pan],
        tmp_path / f"a.{suffix}",
        area=Area(mask_raster=mask),
        run=run,
    )
    expected = np.zeros((7, 108, 108), bool)
    expected[:, :18, 18:36] = expected[:, 36:54, :18] = True
    np.testing.assert_array_equal(np.isnan(read_raster(tmp_path / f"a.{suffix}")), expected)
    assert ["covers only 17%" in warning for warning in run.warnings] == [True]


def test_stack_rasters_does_not_overwrite_mask_raster(synthetic_scene, tmp_path):
    mask = write_raster(tmp_path / "mask.tif", np.zeros((36, 36), np.uint8))
    with pytest.raises(HyperVegError, match="also an input"):
        stack_rasters([synthetic_scene.cube], mask, area=Area(mask_raster=mask))
    assert gdal.Open(mask).RasterCount == 1


def test_invalid_mask_raster_is_rejected(synthetic_scene, tmp_path):
    distant = write_raster(tmp_path / "far.tif", np.ones((2, 2), np.uint8), transform=(0, 30, 0, 0, 0, -30))
    for area, message in [
        ({"mask_raster": distant}, "MASK_RASTER 'far.tif' does not overlap"),
        ({"mask_raster": synthetic_scene.cube}, "MASK_RASTER 'cube.tif' has 6 bands"),
        ({"mask_raster": synthetic_scene.pan, "mask_values": "cloud"}, "MASK_VALUES has 'cloud'"),
        ({"mask_raster": synthetic_scene.pan, "mask_values": "9-3"}, "MASK_VALUES has '9-3'"),
        ({"mask_values": "3"}, "no MASK_RASTER"),
    ]:
        with pytest.raises(HyperVegError, match=message):
            read_masked_pixels(synthetic_scene.cube, **area)
