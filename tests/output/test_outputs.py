import shutil

import numpy as np
import pytest
from file_limits import limit_file_size
from osgeo import gdal
from support import FEW_TEXTURES, UTM, read_raster, write_raster

from hyperveg.core.api import HyperVegError, MapFiles, Run, classify, write_textures
from hyperveg.core.output.raster_writer import RasterProfile, RasterWriter
from hyperveg.core.raster.bands import BandMetadata
from hyperveg.core.raster.grid import Grid, Window
from hyperveg.core.runtime.output_transaction import OutputTransaction


def list_file_names(directory):
    return sorted(file.name for file in directory.iterdir())


def test_classify_creates_directory_with_spaces_and_chinese(synthetic_scene, tmp_path):
    directory = tmp_path / "我的 结果"
    np.testing.assert_array_equal(synthetic_scene.classify(directory)[1], synthetic_scene.class_indices + 1)
    assert list_file_names(directory)[:2] == ["map.qml", "map.tif"]


@pytest.mark.parametrize(("name", "driver"), [("a.img", "HFA"), ("a.bil", "ENVI"), ("a.png", "PNG")])
def test_classify_selects_driver_by_extension(synthetic_scene, tmp_path, name, driver):
    classify(synthetic_scene.create_scene(), MapFiles(tmp_path / name), None)
    assert gdal.Open(str(tmp_path / name)).GetDriver().ShortName == driver
    np.testing.assert_array_equal(read_raster(tmp_path / name), synthetic_scene.class_indices + 1)


@pytest.mark.parametrize("name", ["a.jpg", "a.xyzzy", "a.vrt"])
def test_classify_rejects_lossy_format_before_training(synthetic_scene, tmp_path, listener, name):
    with pytest.raises(HyperVegError, match=name):
        classify(synthetic_scene.create_scene(), MapFiles(tmp_path / name), None, run=Run(listener))
    assert listener.stages == list_file_names(tmp_path) == []


def test_classify_rejects_output_linked_to_input(synthetic_scene, tmp_path):
    cube = shutil.copy(synthetic_scene.cube, tmp_path / "cube.tif")
    (tmp_path / "map.tif").symlink_to(cube)
    with pytest.raises(HyperVegError, match="also an input"):
        synthetic_scene.classify(tmp_path, image=cube)
    np.testing.assert_array_equal(read_raster(cube), synthetic_scene.cube_values)


def test_classify_rejects_output_sharing_input_envi_header(synthetic_scene, tmp_path):
    gdal.Translate(str(tmp_path / "a.bsq"), synthetic_scene.cube, format="ENVI")
    with pytest.raises(HyperVegError, match="a.hdr' is also an input"):
        classify(synthetic_scene.create_scene(image=tmp_path / "a.bsq"), MapFiles(tmp_path / "a.dat"), None)


def test_write_textures_rejects_unknown_creation_option(synthetic_scene, tmp_path):
    with pytest.raises(HyperVegError, match="COMPRES"):
        write_textures(synthetic_scene.pan, tmp_path / "a.tif", creation_options=["COMPRES=LZW"])


def test_classify_rejects_duplicate_output_paths(synthetic_scene, tmp_path):
    with pytest.raises(HyperVegError, match="Two outputs"):
        classify(synthetic_scene.create_scene(), MapFiles(tmp_path / "a.tif", tmp_path / "a.tif"), None)


def test_classify_rejects_unwritable_directory_before_training(synthetic_scene, tmp_path, listener):
    (tmp_path / "file").touch()
    with pytest.raises(HyperVegError, match="report.html' cannot be written"):
        classify(
            synthetic_scene.create_scene(),
            MapFiles(tmp_path / "a.tif", html=tmp_path / "file" / "report.html"),
            run=Run(listener),
        )
    assert (listener.stages, list_file_names(tmp_path)) == ([], ["file"])


def test_write_textures_removes_stale_sidecars(synthetic_scene, tmp_path):
    synthetic_scene.classify(tmp_path)
    gdal.Open(str(tmp_path / "map.tif")).BuildOverviews("NEAREST", [2])
    write_textures(synthetic_scene.pan, tmp_path / "map.tif", settings=FEW_TEXTURES)
    assert list_file_names(tmp_path) == ["map.qml", "map.tif"]
    assert "paletted" not in (tmp_path / "map.qml").read_text()


def test_classify_preserves_style_of_file_with_same_stem(synthetic_scene, tmp_path):
    (tmp_path / "map.gpkg").touch()
    (tmp_path / "map.qml").write_text("user style")
    synthetic_scene.classify(tmp_path)
    assert (tmp_path / "map.qml").read_text() == "user style"


def test_write_textures_rejects_output_larger_than_disk(tmp_path):
    oversized_path = tmp_path / "huge.vrt"
    gdal.GetDriverByName("VRT").Create(str(oversized_path), 2_000_000, 2_000_000).FlushCache()
    with pytest.raises(HyperVegError, match="not enough disk space"):
        write_textures(oversized_path, tmp_path / "a.tif")


def test_write_textures_preserves_existing_file_on_full_disk(synthetic_scene, tmp_path):
    existing_path = write_raster(tmp_path / "a.tif", synthetic_scene.pan_values)
    with pytest.raises(HyperVegError, match=r"a\.tif"), limit_file_size(2_000_000):
        write_textures(synthetic_scene.pan, existing_path)
    assert list_file_names(tmp_path) == ["a.tif"]
    np.testing.assert_array_equal(read_raster(existing_path), synthetic_scene.pan_values)


def test_raster_writer_uses_bigtiff_above_4_gb(tmp_path):
    if shutil.disk_usage(tmp_path).free < 5e9:
        pytest.skip("the disk check needs 5 GB free, though nothing that large is written")
    with OutputTransaction() as outputs:
        writer = RasterWriter(
            outputs,
            tmp_path / "a.tif",
            Grid((0, 1, 0, 0, 0, -1), 33_000, 33_000, UTM),
            RasterProfile([BandMetadata(1, "a")]),
        )
        writer.write_tiles([(Window(32_999, 32_999, 1, 1), np.full((1, 1, 1), 7))], Run())
    with open(tmp_path / "a.tif", "rb") as file:
        assert file.read(4) == b"II+\0"
    assert gdal.Open(str(tmp_path / "a.tif")).ReadAsArray(32_999, 32_999, 1, 1) == 7
