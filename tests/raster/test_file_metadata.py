"""Truncated files, wavelength units, NODATA_VALUES and swaths."""

import gzip
import os

import numpy as np
import pytest
from osgeo import gdal
from support import write_raster

from hyperveg.core.api import HyperVegError
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.workflows.stack import stack_rasters

VALUES = np.arange(1, 301, dtype="<i2").reshape(3, 10, 10)


def write_envi(directory, header="", offset=0):
    (directory / "a.bsq").write_bytes(bytes(offset) + VALUES.tobytes())
    (directory / "a.hdr").write_text(
        "ENVI\nsamples = 10\nlines = 10\nbands = 3\ndata type = 2\ninterleave = bsq\nbyte order = 0\n"
        f"header offset = {offset}\n"
        f"map info = {{UTM, 1, 1, 500000, 4000000, 30, 30, 33, North, WGS-84}}\n{header}\n"
    )
    return str(directory / "a.bsq")


@pytest.mark.parametrize("vrt_depth", [0, 1, 2])
@pytest.mark.parametrize(("offset", "size"), [(0, 540), (128, 727)])
def test_reader_rejects_truncated_envi_with_both_sizes(tmp_path, vrt_depth, offset, size):
    path = data_path = write_envi(tmp_path, offset=offset)
    for depth in range(vrt_depth):
        source_path, path = path, str(tmp_path / f"{depth}.vrt")
        gdal.BuildVRT(path, [source_path]).FlushCache()
    assert len(RasterReader(path).bands) == 3
    os.truncate(data_path, size)
    with pytest.raises(HyperVegError, match=f"a.bsq'.* {size} .* {600 + offset}"):
        RasterReader(path)


def test_reader_rejects_compressed_envi_only_if_truncated(tmp_path):
    path = write_envi(tmp_path, "file compression = 1")
    (tmp_path / "a.bsq").write_bytes(gzip.compress(VALUES.tobytes()))
    raster = RasterReader(path)
    np.testing.assert_array_equal(raster.read(raster.grid.window, raster.bands), VALUES)
    (tmp_path / "b.bsq").write_bytes((tmp_path / "a.bsq").read_bytes()[:-100])
    (tmp_path / "a.hdr").rename(tmp_path / "b.hdr")
    with pytest.raises(HyperVegError, match="truncated"):
        RasterReader(tmp_path / "b.bsq")


@pytest.mark.parametrize(
    ("driver", "name"),
    [("EHdr", "a.bil"), ("ERS", "a.ers"), ("RRASTER", "a.grd"), ("ISCE", "a.slc"), ("VICAR", "a.vic")],
)
def test_reader_rejects_truncated_raw_formats(tmp_path, driver, name):
    path = str(tmp_path / name)
    gdal.Translate(path, write_raster(tmp_path / "b.tif", np.tile(VALUES, (1, 4, 4))), format=driver)
    data_path = max(RasterReader(path).files, key=os.path.getsize)
    os.truncate(data_path, os.path.getsize(data_path) - 10)
    with pytest.raises(HyperVegError, match="truncated"):
        RasterReader(path)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32"])
@pytest.mark.parametrize(
    ("name", "options", "data_name"),
    [
        ("a.img", ["USE_SPILL=YES"], "a.ige"),
        ("a.pix", [], "a.pix"),
        ("a.pix", ["INTERLEAVING=PIXEL"], "a.pix"),
        ("a.nc", [], "a.nc"),
    ],
)
def test_reader_rejects_truncated_container_formats(tmp_path, name, options, data_name, dtype):
    path, values = str(tmp_path / name), np.tile(VALUES[:1], (1, 40, 40)).astype(dtype)
    driver = {"img": "HFA", "pix": "PCIDSK", "nc": "netCDF"}[name[2:]]
    gdal.Translate(path, write_raster(tmp_path / "b.tif", values), format=driver, creationOptions=options)
    assert RasterReader(path).grid.width == 400
    os.truncate(tmp_path / data_name, values.nbytes // 2 - 1)
    with pytest.raises(HyperVegError, match=f"{data_name}'.* {values.nbytes // 2 - 1:,} "):
        RasterReader(path)


@pytest.mark.parametrize(
    ("name", "driver", "options"),
    [
        ("a.img", "HFA", ["USE_SPILL=YES", "NBITS=1"]),
        ("a.pix", "PCIDSK", ["INTERLEAVING=TILED", "COMPRESSION=RLE"]),
        ("a.nc", "netCDF", ["FORMAT=NC4C", "COMPRESS=DEFLATE"]),
    ],
)
def test_reader_accepts_containers_smaller_than_their_pixels(tmp_path, name, driver, options):
    source = write_raster(tmp_path / "b.tif", np.ones((600, 600), "uint8"))
    gdal.Translate(str(tmp_path / name), source, format=driver, creationOptions=options)
    raster = RasterReader(tmp_path / name)
    assert (raster.read(raster.grid.window, raster.bands) == 1).all()


def test_reader_rejects_truncated_raw_vrt_band(tmp_path):
    (tmp_path / "a.raw").write_bytes(VALUES.tobytes())
    (tmp_path / "a.vrt").write_text(
        '<VRTDataset rasterXSize="10" rasterYSize="10">'
        '<VRTRasterBand dataType="Int16" band="1" subClass="VRTRawRasterBand">'
        '<SourceFilename relativeToVRT="1">a.raw</SourceFilename><ImageOffset>400</ImageOffset>'
        "</VRTRasterBand></VRTDataset>"
    )
    assert len(RasterReader(tmp_path / "a.vrt").bands) == 1
    os.truncate(tmp_path / "a.raw", 590)
    with pytest.raises(HyperVegError, match="590 bytes.* 600"):
        RasterReader(tmp_path / "a.vrt")


@pytest.mark.parametrize(
    ("unit", "centers", "widths"),
    [
        ("Nanometers", "400, 500, 2000", "70, 0.01, 140"),
        ("Micrometers", "0.4, 0.5, 2", "0.07, 0.00001, 0.14"),
        ("um", "0.4, 0.5, 2", "0.07, 0.00001, 0.14"),
        ("Unknown", "0.4, 0.5, 2", "0.07, 0.00001, 0.14"),
        ("Unknown", "400, 500, 2000", "70, 0.01, 140"),
        ("Angstroms", "4000, 5000, 20000", "700, 0.1, 1400"),
        ("Millimeters", "4e-4, 5e-4, 2e-3", "7e-5, 1e-8, 14e-5"),
        ("cm", "4e-5, 5e-5, 2e-4", "7e-6, 1e-9, 14e-6"),
        ("Meters", "4e-7, 5e-7, 2e-6", "7e-8, 1e-11, 14e-8"),
        ("Wavenumber", "25000, 20000, 5000", "4375, 0.4, 350"),
        ("GHz", "749481.145, 599584.916, 149896.229", "131159.2, 11.9917, 10492.74"),
        ("MHz", "749481145, 599584916, 149896229", "131159200, 11991.7, 10492740"),
    ],
)
def test_stack_rasters_converts_wavelengths_to_nanometers(tmp_path, unit, centers, widths):
    path = write_envi(tmp_path, f"wavelength units = {unit}\nwavelength = {{{centers}}}\nfwhm = {{{widths}}}")
    stack_rasters([path], tmp_path / "stack.tif")
    for bands in (RasterReader(path).bands, RasterReader(tmp_path / "stack.tif").bands):
        assert [band.wavelength for band in bands] == pytest.approx([400, 500, 2000])
        assert [float(band.metadata["fwhm"]) for band in bands] == pytest.approx([70, 0.01, 140], rel=1e-5)


@pytest.mark.parametrize(
    ("unit", "centers", "expected"),
    [
        ("Unknown", "1, 2, 3", [None] * 3),
        ("Unknown", "99, 100, 101", [None] * 3),
        ("Index", "101, 102, 103", [None] * 3),
        ("Micrometers", "1, 2, 3", [1000, 2000, 3000]),
    ],
)
def test_reader_ignores_band_indices_as_wavelengths(tmp_path, unit, centers, expected):
    path = write_envi(tmp_path, f"wavelength units = {unit}\nwavelength = {{{centers}}}")
    stack_rasters([path], tmp_path / "stack.tif")
    for source in (path, tmp_path / "stack.tif"):
        assert [band.wavelength for band in RasterReader(source).bands] == expected


def test_read_masks_pixels_matching_nodata_values_in_every_band(tmp_path):
    values = VALUES.copy()
    values[:, 4, 4], values[0, 5, 5] = (7, 8, 9), 7
    path = write_raster(tmp_path / "a.tif", values)
    gdal.Open(path, gdal.GA_Update).SetMetadataItem("NODATA_VALUES", "7 8 9")
    raster = RasterReader(path)
    assert np.argwhere(np.isnan(raster.read(raster.grid.window, raster.bands[:1])[0])).tolist() == [[4, 4]]


def test_reader_rejects_swath_without_geotransform(tmp_path):
    swath = write_raster(tmp_path / "a.tif", VALUES, transform=False, wkt="")
    gridded = write_raster(tmp_path / "b.tif", VALUES)
    for path in (swath, gridded):
        gdal.Open(path, gdal.GA_Update).SetMetadata(
            {"X_DATASET": "x.tif", "Y_DATASET": "y.tif"}, "GEOLOCATION"
        )
    assert RasterReader(gridded).grid.width == 10
    with pytest.raises(HyperVegError, match="'a.tif' is a swath"):
        RasterReader(swath)
