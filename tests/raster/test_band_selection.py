import pytest
from support import write_raster

from hyperveg.core.api import HyperVegError, Run
from hyperveg.core.raster.band_selection import select_usable_bands
from hyperveg.core.raster.reader import RasterReader


def select_band_numbers(path, exclude="", run=None):
    return [band.number for band in select_usable_bands(RasterReader(path), exclude, run or Run()).bands]


@pytest.mark.parametrize(
    ("exclude", "expected"),
    [
        ("", [1, 2, 3, 4, 5, 6]),
        ("1, 3 - 5", [2, 6]),
        ("500-700 nm；6", [1, 4, 5]),
        ("850nm", [1, 2, 3, 5, 6]),
    ],
)
def test_select_usable_bands_applies_exclusions(synthetic_scene, exclude, expected):
    assert select_band_numbers(synthetic_scene.cube, exclude) == expected


@pytest.mark.parametrize(
    ("exclude", "pattern"), [("red", "EXCLUDE_BANDS .*'red'"), ("7", "no band 7"), ("1-6", "No band")]
)
def test_select_usable_bands_rejects_invalid_exclusions(synthetic_scene, exclude, pattern):
    with pytest.raises(HyperVegError, match=pattern):
        select_band_numbers(synthetic_scene.cube, exclude)


def test_select_usable_bands_drops_and_names_sparse_bands(synthetic_scene, tmp_path):
    values, run = synthetic_scene.cube_values.copy(), Run()
    values[1], values[3, 1:] = -9999, -9999
    assert select_band_numbers(write_raster(tmp_path / "a.tif", values, nodata=-9999), run=run) == [
        1,
        3,
        5,
        6,
    ]
    assert "band 2, band 4" in run.warnings[0]
