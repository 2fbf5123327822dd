"""A product that cannot be imported is refused by name, and leaves no output."""

import re

import numpy as np
import pytest
import sensor_products as products
from imported_rasters import import_and_read, requires_hdf

from hyperveg.core.api import HyperVegError, import_scene


def check_refusal(path, expected_text, directory, suffix="vrt"):
    with pytest.raises(HyperVegError, match=re.escape(expected_text)):
        import_scene(path, directory / "output" / f"cube.{suffix}")
    assert not list(directory.glob("output/*"))


@pytest.mark.parametrize(
    ("write_product", "pattern"),
    [
        (products.write_ahsi, "*SWIR_Spectralresponse.raw"),
        (products.write_ahsi, "*VNIR_RadCal.raw"),
        (products.write_ahsi, "*_SW.tiff"),
        (products.write_ahsi, "*.rpb"),
        (products.write_enmap, "*METADATA.XML"),
        (products.write_enmap, "*SPECTRAL_IMAGE.TIF"),
        (products.write_aviris_envi, "*.hdr"),
        pytest.param(products.write_emit, "*RFL*", marks=requires_hdf),
    ],
)
def test_import_scene_names_missing_file(write_product, pattern, tmp_path):
    write_product(tmp_path)
    missing_paths = sorted(tmp_path.glob(pattern))
    for path in missing_paths:
        path.unlink()
    check_refusal(
        max(tmp_path.iterdir(), key=lambda path: path.stat().st_size), missing_paths[-1].name, tmp_path
    )


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
@pytest.mark.parametrize(
    ("write_product", "pattern"),
    [
        (products.write_ahsi, "*_SW.tiff"),
        (products.write_ahsi, "*SWIR_RadCal.raw"),
        (products.write_enmap, "*SPECTRAL_IMAGE.TIF"),
        (products.write_enmap, "*METADATA.XML"),
        (products.write_enmap, "*CLOUD.TIF"),
        (products.write_desis, "*SPECTRAL_IMAGE.tif"),
        (products.write_aviris_envi, "*_img"),
        pytest.param(products.write_prisma, "*.he5", marks=requires_hdf),
        pytest.param(products.write_neon, "*.h5", marks=requires_hdf),
        pytest.param(products.write_emit, "*RFL*", marks=requires_hdf),
        pytest.param(products.write_emit, "*MASK*", marks=requires_hdf),
    ],
)
def test_import_scene_names_truncated_file(write_product, pattern, suffix, tmp_path):
    product = write_product(tmp_path)
    (path,) = tmp_path.glob(pattern)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    check_refusal(product.path, path.name, tmp_path, suffix)


@pytest.mark.parametrize(
    ("write_product", "pattern"),
    [
        (products.write_ahsi, "*.xml"),
        (products.write_enmap, "*CLOUD.TIF"),
        (products.write_desis, "*QUALITY-2.tif"),
        pytest.param(products.write_emit, "*MASK*", marks=requires_hdf),
    ],
)
def test_import_scene_warns_of_missing_mask_or_description(write_product, pattern, tmp_path):
    product = write_product(tmp_path)
    (path,) = tmp_path.glob(pattern)
    path.unlink()
    actual = import_and_read(product.path, tmp_path / "cube.tif")
    assert path.name in actual.warnings[0]
    assert len(actual.values) == len(product.values)


def test_import_scene_names_missing_hyperion_band(tmp_path):
    path = products.write_geotiff(
        tmp_path / f"{products.HYPERION_SCENE}_B008_L1T.TIF", products.create_counts(1)
    )
    check_refusal(path, f"{products.HYPERION_SCENE}_B009_L1T.TIF", tmp_path)


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        (f"{products.ENMAP_STEM}.ZIP", "is an archive"),
        (products.ENMAP_STEM.replace("L2A", "L1B") + "-METADATA.XML", "not an L2A product"),
        ("image.tif", "no georeference"),
    ],
)
def test_import_scene_rejects_unsupported_input(name, expected_text, tmp_path):
    check_refusal(tmp_path / name, f"INPUT '{tmp_path / name}' is not a file", tmp_path)
    products.write_geotiff(tmp_path / name, np.ones((4, 4), np.int16), transform=None)
    check_refusal(tmp_path / name, expected_text, tmp_path)


def test_import_scene_does_not_overwrite_product_files(tmp_path):
    path = products.write_enmap(tmp_path).path
    with pytest.raises(HyperVegError, match="also an input"):
        import_scene(path, next(tmp_path.glob("*CLOUD.TIF")))


def test_import_scene_warns_of_unused_dem(tmp_path):
    dem = products.write_geotiff(tmp_path / "dem.tif", products.create_counts(1))
    actual = import_and_read(products.write_desis(tmp_path).path, tmp_path / "cube.tif", dem=dem)
    assert "DEM 'dem.tif' is not used" in actual.warnings[0]
