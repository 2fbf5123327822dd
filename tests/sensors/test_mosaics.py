"""Adjacent scenes, joined by `gdalbuildvrt` and imported, as in the walk-through."""

import numpy as np
import pytest
from imported_rasters import import_and_read
from osgeo import gdal
from support import NORTH, WEST, write_raster

from hyperveg.core.api import HyperVegError

VALUES = np.arange(1, 97, dtype=np.int16).reshape(3, 4, 8)


def write_mosaic(directory, west_wavelengths, east_wavelengths):
    """Write the halves of `VALUES` and their mosaic. Band 2 is bad in the east."""
    paths = [
        write_raster(
            directory / f"scene{col}.tif",
            VALUES[:, :, col : col + 4],
            nodata=-1,
            scale=0.01,
            transform=(WEST + 30 * col, 30, 0, NORTH, 0, -30),
            wavelengths=wavelengths,
        )
        for col, wavelengths in ((0, west_wavelengths), (4, east_wavelengths))
    ]
    east = gdal.Open(paths[1], gdal.GA_Update)
    east.GetRasterBand(2).SetMetadataItem("bbl", "0")
    del east
    gdal.BuildVRT(str(directory / "scenes.vrt"), paths)
    return directory / "scenes.vrt"


@pytest.mark.parametrize("suffix", [".tif", ".vrt"])
def test_import_scene_restores_band_table_of_mosaic(tmp_path, suffix):
    mosaic = write_mosaic(tmp_path, (450, 1400, 1650), (450.4, 1400.4, 1650.4))
    actual = import_and_read(mosaic, tmp_path / f"cube{suffix}")
    assert actual.get_column("wavelength").tolist() == [450, 1400, 1650]
    assert [items.get("bbl") == "0" for items in actual.band_items] == [False, True, False]
    np.testing.assert_allclose(actual.values, VALUES * 0.01)


def test_import_scene_accepts_mosaic_without_wavelengths(tmp_path):
    actual = import_and_read(write_mosaic(tmp_path, (), ()), tmp_path / "cube.tif")
    np.testing.assert_allclose(actual.values, VALUES * 0.01)


def test_import_scene_rejects_mosaic_of_different_bands(tmp_path):
    mosaic = write_mosaic(tmp_path, (450, 1400, 1650), (450, 1400, 2200))
    with pytest.raises(HyperVegError, match=r"Band 3 .* 1650 nm in .*scene0.* 2200 nm in .*scene4"):
        import_and_read(mosaic, tmp_path / "cube.tif")
