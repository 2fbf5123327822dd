"""Writes that fail at a file size limit, which simulates a full disk."""

import os
from functools import partial

import numpy as np
import pytest
from file_limits import limit_file_size, read_files
from support import UTM

from hyperveg.core.api import (
    HyperVegError,
    MapFiles,
    Run,
    TextureSettings,
    apply_model,
    assess_map,
    classify,
    stack_rasters,
    write_mnf,
    write_textures,
)
from hyperveg.core.fractions.serialization import load_any_model
from hyperveg.core.model.serialization import save_model
from hyperveg.core.output import raster_writer
from hyperveg.core.output.raster_writer import RasterProfile, RasterWriter
from hyperveg.core.output.tables import write_records
from hyperveg.core.output.verification import verify_geotiff
from hyperveg.core.raster.bands import BandMetadata
from hyperveg.core.raster.grid import Grid
from hyperveg.core.raster.legend import MapClass
from hyperveg.core.runtime.output_transaction import OutputTransaction, write_text


@pytest.fixture(scope="module")
def trained_files(noisy_scene, tmp_path_factory):
    directory = tmp_path_factory.mktemp("trained")
    files = MapFiles(directory / "map.tif", model=directory / "a.hvmodel")
    classify(noisy_scene.create_scene(), files, None)
    return files


def assert_failures_preserve_files(write_output, directory, limit_size=limit_file_size):
    """Repeat `write_output` with limits just below the size of each file that it creates."""
    write_output()
    expected = read_files(directory)
    sizes = {len(content) - shortfall for content in expected.values() for shortfall in (1, 200)}
    for size in sizes - set(range(-200, 1)):
        with pytest.raises(HyperVegError, match="cannot be written"), limit_size(size):
            write_output()
        assert read_files(directory) == expected


@pytest.mark.parametrize("case", ["map", "textures", "mnf", "stack", "vrt", "matrix", "json"])
def test_workflow_preserves_existing_files_on_write_failure(noisy_scene, trained_files, tmp_path, case):
    cube, path = noisy_scene.cube, tmp_path / "a.tif"
    assess = partial(assess_map, trained_files.map, trained_files.map)
    write_output = {
        "map": partial(apply_model, trained_files.model, cube, MapFiles(path)),
        "textures": partial(write_textures, cube, path, settings=TextureSettings((3,), (0,))),
        "mnf": partial(write_mnf, cube, path),
        "stack": partial(stack_rasters, [cube], path),
        "vrt": partial(stack_rasters, [cube], tmp_path / "a.vrt"),
        "matrix": partial(assess, matrix=tmp_path / "a.csv"),
        "json": partial(assess, json=tmp_path / "a.json"),
    }[case]
    assert_failures_preserve_files(write_output, tmp_path)


@pytest.mark.parametrize("name", ["a.hvmodel", "a.html", "a.csv"])
def test_write_failure_names_destination(trained_files, tmp_path, name):
    write_output = {
        "a.hvmodel": partial(save_model, load_any_model(trained_files.model)),
        "a.html": partial(write_text, text="x" * 99),
        "a.csv": partial(write_records, records=[{"key": 1}] * 99),
    }[name]
    with pytest.raises(HyperVegError) as raised, limit_file_size(50), OutputTransaction() as outputs:
        write_output(outputs.stage_file(tmp_path / "new" / "nested" / name))
    assert str(tmp_path / "new" / "nested" / name) in str(raised.value)
    assert list(tmp_path.iterdir()) == []


def write_class_raster(path):
    grid = Grid((0, 1, 0, 0, 0, -1), 70, 70, UTM)
    profile = RasterProfile(
        [BandMetadata(1, "class")], "uint8", 255, classes=[MapClass(1, "reed", "#00ff00")]
    )
    with OutputTransaction() as outputs:
        values = np.random.RandomState(0).randint(1, 99, (1, 70, 70))
        RasterWriter(outputs, path, grid, profile).write_tiles([(grid.window, values)], Run())
    return grid


@pytest.mark.parametrize("extension", ["img", "dat", "bil", "png", "nc", "pix", "rst", "sdat", "ers"])
def test_convert_geotiff_preserves_existing_files_on_write_failure(tmp_path, monkeypatch, extension):
    convert = raster_writer.convert_geotiff

    def limit_conversion(size):
        # The intermediate GeoTIFF is often larger than the output, and would reach the limit first.
        monkeypatch.setattr(raster_writer, "convert_geotiff", limit_file_size(size)(convert))
        return monkeypatch.context()

    assert_failures_preserve_files(
        partial(write_class_raster, tmp_path / f"a.{extension}"), tmp_path, limit_conversion
    )


def test_verify_geotiff_rejects_truncated_sidecar(tmp_path):
    grid = write_class_raster(tmp_path / "a.tif")
    (tmp_path / "a.tif.aux.xml").write_text("<PAMDataset><PAMRasterBand")
    with pytest.raises(RuntimeError):
        verify_geotiff(tmp_path / "a.tif", [grid.window], 1)


def test_output_transaction_propagates_unrelated_os_error(tmp_path):
    with pytest.raises(FileNotFoundError), OutputTransaction() as outputs:
        outputs.stage_file(tmp_path / "new" / "a.csv")
        os.stat(tmp_path / "missing")
    assert list(tmp_path.iterdir()) == []


def test_output_transaction_rolls_back_failed_move(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(HyperVegError, match=r"c\.csv"), OutputTransaction() as outputs:
        for name in ("a.csv", "b.csv", "c.csv"):
            write_text(outputs.stage_file(tmp_path / name), "new")
        (tmp_path / "c.csv").mkdir()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "c.csv"]
    assert (tmp_path / "a.csv").read_text() == "old"
