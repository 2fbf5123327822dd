"""Swaths are warped to UTM. The expected positions come from inverting the fixtures' geometry by hand."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import sensor_products as products
from imported_rasters import (
    check_band_table,
    check_nearest_pixels,
    import_and_read,
    read_imported,
    requires_hdf,
)
from osgeo import gdal, ogr, osr
from scipy.spatial import cKDTree
from support import get_real_data_path

from hyperveg.core.api import HyperVegError

LONGITUDE, LATITUDE, HEIGHT = products.AHSI_CENTER


def apply_rpc(actual, height=HEIGHT, shape=products.SHAPE, pixel_size=30):
    """Return the swath row and column under each output pixel. RPCs count from the first pixel's center."""
    longitudes, latitudes = actual.locate_pixel_centers()
    east = (longitudes - LONGITUDE) * np.cos(np.radians(LATITUDE)) * 111_000 / pixel_size
    north = (latitudes - LATITUDE) * 111_000 / pixel_size
    cols = shape[1] / 2 + 0.98 * east - 0.2 * north + 5 * (height - HEIGHT) / 1000
    return shape[0] / 2 - 0.2 * east - 0.98 * north + 0.5, cols + 0.5


def invert_swath(actual, pixel_size, longitude=15.3, latitude=36.1):
    longitudes, latitudes = actual.locate_pixel_centers()
    east = ((longitudes - longitude + 180) % 360 - 180) * np.cos(np.radians(latitude))
    offsets = (east + 1j * (latitudes - latitude)) * 111_200 / pixel_size / np.exp(1j * np.radians(35))
    return products.SHAPE[0] / 2 - offsets.imag + 0.5, products.SHAPE[1] / 2 + offsets.real + 0.5


def write_dem(path, west, height):
    transform = (west, 0.01, 0, LATITUDE + 0.1, 0, -0.01)
    return products.write_geotiff(path, np.full((20, 20), height, np.float32), transform, 4326)


@pytest.mark.parametrize(("name", "tile_size"), [("cube.tif", 0), ("cube.vrt", 7)])
def test_ahsi_is_joined_calibrated_and_warped(name, tile_size, tmp_path):
    product = products.write_ahsi(tmp_path)
    actual = import_and_read(product.path, tmp_path / name, tile_size)
    check_nearest_pixels(actual, product.values, *apply_rpc(actual))
    check_band_table(actual, product)
    assert (actual.epsg_code, actual.transform[1], actual.result.quantity) == (32647, 30, "radiance")
    assert gdal.Open(str(tmp_path / name)).GetMetadataItem("acquisition_time") == "2020-10-31 04:39:23"


def test_ahsi_accepts_every_file_and_ignores_other_satellites(tmp_path):
    product = products.write_ahsi(tmp_path)
    paths = sorted(tmp_path.iterdir())
    tables = {"VNIR": [(460, 9, 1, 0)] * 4, "SWIR": [(1010, 9, 1, 0)] * 4}
    products.write_ahsi(tmp_path, products.AHSI_STEM.replace("ZY1E", "ZY1F"), "tif", tables=tables)
    for path in paths:
        check_band_table(import_and_read(path, tmp_path / "cube.tif"), product)


def test_ahsi_reads_gf5_table_variants(tmp_path):
    product = products.write_ahsi(tmp_path, products.AHSI_STEM.replace("ZY1E", "GF5B"), "geotiff")
    for path in list(tmp_path.glob("*.raw")):
        _, _, detector, kind = path.stem.split("_")
        text = path.read_text().replace(" ", ", ").replace("\n", "\r\n")
        (tmp_path / f"GF5B_AHSI_{kind}_{detector}.raw").write_bytes(f"{text}\r\n".encode("utf-8-sig"))
        path.unlink()
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    check_nearest_pixels(actual, product.values, *apply_rpc(actual))
    for path in list(tmp_path.glob("*RadCal*")):
        path.unlink()
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    assert actual.result.quantity == "counts" and "RadCal" in actual.warnings[0]


def test_ahsi_reads_gain_without_offset(tmp_path):
    product = products.write_ahsi(tmp_path)
    (tmp_path / "ZY1E_AHSI_VNIR_RadCal.raw").write_text("0.3\n0.2\n0.1\n0.4\n")
    product.values[1] -= 1.5
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    check_nearest_pixels(actual, product.values, *apply_rpc(actual))


def test_ahsi_with_real_tables_has_161_bands(tmp_path):
    tables = {"VNIR": [(400, 9, 1, 0)] * 76, "SWIR": [(1010, 9, 1, 0)] * 90}
    path = products.write_ahsi(tmp_path, tables=tables).path
    for table in Path(get_real_data_path("sensors/ahsi")).iterdir():
        shutil.copyfile(table, tmp_path / table.name)
    actual = import_and_read(path, tmp_path / "cube.tif")
    np.testing.assert_allclose(actual.get_column("wavelength")[[0, 70, 71]], [395.8612, 996.8984, 1005.604])
    assert len(actual.values) == 71 + 90
    assert (np.flatnonzero(actual.get_column("bbl") == 0) - 70).tolist() == [*range(22, 26), *range(50, 56)]


@pytest.mark.parametrize("has_crs", [True, False])
def test_ahsi_cloud_polygons_become_nodata(has_crs, tmp_path):
    path = products.write_ahsi(tmp_path).path
    clear = import_and_read(path, tmp_path / "clear.tif")
    assert "_Cloud.shp" in clear.warnings[0]
    dataset = ogr.GetDriverByName("ESRI Shapefile").CreateDataSource(
        str(tmp_path / f"{products.AHSI_STEM}_Cloud.shp")
    )
    layer = dataset.CreateLayer(
        "clouds", osr.SpatialReference(products.create_wkt(4326)) if has_crs else None
    )
    feature = ogr.Feature(layer.GetLayerDefn())
    feature.SetGeometry(ogr.CreateGeometryFromWkt(f"POINT ({LONGITUDE} {LATITUDE})").Buffer(0.001, 200))
    layer.CreateFeature(feature)
    del feature, layer, dataset
    actual = import_and_read(path, tmp_path / "cube.tif")
    longitudes, latitudes = actual.locate_pixel_centers()
    is_cloud = np.hypot(longitudes - LONGITUDE, latitudes - LATITUDE) < 0.001
    np.testing.assert_array_equal(actual.values, np.where(is_cloud, np.nan, clear.values))
    assert actual.result.cloud_pixel_count == is_cloud.sum() > 20


def test_dem_replaces_mean_height(tmp_path):
    product = products.write_ahsi(tmp_path)
    dem = write_dem(tmp_path / "dem.tif", LONGITUDE - 0.1, HEIGHT + 1500)
    actual = import_and_read(product.path, tmp_path / "cube.tif", dem=dem, apply_quality_mask=False)
    check_nearest_pixels(actual, product.values, *apply_rpc(actual, HEIGHT + 1500))
    assert not actual.warnings


def test_dem_coverage_is_checked(tmp_path):
    product = products.write_ahsi(tmp_path)
    actual = import_and_read(
        product.path, tmp_path / "cube.tif", dem=write_dem(tmp_path / "half.tif", LONGITUDE, HEIGHT)
    )
    check_nearest_pixels(actual, product.values, *apply_rpc(actual))
    assert re.match(r"DEM 'half.tif' covers about [45]\d %", actual.warnings[0])
    with pytest.raises(HyperVegError, match="DEM 'far.tif' does not cover"):
        import_and_read(product.path, tmp_path / "cube.tif", dem=write_dem(tmp_path / "far.tif", 10, HEIGHT))


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_multispectral_and_pan_images_are_warped_at_native_size(dtype, tmp_path):
    values = {
        "MUX": products.create_counts(4).astype(dtype),
        "PAN": products.create_counts(1, (80, 112)).astype(dtype),
    }
    values["MUX"][:, 10, 10:12] = [0, 255]
    for kind, pixel_size in (("MUX", 10), ("PAN", 2.5)):
        products.write_geotiff(tmp_path / f"ZY1E_VNIC_L1B-{kind}.tiff", values[kind], transform=None)
        products.write_rpb(tmp_path / f"ZY1E_VNIC_L1B-{kind}.rpb", values[kind].shape[1:], pixel_size)
    cube = import_and_read(
        tmp_path / "ZY1E_VNIC_L1B-MUX.rpb", tmp_path / "cube.vrt", output_pan=tmp_path / "pan.tif"
    )
    for actual, kind, pixel_size in ((cube, "MUX", 10), (read_imported(tmp_path / "pan.tif"), "PAN", 2.5)):
        assert actual.transform[1] == pixel_size
        check_nearest_pixels(
            actual, values[kind], *apply_rpc(actual, HEIGHT, values[kind].shape[1:], pixel_size)
        )


def test_raster_with_geolocation_arrays_is_warped(tmp_path):
    values = products.create_counts(2)
    path = products.write_geotiff(tmp_path / "swath.tif", values, transform=None)
    coordinates = np.array(products.create_swath_coordinates(products.SHAPE, 45, latitude=-20))
    name = str(products.write_geotiff(tmp_path / "coordinates.tif", coordinates, transform=None))
    items = {
        "X_DATASET": name,
        "Y_DATASET": name,
        "X_BAND": "1",
        "Y_BAND": "2",
        "SRS": products.create_wkt(4326),
    }
    items |= {"PIXEL_OFFSET": "0", "LINE_OFFSET": "0", "PIXEL_STEP": "1", "LINE_STEP": "1"}
    dataset = gdal.Open(str(path), gdal.GA_Update)
    dataset.SetMetadata({**items, "GEOREFERENCING_CONVENTION": "PIXEL_CENTER"}, "GEOLOCATION")
    del dataset
    actual = import_and_read(path, tmp_path / "cube.tif")
    assert (actual.epsg_code, actual.transform[1]) == (32733, 45)
    check_nearest_pixels(actual, values, *invert_swath(actual, 45, latitude=-20))


@requires_hdf
@pytest.mark.parametrize(("longitude", "epsg_code"), [(15.3, 32633), (179.999, 32660)])
@pytest.mark.parametrize(
    ("write_product", "pixel_size"), [(products.write_emit, 60), (products.write_tanager, 30)]
)
def test_swath_products_are_warped_with_their_masks(
    write_product, pixel_size, longitude, epsg_code, tmp_path
):
    product = write_product(
        tmp_path, products.create_swath_coordinates(products.SHAPE, pixel_size, longitude)
    )
    actual = import_and_read(min(tmp_path.iterdir()), tmp_path / "cube.tif", tile_size=16)
    assert (actual.epsg_code, actual.transform[1]) == (epsg_code, pixel_size)
    expected = np.where(product.cloud_mask, np.nan, product.values)
    check_nearest_pixels(actual, expected, *invert_swath(actual, pixel_size, longitude))
    check_band_table(actual, product)


@requires_hdf
def test_emit_selects_mask_flags_by_name(tmp_path):
    labels = [
        "Cloud Flag",
        "Cirrus Flag",
        "Water Flag",
        "Dilated Cloud Flag",
        "SpecTf-Cloud Probability",
        "SpecTf-Cloud Flag",
    ]
    product = products.write_emit(tmp_path, mask_labels=labels)
    product.values[:, [3 + 1, 3 + 5], 5] = np.nan
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    check_nearest_pixels(actual, product.values, *invert_swath(actual, 60))


@requires_hdf
def test_emit_on_real_geolocation_takes_nearest_pixel(tmp_path):
    mask_path = get_real_data_path(f"sensors/emit/EMIT_L2A_MASK_{products.EMIT_SCENE}.nc")
    root = gdal.OpenEx(mask_path, gdal.OF_MULTIDIM_RASTER).GetRootGroup()
    longitudes, latitudes, flags = (
        root.OpenMDArrayFromFullname(name).ReadAsArray()
        for name in ("/location/lon", "/location/lat", "/mask")
    )
    product = products.write_emit(tmp_path, (longitudes, latitudes))
    shutil.copyfile(mask_path, tmp_path / Path(mask_path).name)
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    meters_per_degree = 111_000 * np.array([np.cos(np.radians(latitudes.mean())), 1])
    tree = cKDTree(np.dstack([longitudes, latitudes]).reshape(-1, 2) * meters_per_degree)
    distances, indices = tree.query(np.dstack(actual.locate_pixel_centers()) * meters_per_degree)
    expected = np.where(flags[..., [0, 1, 3, 4]].any(axis=2), np.nan, product.values[0]).ravel()[indices]
    is_central = distances < 22
    assert is_central.sum() > 10_000
    assert np.isclose(actual.values[0], expected, equal_nan=True)[is_central].mean() > 0.999
    assert np.isnan(actual.values[0][distances > 60]).all()


def test_raster_derived_from_ahsi_is_not_replaced_by_product(tmp_path):
    products.write_ahsi(tmp_path)
    values, path = products.create_counts(3, seed=9), tmp_path / f"{products.AHSI_STEM}_reflectance.tif"
    products.write_geotiff(path, values, transform=None)
    products.write_rpb(path.with_suffix(".rpb"), products.SHAPE)
    actual = import_and_read(path, tmp_path / "cube.tif")
    check_nearest_pixels(actual, values, *apply_rpc(actual))
