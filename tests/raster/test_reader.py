import numpy as np
import pytest
from osgeo import gdal
from support import NORTH, WEST, create_layer, format_box, write_raster

from hyperveg.core.api import Area, Extent, HyperVegError, RasterSource
from hyperveg.core.raster.grid import Window
from hyperveg.core.raster.reader import RasterReader

VALUES = np.arange(1, 25).reshape(2, 3, 4)


def read_all_bands(source, *area):
    raster = RasterReader(source, *area)
    return raster.read(raster.grid.window, [band for band in raster.bands if not band.is_alpha])


def create_values_with_nodata(fill=np.nan, dtype=float):
    values = VALUES.astype(dtype)
    values[:, 1, 2] = fill
    return values


@pytest.mark.parametrize(
    ("dtype", "fill", "declared"),
    [
        ("int16", -9999, -9999),
        ("uint8", 0, 0),
        ("uint16", 65535, 65535),
        ("float32", -9999.9, -9999.9),
        ("float32", np.finfo("float32").min, -3.4e38),
        ("float32", -3.4e38, None),
        ("float64", np.finfo("float64").min, np.finfo("float64").min),
        ("float32", np.nan, None),
        ("float32", np.inf, None),
        ("float64", -np.inf, np.nan),
    ],
)
def test_read_converts_nodata_to_nan(tmp_path, dtype, fill, declared):
    path = write_raster(tmp_path / "a.tif", create_values_with_nodata(fill, dtype), nodata=declared)
    np.testing.assert_array_equal(read_all_bands(path), create_values_with_nodata())


def test_read_applies_mask_band(tmp_path):
    path = write_raster(tmp_path / "a.tif", VALUES.astype("int16"))
    dataset = gdal.Open(path, gdal.GA_Update)
    dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
    dataset.GetRasterBand(1).GetMaskBand().WriteArray(
        np.isfinite(create_values_with_nodata()[0]) * np.uint8(255)
    )
    del dataset
    np.testing.assert_array_equal(read_all_bands(path), create_values_with_nodata())


def test_read_applies_alpha_band(tmp_path):
    alpha = np.isfinite(create_values_with_nodata()[:1]) * 255
    path = write_raster(tmp_path / "a.tif", np.concatenate([VALUES, alpha]).astype("uint8"))
    dataset = gdal.Open(path, gdal.GA_Update)
    dataset.GetRasterBand(3).SetColorInterpretation(gdal.GCI_AlphaBand)
    del dataset
    np.testing.assert_array_equal(read_all_bands(path), create_values_with_nodata())


def test_read_applies_scale_and_offset(tmp_path):
    path = write_raster(
        tmp_path / "a.tif", create_values_with_nodata(-1, "int16"), nodata=-1, scale=0.5, offset=10
    )
    np.testing.assert_array_equal(read_all_bands(path), create_values_with_nodata() / 2 + 10)


@pytest.mark.parametrize("interleave", ["bsq", "bil", "bip"])
@pytest.mark.parametrize("selected_file", ["data", "header"])
def test_reader_opens_envi_by_data_file_or_header(tmp_path, interleave, selected_file):
    axes = {"bsq": (0, 1, 2), "bil": (1, 0, 2), "bip": (1, 2, 0)}[interleave]
    (tmp_path / f"a.{interleave}").write_bytes(create_values_with_nodata(-1, "<i2").transpose(axes).tobytes())
    (tmp_path / "a.hdr").write_text(
        f"ENVI\nsamples = 4\nlines = 3\nbands = 2\ndata type = 2\ninterleave = {interleave}\nbyte order = 0\n"
        "data ignore value = -1\nwavelength units = Micrometers\nwavelength = {\n 0.45,\n 2.2}\nbbl = {1, "
        "0}\n"
    )
    path = tmp_path / ("a.hdr" if selected_file == "header" else f"a.{interleave}")
    np.testing.assert_array_equal(read_all_bands(path), create_values_with_nodata())
    assert [(band.wavelength, band.is_bad) for band in RasterReader(path).bands] == [
        (450, False),
        (2200, True),
    ]


def test_reader_rejects_header_with_two_data_files(tmp_path):
    for name in ("a.hdr", "a.bsq", "a.dat"):
        (tmp_path / name).write_text("ENVI")
    with pytest.raises(HyperVegError, match="2 data files"):
        RasterReader(tmp_path / "a.hdr")


def test_read_supports_vrt_of_mixed_dtypes(tmp_path):
    planes = [np.full((3, 4), 200, "uint8"), np.full((3, 4), -0.25, "float32")]
    paths = [write_raster(tmp_path / f"{index}.tif", plane) for index, plane in enumerate(planes)]
    gdal.BuildVRT(str(tmp_path / "a.vrt"), paths, separate=True).FlushCache()
    np.testing.assert_array_equal(read_all_bands(tmp_path / "a.vrt"), planes)


def test_reader_opens_netcdf_subdataset_and_rejects_container(tmp_path):
    if not gdal.GetDriverByName("netCDF"):
        pytest.skip("this GDAL has no netCDF driver")
    path = str(tmp_path / "a.nc")
    gdal.Translate(
        path,
        write_raster(tmp_path / "a.tif", create_values_with_nodata(-1, "int16"), nodata=-1),
        format="netCDF",
    )
    np.testing.assert_array_equal(read_all_bands(f'NETCDF:"{path}":Band2'), create_values_with_nodata()[1:])
    with pytest.raises(HyperVegError, match="several rasters.*Band1"):
        RasterReader(path)


def test_reader_opens_hdf5_subdataset(tmp_path):
    if not (gdal.GetDriverByName("netCDF") and gdal.GetDriverByName("HDF5")):
        pytest.skip("this GDAL has no netCDF or HDF5 driver")
    path, options = str(tmp_path / "a.nc"), ["FORMAT=NC4", "WRITE_BOTTOMUP=NO"]
    gdal.Translate(
        path,
        write_raster(tmp_path / "a.tif", VALUES.astype("int16")),
        format="netCDF",
        creationOptions=options,
    )
    np.testing.assert_array_equal(read_all_bands(f'HDF5:"{path}"://Band2'), VALUES[1:])


def test_read_applies_extra_and_ignored_nodata(tmp_path):
    path = write_raster(tmp_path / "a.tif", VALUES[0].astype("int16"), nodata=1)
    values = read_all_bands(RasterSource(path, extra_nodata={1: [(3, 4)]}, ignored_nodata=frozenset([1])))
    np.testing.assert_array_equal(values[0, 0], [1, 2, np.nan, np.nan])


def test_read_applies_extent_and_mask(tmp_path):
    path = write_raster(tmp_path / "a.tif", VALUES.astype("int16"))
    area = Area(
        Extent(WEST + 30, NORTH - 60, WEST + 900, NORTH + 900), create_layer([(format_box(1, 2, 1, 1),)])
    )
    np.testing.assert_array_equal(read_all_bands(path, area), create_values_with_nodata()[:, :2, 1:])


def test_read_returns_nan_outside_grid(tmp_path):
    raster = RasterReader(write_raster(tmp_path / "a.tif", VALUES.astype("int16")))
    np.testing.assert_array_equal(
        raster.read(Window(-1, 3, 2, 2), raster.bands[:1]), [[[np.nan] * 2, [4, np.nan]]]
    )


def test_reader_makes_band_names_unique(tmp_path):
    raster = RasterReader(write_raster(tmp_path / "a.tif", VALUES.astype("int16"), names=["red", "red"]))
    assert [band.name for band in raster.bands] == ["red (band 1)", "red (band 2)"]


def test_read_rejects_truncated_geotiff(tmp_path):
    path = tmp_path / "a.tif"
    gdal.Translate(str(path), write_raster(tmp_path / "complete.tif", np.ones((300, 300), "int16")))
    path.write_bytes(path.read_bytes()[:50_000])
    with pytest.raises(HyperVegError, match="'a.tif' cannot be read"):
        read_all_bands(path)


def test_reader_rejects_too_many_bands(tmp_path):
    with pytest.raises(HyperVegError, match="4097 .* 4096"):
        RasterReader(write_raster(tmp_path / "a.tif", np.ones((4097, 1, 1), "uint8")))


def test_reader_rejects_disjoint_extent(tmp_path):
    with pytest.raises(HyperVegError, match="EXTENT 1,3,2,4 .*'a.tif'"):
        RasterReader(write_raster(tmp_path / "a.tif", VALUES.astype("int16")), Area(Extent(1, 2, 3, 4)))
