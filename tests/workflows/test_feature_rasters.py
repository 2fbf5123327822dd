"""Textures, MNF components and stacks, from file to file."""

import numpy as np
import pytest
from osgeo import gdal
from scipy.linalg import eigh
from support import FEW_TEXTURES, create_layer, format_box, read_band_names, read_raster, write_raster

from hyperveg.core.api import Area, RasterSource, Run, stack_rasters, write_mnf, write_textures
from hyperveg.core.features.texture.glcm import compute_textures


def test_write_textures_quantizes_percentile_range(synthetic_scene, tmp_path):
    write_textures(
        synthetic_scene.pan, tmp_path / "a.tif", settings=FEW_TEXTURES, creation_options=["COMPRESS=LZW"]
    )
    minimum, maximum = np.percentile(synthetic_scene.pan_values, (0.1, 99.9))
    gray_levels = np.clip(
        np.floor((synthetic_scene.pan_values - minimum) / (maximum - minimum) * 64 + 1e-4), 0, 63
    ).astype(np.int16)
    expected = compute_textures(
        np.pad(gray_levels, 3, constant_values=-1), FEW_TEXTURES, FEW_TEXTURES.list_textures()
    )
    np.testing.assert_array_equal(read_raster(tmp_path / "a.tif"), expected)
    info = gdal.Info(str(tmp_path / "a.tif"), format="json")
    assert float(info["metadata"][""]["RANGE_MAX"]) == pytest.approx(maximum)
    assert info["metadata"]["IMAGE_STRUCTURE"]["COMPRESSION"] == "LZW"
    assert read_band_names(tmp_path / "a.tif")[8:10] == ["mean 3x3 90 deg", "variance 3x3 90 deg"]


def test_write_textures_is_independent_of_dtype_and_scale(tmp_path):
    gray_levels, textures = np.random.RandomState(0).randint(256, size=(40, 40)), []
    copies = [
        gray_levels.astype("uint8"),
        (gray_levels * 257).astype("uint16"),
        (gray_levels * 9 - 999).astype("int16"),
        np.float32(gray_levels / 255),
    ]
    for values, scale in [*((values, None) for values in copies), (copies[2], 1e-4)]:
        write_textures(
            write_raster(tmp_path / "in.tif", values, scale=scale), tmp_path / "a.tif", settings=FEW_TEXTURES
        )
        textures.append(read_raster(tmp_path / "a.tif"))
    np.testing.assert_array_equal(textures[1:], [textures[0]] * 4)


def test_write_mnf_matches_worked_example(tmp_path):
    values = np.array([[[1, 2, 4], [2, 4, 5], [4, 5, 9]], [[3, 1, 4], [2, 5, 3], [6, 4, 8]]], "uint8")
    mnf = write_mnf(
        write_raster(tmp_path / "a.tif", values),
        tmp_path / "b.tif",
        html=tmp_path / "b.html",
        run=Run(tile_size=2),
    )
    np.testing.assert_allclose(mnf.eigenvalues, [18.666076, 0.621595], atol=1e-6)
    np.testing.assert_allclose(mnf.vectors.T, [[2.293480, -0.669286], [-0.380149, 0.613025]], atol=1e-6)
    np.testing.assert_allclose(read_raster(tmp_path / "b.tif")[:, 0, 0], [-6.211155, 0.527423], atol=1e-5)
    assert "1 of 2 components hold more signal than noise" in (tmp_path / "b.html").read_text(
        encoding="utf-8"
    )


def test_write_mnf_with_nodata_matches_scipy(synthetic_scene, tmp_path):
    values = synthetic_scene.cube_values.astype(float)
    values[:, 5:9, 30:] = np.nan

    def compute_covariance(*parts):
        spectra = np.hstack([part.reshape(6, -1) for part in parts])
        return np.cov(spectra[:, ~np.isnan(spectra[0])])

    expected = eigh(
        compute_covariance(values), compute_covariance(np.diff(values, axis=1), np.diff(values, axis=2)) / 2
    )[0][::-1]
    constant = np.ones((1, 36, 36))
    mnf = write_mnf(write_raster(tmp_path / "a.tif", np.concatenate([values, constant])), tmp_path / "b.tif")
    np.testing.assert_allclose(mnf.eigenvalues, expected, rtol=1e-8)
    np.testing.assert_allclose(
        np.nanvar(read_raster(tmp_path / "b.tif"), axis=(1, 2), ddof=1), expected, rtol=1e-4
    )


@pytest.mark.parametrize("name", ["a.tif", "a.vrt"])
@pytest.mark.parametrize("finest", [True, False])
@pytest.mark.parametrize("masked", [True, False])
def test_stack_rasters_repeats_coarse_or_averages_fine_pixels(
    synthetic_scene, tmp_path, name, finest, masked
):
    area = Area(mask=create_layer([(format_box(0, 0, 2, 36),)]) if masked else None)
    stack_rasters([synthetic_scene.cube, synthetic_scene.pan], tmp_path / name, finest, area=area)
    cube = synthetic_scene.cube_values.repeat(3, 1).repeat(3, 2) if finest else synthetic_scene.cube_values
    pan = (
        synthetic_scene.pan_values
        if finest
        else synthetic_scene.pan_values.reshape(36, 3, 36, 3).mean(axis=(1, 3))
    )
    expected = np.concatenate([cube, pan[None]]).astype(float)
    expected[:, : masked * len(pan) // 18] = np.nan
    np.testing.assert_allclose(read_raster(tmp_path / name), expected, rtol=1e-6)
    metadata = gdal.Info(str(tmp_path / name), format="json")["bands"][1]["metadata"][""]
    assert (metadata["wavelength"], metadata["native_pixel_size"]) == ("550", "30")


@pytest.mark.parametrize("name", ["a.tif", "a.vrt"])
def test_stack_rasters_normalizes_valid_pixels_and_deduplicates_names(tmp_path, name):
    layers = [
        RasterSource(
            write_raster(tmp_path / f"{index}.tif", np.int16([values]), nodata=-9, scale=0.5), "same"
        )
        for index, values in enumerate([(2, 4, 10, -9), (7, 7, 7, 7)])
    ]
    stack_rasters(layers, tmp_path / name, normalise=True)
    np.testing.assert_array_equal(read_raster(tmp_path / name)[:, 0], [[0, 0.25, 1, np.nan], [0, 0, 0, 0]])
    assert read_band_names(tmp_path / name) == ["same 1: band 1", "same 2: band 1"]


def test_classify_on_stack_matches_texture_source_in_map_and_excluded_pixels(noisy_scene, tmp_path):
    synthetic_scene = noisy_scene
    write_textures(synthetic_scene.pan, tmp_path / "textures.tif", settings=FEW_TEXTURES)
    stack_rasters([synthetic_scene.cube, tmp_path / "textures.tif"], tmp_path / "stack.vrt")
    strips = create_layer(
        [
            (format_box(row + part * 4 / 3, col, 4 / 3, 4), label, f"{row} {col} {part}")
            for row, col, label in synthetic_scene.polygon_origins
            for part in range(3)
        ]
    )
    stacked, direct = (
        synthetic_scene.classify(tmp_path, Run(threads=4, tile_size=16), training=strips, **images)
        for images in ({"image": tmp_path / "stack.vrt"}, {"texture_image": synthetic_scene.pan})
    )
    np.testing.assert_array_equal(stacked[1], direct[1])
    assert stacked[0].accuracy.excluded_counts == direct[0].accuracy.excluded_counts
    assert direct[0].accuracy.excluded_counts["pixels_shared_with_training"] > 0


@pytest.mark.parametrize("write", [write_mnf, write_textures, stack_rasters])
def test_feature_workflows_warn_about_mask_without_crs(synthetic_scene, tmp_path, write):
    run, area = Run(), Area(mask=create_layer([(format_box(0, 0, 2, 2),)], "clouds", wkt=""))
    write(
        [synthetic_scene.cube] if write is stack_rasters else synthetic_scene.cube,
        tmp_path / "a.tif",
        area=area,
        run=run,
    )
    assert sum("'clouds'" in warning and "CRS" in warning for warning in run.warnings) == 1
