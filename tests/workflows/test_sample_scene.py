from collections import Counter

import numpy as np
import pytest
from osgeo import gdal
from support import FEW_TEXTURES, read_raster

from hyperveg.core.api import MapFiles, Run, Scene, classify, write_sample_scene


@pytest.mark.parametrize("size", [20, 70])
def test_write_sample_scene_writes_expected_grids_and_synthetic_tag(tmp_path, size):
    samples = write_sample_scene(tmp_path / "cube.tif", tmp_path / "pan.tif", size)
    cube, pan = (gdal.Open(str(tmp_path / name)) for name in ("cube.tif", "pan.tif"))
    assert (cube.RasterCount, cube.RasterXSize, cube.GetGeoTransform()[1]) == (160, size, 30)
    assert (pan.RasterCount, pan.RasterXSize, pan.GetGeoTransform()[1]) == (1, 12 * size, 2.5)
    assert cube.GetMetadataItem("SYNTHETIC") == pan.GetMetadataItem("SYNTHETIC") == "YES"
    counts = Counter(feature.label for feature in samples.features)
    assert len(counts) == 7
    assert min(counts.values()) >= 4
    coarse_pan = pan.ReadAsArray().reshape(size, 12, size, 12).mean(axis=(1, 3))
    assert np.corrcoef(coarse_pan.ravel(), cube.ReadAsArray()[5:51].mean(axis=0).ravel())[0, 1] > 0.99


def test_write_sample_scene_depends_on_seed_but_not_thread_count(tmp_path):
    cubes = []
    for seed, threads in ((0, 1), (0, 3), (1, 1)):
        write_sample_scene(tmp_path / "cube.tif", tmp_path / "pan.tif", 66, seed, Run(threads=threads))
        cubes.append(read_raster(tmp_path / "cube.tif"))
    assert [np.array_equal(cubes[0], other) for other in cubes[1:]] == [True, False]


def test_write_sample_scene_gives_intermediate_accuracy(tmp_path):
    samples = write_sample_scene(tmp_path / "cube.tif", tmp_path / "pan.tif", 70)
    scene = Scene(
        tmp_path / "cube.tif", samples, tmp_path / "pan.tif", texture=FEW_TEXTURES, finest=False, trees=30
    )
    assert 0.45 < classify(scene, MapFiles(tmp_path / "map.tif"), None).overall_accuracy < 0.95
