"""A product given to the plain reader is read correctly or sent to importscene."""

import numpy as np
import pytest
import sensor_products as products
from imported_rasters import requires_hdf
from osgeo import gdal
from support import get_real_data_path, write_raster

from hyperveg.core.api import HyperVegError, import_scene
from hyperveg.core.raster.reader import RasterReader


@requires_hdf
@pytest.mark.parametrize("write_product", [products.write_prisma, products.write_neon, products.write_emit])
def test_reader_sends_file_and_subdatasets_to_importscene(write_product, tmp_path):
    path = write_product(tmp_path).path
    path = path.rename(path.with_stem("renamed"))
    subdatasets = [name for name, _ in gdal.Open(str(path)).GetSubDatasets()]
    for name in (path, *subdatasets):
        with pytest.raises(HyperVegError, match="renamed.*hyperveg:importscene"):
            RasterReader(name)
    assert import_scene(subdatasets[0], tmp_path / "cube.tif").quantity == "reflectance"


@requires_hdf
@pytest.mark.parametrize(
    "name", ["{}/neon/ex.h5", f'NETCDF:"{{}}/emit/EMIT_L2A_MASK_{products.EMIT_SCENE}.nc":mask']
)
def test_reader_sends_real_files_to_importscene(name):
    with pytest.raises(HyperVegError, match="hyperveg:importscene"):
        RasterReader(name.format(get_real_data_path("sensors")))


def test_reader_sends_rpc_image_and_description_to_importscene(tmp_path):
    path = products.write_ahsi(tmp_path).path
    for name in (path, tmp_path / f"{products.AHSI_STEM}.xml"):
        with pytest.raises(HyperVegError, match="hyperveg:importscene"):
            RasterReader(name)


def test_reader_accepts_gridded_product_image(tmp_path):
    assert RasterReader(products.write_enmap(tmp_path).path).grid.transform == products.TRANSFORM


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("376.44 Nanometers", 376.44),
        ("Band 7 (0.55 Micrometers)", 550),
        ("band 2: 865nm", 865),
        ("Band 550", None),
        ("520-600 nm", None),
        ("ratio of 800 nm to 670 nm", None),
    ],
)
def test_reader_takes_wavelength_from_band_name(name, expected, tmp_path):
    path = write_raster(tmp_path / "a.tif", np.ones((2, 2), np.int16), names=[name])
    assert RasterReader(path).bands[0].wavelength == expected


def test_wavelength_item_overrides_band_name(tmp_path):
    path = write_raster(tmp_path / "a.tif", np.ones((2, 2), np.int16), names=["500 nm"], wavelengths=[503.5])
    assert RasterReader(path).bands[0].wavelength == 503.5


@pytest.mark.parametrize(
    "band_items",
    [
        [
            {"wavelengths": "450.5", "fwhm": "5", "good_wavelength": "1"},
            {"wavelengths": "1400", "fwhm": "6", "good_wavelength": "0"},
        ],
        # Some GDAL versions give every band the whole list.
        [{"wavelengths": "450.5 1400 ", "fwhm": "5 6 ", "good_wavelengths": "1 0 "}] * 2,
    ],
)
def test_reader_takes_tanager_band_items(band_items, tmp_path):
    path = write_raster(tmp_path / "a.tif", np.ones((2, 2, 2), np.int16))
    dataset = gdal.Open(path, gdal.GA_Update)
    for band_number, items in enumerate(band_items, 1):
        dataset.GetRasterBand(band_number).SetMetadata(items)
    del dataset
    actual = [(band.wavelength, band.metadata["fwhm"], band.is_bad) for band in RasterReader(path).bands]
    assert actual == [(450.5, "5", False), (1400, "6", True)]
