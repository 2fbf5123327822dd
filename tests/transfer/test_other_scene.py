import json
from types import SimpleNamespace

import numpy as np
import pytest
from osgeo import gdal
from support import NORTH, ROOT, WEST, read_raster, write_raster

from hyperveg.core.api import Area, Extent, HyperVegError, MapFiles, Run, apply_model, classify
from hyperveg.core.fractions.serialization import load_any_model
from hyperveg.core.raster.grid import Window
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.transfer.band_regression import ReferenceSpectra
from hyperveg.core.transfer.input_matching import match_input
from hyperveg.core.transfer.spectral_resampling import compute_band_weights

WAVELENGTHS = np.arange(400.0, 1000, 10)


def compute_spectra(wavelengths):
    """Return (band_count, 3): two kinds of vegetation, and soil."""
    red_edge = 1 / (1 + np.exp((715 - wavelengths) / 20))
    return np.column_stack([0.04 + 0.4 * red_edge, 0.08 + 0.2 * red_edge, wavelengths / 3000])


@pytest.fixture(scope="module")
def trained(synthetic_scene, tmp_path_factory):
    directory, rng = tmp_path_factory.mktemp("trained"), np.random.RandomState(0)
    illumination = rng.uniform(0.9, 1.1, (36, 36))

    def render_cube(wavelengths):
        values = compute_spectra(wavelengths)[:, synthetic_scene.class_indices] * illumination
        return np.random.RandomState(1).normal(values, 0.002).astype(np.float32)

    values, files = render_cube(WAVELENGTHS), MapFiles(directory / "map.tif", model=directory / "a.hvmodel")
    image = write_raster(directory / "cube.tif", values, wavelengths=WAVELENGTHS.tolist())
    classify(synthetic_scene.create_scene(image=image), files, None)
    return SimpleNamespace(
        model=files.model, image=image, values=values, render_cube=render_cube, map=read_raster(files.map)
    )


@pytest.fixture
def apply_to_values(trained, tmp_path):
    def apply_to_values(values, wavelengths=WAVELENGTHS, size=30, **options):
        image = write_raster(
            tmp_path / "new.tif", values.astype(np.float32), size, wavelengths=list(wavelengths)
        )
        files, run = MapFiles(tmp_path / "map.tif", json=tmp_path / "a.json"), Run()
        apply_model(trained.model, image, files, run=run, **options)
        return read_raster(files.map), json.loads(files.json.read_text())

    return apply_to_values


def read_adapted(trained, image, area=Area()):  # noqa: B008
    signature = load_any_model(trained.model).features.inputs["INPUT"]
    raster, _ = match_input("INPUT", RasterReader(image, area), signature, None, 1, Run())
    return raster, raster.read(raster.grid.window, raster.bands)


def test_adapted_raster_is_empty_reads_only_neighboring_bands(trained, tmp_path):
    values = trained.render_cube(WAVELENGTHS + 3)
    values[:, :10] = np.nan
    source = RasterReader(write_raster(tmp_path / "new.tif", values, wavelengths=list(WAVELENGTHS + 3)))
    signature = load_any_model(trained.model).features.inputs["INPUT"]
    reference = ReferenceSpectra(signature.band_numbers, compute_spectra(WAVELENGTHS).T)
    raster, _ = match_input("INPUT", source, signature, reference, 1, Run())
    band_counts = []
    with source.observe_reads(lambda window, bands, planes: band_counts.append(len(bands))):
        actual = [raster.is_empty(Window(0, 0, height, 36), raster.bands) for height in (10, 11)]
    assert actual == [True, False]
    assert band_counts == [2, 2]


def test_match_input_returns_matching_raster_itself(trained):
    assert type(read_adapted(trained, trained.image)[0]) is RasterReader


@pytest.mark.parametrize(
    "wavelengths",
    [WAVELENGTHS + 3, WAVELENGTHS[::-1], np.arange(380.0, 1100, 4), np.delete(WAVELENGTHS, [0, 30, 31, 32])],
)
def test_apply_model_matches_bands_by_wavelength(trained, apply_to_values, wavelengths):
    actual, content = apply_to_values(trained.render_cube(wavelengths), wavelengths)
    assert (actual == trained.map).mean() > 0.99
    assert "is adapted to the model" in content["warnings"][0]


def test_apply_model_bridges_and_names_empty_bands(trained, apply_to_values):
    values = trained.values.copy()
    values[20:22], values[40, :10] = np.nan, np.nan
    actual, content = apply_to_values(values)
    np.testing.assert_array_equal(actual, trained.map)
    assert content["inputs"][0]["bridged_wavelengths"] == [600, 610, 800]
    assert "600-610, 800 nm" in content["warnings"][0]


@pytest.mark.parametrize(
    ("selection", "has_wavelengths", "message"),
    [
        (np.s_[:40], True, "no usable bands at 800-990 nm"),
        (np.r_[:20, 35:60], True, "no usable bands at 600-740 nm"),
        (np.s_[::5], True, "no usable bands at 410-440, "),
        (np.s_[:59], False, "Number of bands: 59 in the image, 60 in the model"),
    ],
)
def test_apply_model_rejects_missing_bands(trained, apply_to_values, selection, has_wavelengths, message):
    with pytest.raises(HyperVegError, match=message):
        apply_to_values(trained.values[selection], WAVELENGTHS[selection] if has_wavelengths else ())


def test_compute_band_weights_widens_response_to_fwhm():
    """Variances add under convolution: 10² = 6² + 8²."""
    wavelengths = np.arange(450.0, 550, 0.5)
    weights = compute_band_weights(501, 10, wavelengths, 6)
    assert weights @ wavelengths == pytest.approx(501)
    assert 2.3548 * np.sqrt(weights @ (wavelengths - 501) ** 2) == pytest.approx(8, rel=0.05)


@pytest.mark.parametrize(
    ("size", "method"), [(15, "average"), (20, "average"), (31, "bilinear"), (60, "bilinear")]
)
def test_match_input_resamples_pixels_as_gdal_does(trained, tmp_path, size, method):
    image = write_raster(tmp_path / "a.tif", trained.values, size, wavelengths=WAVELENGTHS.tolist())
    raster, actual = read_adapted(trained, image)
    bounds = WEST, NORTH - 30 * raster.grid.height, WEST + 30 * raster.grid.width, NORTH
    expected = gdal.Warp("", image, format="MEM", xRes=30, yRes=30, outputBounds=bounds, resampleAlg=method)
    assert raster.grid.width == round(36 * size / 30)
    np.testing.assert_allclose(actual, expected.ReadAsArray(), atol=1e-5)


def test_match_input_keeps_nodata_and_pixel_origin_under_extent(trained, tmp_path):
    values = trained.values.copy()
    values[:, 10:12, 10:12] = np.nan
    image = write_raster(tmp_path / "a.tif", values, 45, wavelengths=WAVELENGTHS.tolist())
    _, whole = read_adapted(trained, image)
    extent = Extent(x_min=WEST + 225, x_max=WEST + 900, y_min=NORTH - 900, y_max=NORTH - 225, crs="")
    raster, part = read_adapted(trained, image, Area(extent))
    offset = round((raster.grid.transform[0] - WEST) / 30)
    assert np.argwhere(np.isnan(whole[0])).tolist() == [
        [row, col] for row in (15, 16, 17) for col in (15, 16, 17)
    ]
    np.testing.assert_array_equal(part[:, 2:12, 2:12], whole[:, offset:, offset:][:, 2:12, 2:12])


@pytest.mark.parametrize("size", [14, 61])
def test_apply_model_rejects_pixel_size_over_twice_off(trained, apply_to_values, size):
    with pytest.raises(HyperVegError, match=f"Pixel size: {size} in the image, 30 in the model"):
        apply_to_values(trained.values, size=size)


@pytest.mark.parametrize(("factor", "scale"), [(0.1, "10"), (1 / np.pi, "3.14"), (1e4, "0.0001"), (0.5, "2")])
def test_apply_model_names_input_scale_that_restores_map(trained, apply_to_values, tmp_path, factor, scale):
    with pytest.raises(HyperVegError, match=f"set INPUT_SCALE to {scale};"):
        apply_to_values(trained.values * factor)
    assert not (tmp_path / "map.tif").exists()
    actual, content = apply_to_values(trained.values * factor, input_scale=float(scale))
    np.testing.assert_array_equal(actual, trained.map)
    assert content["warnings"] == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda values, _: values + 0.1, r"offset by about \+0.1 "),
        (lambda values, _: values * (700 / WAVELENGTHS[:, None, None]) ** 3, "radiance"),
        (lambda values, rng: rng.uniform(0, 0.4, values.shape), "No pixel resembles"),
        (lambda values, rng: rng.normal(values.mean((1, 2), keepdims=True), 0.04, values.shape), "No pixel"),
    ],
)
def test_apply_model_rejects_other_radiometry(trained, apply_to_values, change, message):
    with pytest.raises(HyperVegError, match=message):
        apply_to_values(change(trained.values, np.random.RandomState(0)))


def test_apply_model_reports_drift(trained, apply_to_values):
    _, content = apply_to_values(trained.values * 1.3)
    assert content["spectral_drift"]["factor"] == pytest.approx(1.3, rel=0.03)
    assert "drift" in content["warnings"][0]


@pytest.mark.parametrize("row_count", [34, 36])
@pytest.mark.parametrize("spectrum", [np.full(60, 0.7), 0.04 * np.exp((400 - WAVELENGTHS) / 200)])
def test_apply_model_accepts_tile_of_cloud_or_sea(trained, apply_to_values, spectrum, row_count):
    values = trained.values.copy()
    values[:, :row_count] = spectrum[:, None, None]
    actual, content = apply_to_values(values)
    np.testing.assert_array_equal(actual[row_count:], trained.map[row_count:])
    assert ["only cloud or water" in text for text in content["warnings"]] == [True] * (row_count == 36)


@pytest.mark.parametrize("scale", [0, -1, float("nan")])
def test_apply_model_rejects_invalid_input_scale(trained, apply_to_values, scale):
    with pytest.raises(HyperVegError, match=r"(?i)INPUT_SCALE"):
        apply_to_values(trained.values, input_scale=scale)


def test_apply_model_rejects_finer_image_in_other_units(synthetic_scene, tmp_path):
    files = MapFiles(tmp_path / "map.tif", model=tmp_path / "a.hvmodel")
    classify(synthetic_scene.create_scene(texture_image=synthetic_scene.pan), files, None)
    pan = write_raster(tmp_path / "pan.tif", synthetic_scene.pan_values, 10, scale=0.1)
    with pytest.raises(HyperVegError, match=r"TEXTURE_SOURCE 'pan\.tif' does not match"):
        apply_model(files.model, synthetic_scene.cube, MapFiles(tmp_path / "applied.tif"), pan)


@pytest.mark.parametrize("name", ["forest", "svm_mnf_gaussian"])
def test_apply_model_adapts_scene_to_format_1(tmp_path, name):
    directory = ROOT / "tests/model/version_1/kinds"
    cube, files = RasterReader(directory / "cube.tif"), MapFiles(tmp_path / "map.tif")
    values = 1024 * cube.read(cube.grid.window, cube.bands)[::-1]
    wavelengths = [band.wavelength for band in cube.bands][::-1]
    image = write_raster(tmp_path / "a.tif", values, transform=cube.grid.transform, wavelengths=wavelengths)
    arguments = directory / f"{name}.hvmodel", image, files, directory / "pan.tif"
    with pytest.raises(HyperVegError, match="scale factor missing.*INPUT_SCALE"):
        apply_model(*arguments)
    apply_model(*arguments, input_scale=1 / 1024)
    with np.load(directory / f"{name}.npz") as expected:
        np.testing.assert_array_equal(read_raster(files.map), expected["map"])
