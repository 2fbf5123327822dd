"""Products on a map grid keep their pixels, whatever the storage order and the output format."""

import json
import pickle
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import sensor_products as products
from imported_rasters import check_band_table, import_and_read, read_imported, requires_hdf
from osgeo import gdal
from support import get_real_data_path

from hyperveg.core.sensors import blocks

WRITERS = [
    products.write_enmap,
    pytest.param(partial(products.write_enmap, ending="_COG"), id="write_enmap_cog"),
    products.write_desis,
    products.write_aviris_envi,
    *(
        pytest.param(writer, marks=requires_hdf)
        for writer in (
            products.write_prisma,
            products.write_neon,
            products.write_tanager,
            products.write_aviris_netcdf,
        )
    ),
]


def mask_clouds(product):
    return (
        product.values if product.cloud_mask is None else np.where(product.cloud_mask, np.nan, product.values)
    )


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
@pytest.mark.parametrize("write_product", WRITERS)
def test_import_scene_returns_product_values(write_product, suffix, tmp_path):
    product = write_product(tmp_path)
    actual = import_and_read(product.path, tmp_path / "output" / f"cube.{suffix}")
    np.testing.assert_allclose(actual.values, mask_clouds(product), atol=2e-5)
    np.testing.assert_allclose(actual.transform, product.transform)
    assert actual.crs.GetUTMZone() == 33
    check_band_table(actual, product)
    assert actual.result.quantity == "reflectance"
    assert not actual.warnings


@pytest.mark.parametrize("write_product", WRITERS)
def test_import_scene_accepts_every_file_and_any_block_size(write_product, tmp_path, monkeypatch):
    product = write_product(tmp_path)
    monkeypatch.setattr(blocks, "MAX_BLOCK_BYTES", 600)
    for path in sorted(tmp_path.iterdir()):
        actual = import_and_read(path, tmp_path / "output" / "cube.tif", apply_quality_mask=False)
        np.testing.assert_allclose(actual.values, product.values, atol=2e-5)


def test_vrt_links_product_and_moves_with_it(tmp_path):
    (tmp_path / "before").mkdir()
    product = products.write_enmap(tmp_path / "before")
    actual = import_and_read(product.path, tmp_path / "before" / "cube.vrt")
    assert sorted(path.name for path in tmp_path.glob("before/cube*")) == [
        "cube.mask.tif",
        "cube.qml",
        "cube.vrt",
    ]
    (tmp_path / "before").rename(tmp_path / "after")
    np.testing.assert_array_equal(read_imported(tmp_path / "after" / "cube.vrt").values, actual.values)


def test_result_serializes(tmp_path):
    result = import_and_read(products.write_enmap(tmp_path).path, tmp_path / "cube.tif").result
    assert json.loads(json.dumps(pickle.loads(pickle.dumps(result)).as_json())) == {
        "sensor": "EnMAP",
        "quantity": "reflectance",
        "band_count": 8,
        "bad_band_count": 2,
        "cloud_pixel_count": 3,
        "has_pan": False,
    }


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
def test_style_is_true_color_stretched_without_nodata(suffix, tmp_path):
    import_and_read(products.write_enmap(tmp_path).path, tmp_path / f"cube.{suffix}")
    style = (tmp_path / "cube.qml").read_text()
    assert dict(re.findall(r'(red|green|blue)Band="(\d+)"', style)) == {"red": "3", "green": "2", "blue": "1"}
    limits = np.array(re.findall(r"<m..Value>(.+?)<", style), float).reshape(3, 2)
    np.testing.assert_allclose(limits, [[0.018, 0.882]] * 3, atol=0.02)


@requires_hdf
def test_prisma_pan_band_is_written_at_5_m(tmp_path):
    path, pan_path = products.write_prisma(tmp_path).path, tmp_path / "pan.tif"
    assert import_and_read(path, tmp_path / "cube.tif", output_pan=pan_path).result.has_pan
    pan = read_imported(pan_path)
    assert pan.transform == (products.WEST + 12.5, 5, 0, products.NORTH - 12.5, 0, -5)
    np.testing.assert_allclose(pan.values, products.create_counts(1, (120, 168), 2, np.uint16) * 0.5 / 65535)


def test_desis_uses_header_without_xml(tmp_path):
    product = products.write_desis(tmp_path)
    next(tmp_path.glob("*METADATA.xml")).unlink()
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    np.testing.assert_allclose(actual.values, mask_clouds(product), atol=1e-6)
    check_band_table(actual, product)
    assert "METADATA.xml" in actual.warnings[0]


@pytest.fixture(scope="module")
def hyperion_product(tmp_path_factory):
    return products.write_hyperion(tmp_path_factory.mktemp("hyperion"))


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
def test_hyperion_keeps_calibrated_bands_and_true_zeros(hyperion_product, suffix, tmp_path):
    path, counts = hyperion_product
    actual = import_and_read(path, tmp_path / f"cube.{suffix}")
    expected = np.concatenate([counts[7:55] / 40, counts[76:224] / 100])
    expected[:, 0, 0] = np.nan
    np.testing.assert_allclose(actual.values, expected)
    assert actual.result.quantity == "radiance"


def test_hyperion_bands_match_usgs_table(hyperion_product, tmp_path):
    lines = (
        Path(get_real_data_path("sensors/hyperion/Hyperion_Spectral_Coverage.tab")).read_text().splitlines()
    )
    rows = [line.split() for line in lines[2:]]
    expected = np.array([row[1:3] for row in rows if row[-1] != "X" and row[0] not in ("B56", "B57")], float)
    actual = import_and_read(hyperion_product[0], tmp_path / "cube.tif")
    np.testing.assert_allclose(actual.get_column("wavelength"), expected[:, 0])
    np.testing.assert_allclose(actual.get_column("fwhm"), expected[:, 1], atol=0.0051)


@requires_hdf
def test_real_neon_file_has_426_bands_of_30_by_30_pixels(tmp_path):
    path = get_real_data_path("sensors/neon/ex.h5")
    actual = import_and_read(path, tmp_path / "cube.tif")
    # The classic driver takes the rows for bands.
    stored = gdal.Open(f'HDF5:"{path}"://SJER/Reflectance/Reflectance_Data').ReadAsArray()
    np.testing.assert_allclose(actual.values, stored.transpose(2, 0, 1) / 10000)
    assert actual.values.shape == (426, 30, 30)
    assert (actual.transform, actual.epsg_code) == ((257000, 1, 0, 4112000, 0, -1), 32611)
    assert "Haze_Cloud_Water_Map" in actual.warnings[0]


def test_real_aviris_file_gets_wavelengths_from_band_names(tmp_path):
    path = get_real_data_path("sensors/aviris/ang20160910t185702_2rdn_img")
    actual = import_and_read(path + ".hdr", tmp_path / "cube.vrt")
    assert actual.get_column("wavelength")[[0, -1]].tolist() == [376.44, 2500.12]
    stored = np.fromfile(path, "<f4").reshape(425, 25, 30)
    np.testing.assert_array_equal(actual.values, np.where(stored == -9999, np.nan, stored))
    assert actual.result.quantity == "radiance"


def test_real_enmap_tile_without_product_files_is_only_sorted(tmp_path):
    path = get_real_data_path("sensors/enmap/enmap_potsdam_tile_128_96.tif")
    actual, expected = import_and_read(path, tmp_path / "cube.vrt"), read_imported(path)
    order = np.argsort(expected.get_column("wavelength"))
    np.testing.assert_array_equal(actual.values, expected.values[order])
    np.testing.assert_allclose(actual.get_column("wavelength"), expected.get_column("wavelength")[order])


def test_enmap_in_detector_order_drops_overlap_without_channel_list(tmp_path):
    tile = read_imported(get_real_data_path("sensors/enmap/enmap_potsdam_tile_128_96.tif"))
    wavelengths = tile.get_column("wavelength")
    product = products.write_enmap(tmp_path, wavelengths=wavelengths)
    (table_path,) = tmp_path.glob("*.XML")
    table_path.write_text(table_path.read_text().replace("expectedChannelsList", "other"))
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    np.testing.assert_allclose(actual.get_column("wavelength"), np.delete(wavelengths, range(79, 91)))
