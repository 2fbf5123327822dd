"""Undeclared fill values."""

import numpy as np
import pytest
from osgeo import gdal
from support import FEW_TEXTURES, NORTH, WEST, read_raster, write_raster

from hyperveg.core.api import Area, Extent, MapFiles, RasterSource, Run, classify
from hyperveg.core.raster.classified import read_class_codes
from hyperveg.core.raster.fill import enable_fill_detection
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.raster.tiles import map_tiles, split_into_tiles
from hyperveg.core.workflows.apply_model import apply_model
from hyperveg.core.workflows.mnf import write_mnf
from hyperveg.core.workflows.stack import stack_rasters
from hyperveg.core.workflows.texture import write_textures

ROWS, COLUMNS = np.indices((36, 36))
NARROW_BORDER = COLUMNS == 35
ROTATED_BORDER = abs(ROWS - 17.5) + abs(COLUMNS - 17.5) > 20
INTERIOR = (abs(ROWS - 17) < 3) & (abs(COLUMNS - 17) < 3)


def create_values(band_count, dtype, fill=0, region=NARROW_BORDER):
    values = np.random.RandomState(0).randint(1, 250, (band_count, 36, 36)).astype(dtype)
    values[:, region] = fill
    return values


def read_nodata_mask(source, area=None, band_slice=slice(None)):
    """Return the NaN flags, read in small tiles, and the warnings."""
    raster, run = RasterReader(source, area or Area()), Run()
    enable_fill_detection(raster, run)
    bands = raster.bands[band_slice]
    nodata_mask = np.zeros((len(bands), raster.grid.height, raster.grid.width), bool)
    for tile, values in map_tiles(
        lambda tile: raster.read(tile, bands), split_into_tiles(raster.grid, 16, 16), run
    ):
        nodata_mask[:, tile.row : tile.row + 16, tile.col : tile.col + 16] = np.isnan(values)
    return nodata_mask, run.warnings


@pytest.mark.parametrize("region", [NARROW_BORDER, ROTATED_BORDER], ids=["narrow", "rotated"])
@pytest.mark.parametrize(
    ("band_count", "dtype", "fill"),
    [
        *((6, "int16", fill) for fill in (0, -1, -50, -9999, -32768, 32767)),
        *((6, "float32", fill) for fill in (0, -50, -9999)),
        *((1, "int16", fill) for fill in (-50, -9999)),
        *((band_count, "uint16", 65535) for band_count in (1, 6)),
        *((3, "uint8", fill) for fill in (0, 255)),
        (2, "uint16", 0),
    ],
)
def test_read_masks_and_logs_fill_border(tmp_path, region, band_count, dtype, fill):
    values = create_values(band_count, dtype, fill, region)
    path = write_raster(tmp_path / "a.tif", values, scale=1e-4, offset=-0.1)
    for band_slice in (slice(None), slice(1)):
        nodata_mask, (warning,) = read_nodata_mask(path, band_slice=band_slice)
        assert (nodata_mask == region).all()
        assert f"fill value {fill}," in warning


@pytest.mark.parametrize(("dtype", "fill"), [("int16", 0), ("uint16", 65535), ("uint8", 0)])
def test_read_masks_same_fill_within_extent(tmp_path, dtype, fill):
    path = write_raster(tmp_path / "a.tif", create_values(4, dtype, fill, ROTATED_BORDER))
    area = Area(Extent(WEST + 90, NORTH - 600, WEST + 900, NORTH - 60))
    assert (read_nodata_mask(path, area)[0] == ROTATED_BORDER[2:20, 3:30]).all()


@pytest.mark.parametrize("fill", [0, -50, -9999, 32767])
def test_read_masks_fill_despite_empty_bad_and_uncalibrated_bands(tmp_path, fill):
    values = create_values(8, "int16", fill)
    values[0], values[2], values[3] = 0, -7, 1234
    path = write_raster(tmp_path / "a.tif", values, nodata=-7)
    dataset = gdal.Open(path, gdal.GA_Update)
    dataset.GetRasterBand(4).SetMetadataItem("bbl", "0")
    del dataset
    assert (read_nodata_mask(path)[0][4:] == NARROW_BORDER).all()


@pytest.mark.parametrize(("band_count", "fill"), [(6, 0), (6, -50), (1, -9999)])
def test_read_masks_interior_fill(tmp_path, band_count, fill):
    path = write_raster(tmp_path / "a.tif", create_values(band_count, "int16", fill, INTERIOR))
    assert (read_nodata_mask(path)[0] == INTERIOR).all()


@pytest.mark.parametrize(
    ("band_count", "dtype", "value", "region"),
    [
        (1, "float32", 0, ROTATED_BORDER),
        (1, "uint8", 255, ROTATED_BORDER),
        (3, "uint8", 0, INTERIOR),
        (3, "uint8", 0, (ROWS < 6) & (COLUMNS < 6)),
        (3, "uint8", 0, ROWS >= 0),
        (6, "uint16", 65535, INTERIOR),
        (6, "int16", -2, INTERIOR),
        (6, "int16", np.array([[0], [0], [0], [1], [0], [0]]), ROTATED_BORDER),
        (3, "int16", np.array([[-60], [-70], [-60]]), ROTATED_BORDER),
    ],
)
def test_read_keeps_dark_and_saturated_pixels(tmp_path, band_count, dtype, value, region):
    path = write_raster(tmp_path / "a.tif", create_values(band_count, dtype, value, region))
    for band_slice in (slice(None), slice(1)):
        nodata_mask, warnings = read_nodata_mask(path, band_slice=band_slice)
        assert not nodata_mask.any() and not warnings


def test_read_keeps_8_bit_black_inside_black_border(tmp_path):
    path = write_raster(tmp_path / "a.tif", create_values(3, "uint8", 0, ROTATED_BORDER | INTERIOR))
    assert (read_nodata_mask(path)[0] == ROTATED_BORDER).all()


def test_enable_fill_detection_skips_layer_with_ignored_nodata(tmp_path):
    path = write_raster(tmp_path / "a.tif", create_values(3, "int16"), nodata=0)
    assert not read_nodata_mask(RasterSource(path, ignored_nodata=frozenset([1, 2, 3])))[0].any()


@pytest.mark.parametrize("code", [0, 65535])
def test_read_class_codes_keeps_border_class(tmp_path, code):
    raster = RasterReader(write_raster(tmp_path / "a.tif", create_values(1, "uint16", code, ROTATED_BORDER)))
    assert not read_class_codes(raster, raster.grid.window)[1].any()


@pytest.fixture(params=[0, -50, -9999])
def filled_cubes(request, synthetic_scene, tmp_path):
    """Return one cube with its border undeclared, and declared."""
    values = synthetic_scene.cube_values.copy()
    values[:, ROTATED_BORDER] = request.param
    return [
        write_raster(tmp_path / f"{name}.tif", values, nodata=nodata, wavelengths=synthetic_scene.WAVELENGTHS)
        for name, nodata in (("undeclared", None), ("declared", request.param))
    ]


def test_classify_and_apply_model_omit_fill(synthetic_scene, filled_cubes, tmp_path):
    expected, run = np.where(ROTATED_BORDER, 255, synthetic_scene.class_indices + 1), Run()
    files = MapFiles(tmp_path / "map.tif", model=tmp_path / "a.hvmodel")
    classify(synthetic_scene.create_scene(image=filled_cubes[0]), files, None, run=run)
    np.testing.assert_array_equal(read_raster(tmp_path / "map.tif"), expected)
    assert any("undeclared fill" in warning for warning in run.warnings)
    apply_model(tmp_path / "a.hvmodel", filled_cubes[0], MapFiles(tmp_path / "applied.tif"))
    np.testing.assert_array_equal(read_raster(tmp_path / "applied.tif"), expected)


@pytest.mark.parametrize(
    ("suffix", "write_output"),
    [
        ("tif", write_mnf),
        ("tif", lambda image, output: write_textures(image, output, 2, FEW_TEXTURES)),
        ("tif", lambda image, output: stack_rasters([image], output, normalise=True)),
        ("vrt", lambda image, output: stack_rasters([image], output)),
    ],
    ids=["mnf", "texture", "stack", "vrt"],
)
def test_feature_rasters_equal_those_with_declared_nodata(filled_cubes, tmp_path, suffix, write_output):
    outputs = [tmp_path / f"output{index}.{suffix}" for index in range(2)]
    for image, output in zip(filled_cubes, outputs, strict=True):
        write_output(image, output)
    np.testing.assert_array_equal(*map(read_raster, outputs))
    assert np.isnan(read_raster(outputs[0])[:, ROTATED_BORDER]).all()
