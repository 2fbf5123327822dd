import json
import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from fraction_scenes import SIZE, WAVELENGTHS
from osgeo import gdal
from support import NAMES, create_layer, format_box, format_point, read_band_names, read_raster, write_raster

from hyperveg.core.api import Area, FractionScene, HyperVegError, MapFiles, Run, apply_model
from hyperveg.core.model.archive import read_archive, write_archive


def compute_error(actual, scene):
    return np.abs(actual - scene.fractions).mean()


def test_library_alone_writes_named_bands_and_hectares_but_no_error(mixed_scene, tmp_path):
    files = {"json": tmp_path / "a.json", "html": tmp_path / "a.html"}
    result, _ = mixed_scene.map(tmp_path, files=files, library=mixed_scene.library)
    content = json.loads(files["json"].read_text())
    assert math.isnan(result.mean_absolute_error)
    assert content["mean_absolute_error"] is content["error_basis"] is None
    page = files["html"].read_text(encoding="utf-8")
    assert "The error of this map is unknown" in page
    assert "synthetic mixtures of the spectra of" in page
    assert "doi:10.1109/JSTARS.2016.2634859" in page
    assert read_band_names(tmp_path / "fractions.tif") == list(NAMES)
    expected_hectares = np.bincount(mixed_scene.squares.ravel()) * 0.04
    assert [item["hectares"] for item in content["classes"]] == pytest.approx(expected_hectares, rel=1e-4)
    assert pickle.loads(pickle.dumps(result)).as_json() == result.as_json()


def test_tiling_polygons_give_an_error_close_to_the_true_one(noisy_mixed_scene, tmp_path):
    scene = noisy_mixed_scene
    result, actual = scene.map(tmp_path, training=create_layer(scene.create_tiling_rows()))
    assert result.as_json()["error_basis"] == "reference_cover"
    assert len(result.error.reference) == SIZE**2
    assert result.mean_absolute_error == pytest.approx(compute_error(actual, scene), rel=0.15)
    assert result.mean_absolute_error < 0.1
    np.testing.assert_allclose(actual.sum(axis=0), 1, atol=1e-6)
    assert actual.min() == 0


@pytest.mark.parametrize("uses_points", [False, True])
def test_pure_samples_are_mixed_synthetically(mixed_scene, tmp_path, uses_points):
    points = [(format_point(row, col), NAMES[label]) for row, col, label in mixed_scene.patches]
    rows = points if uses_points else mixed_scene.create_patch_rows()
    result, actual = mixed_scene.map(tmp_path, training=create_layer(rows))
    assert result.as_json()["error_basis"] == "synthetic_mixtures"
    np.testing.assert_allclose(actual, mixed_scene.fractions, atol=1e-3)


def test_polygons_smaller_than_a_pixel_require_the_finer_image(mixed_scene, tmp_path):
    rows = [
        row for index, row in enumerate(mixed_scene.create_tiling_rows()) if not index % 3 + index // 36 % 3
    ]
    with pytest.raises(HyperVegError, match="No polygon of 'crop', 'grass', 'shrub' .* TEXTURE_SOURCE"):
        mixed_scene.map(tmp_path, training=create_layer(rows))
    result, actual = mixed_scene.map(tmp_path, training=create_layer(rows), texture_image=mixed_scene.fine)
    assert result.error is None
    assert compute_error(actual, mixed_scene) < 0.03


def test_finer_image_lowers_the_error_where_it_has_data(noisy_mixed_scene, tmp_path):
    scene, model_path = noisy_mixed_scene, tmp_path / "a.hvmodel"
    fine = write_raster(tmp_path / "fine.tif", scene.fine_values[:, :55], 10)
    rows = scene.create_tiling_rows()[: 12 * 36]
    training = create_layer([(*row, 1 + index // (6 * 36)) for index, row in enumerate(rows)])
    result, actual = scene.map(tmp_path, files={"model": model_path}, training=training, texture_image=fine)
    errors = np.abs(actual - scene.fractions).mean(axis=(0, 1))
    assert errors[:18].max() < 0.02 < errors[18:].min() <= errors.max() < 0.12
    assert result.methods[0].source == "counted_fine_map"
    assert (
        gdal.Open(str(tmp_path / "fractions.tif")).GetGeoTransform()
        == gdal.Open(scene.cube).GetGeoTransform()
    )
    applied = apply_model(model_path, scene.cube, MapFiles(tmp_path / "b.tif"), fine, run=Run(tile_size=16))
    np.testing.assert_array_equal(read_raster(tmp_path / "b.tif"), actual)
    assert applied.summary.hectares == result.summary.hectares


def test_counted_map_is_dropped_if_it_fails_on_mixed_pixels(mixed_scene, tmp_path):
    # The cube alone separates the patches, so the classifier gives each mixed pixel mostly to one class.
    training = create_layer(
        [(format_point(row + 1, col + 1), label) for row, col, label in mixed_scene.patches]
    )
    result, actual = mixed_scene.map(tmp_path, training=training, texture_image=mixed_scene.fine)
    assert compute_error(actual, mixed_scene) < result.mean_absolute_error + 0.005 < 0.02


def test_extra_image_is_used_and_its_gap_falls_back_to_the_cube(noisy_mixed_scene, tmp_path):
    scene, height = noisy_mixed_scene, noisy_mixed_scene.fractions.astype(np.float32)
    height[:, :, 18:] = np.nan
    _, expected = scene.map(tmp_path, plots=scene.create_plots())
    extra, model_path = write_raster(tmp_path / "height.tif", height), tmp_path / "a.hvmodel"
    _, actual = scene.map(
        tmp_path, files={"model": model_path}, plots=scene.create_plots(), extra_images=[extra]
    )
    np.testing.assert_array_equal(actual[:, :, 18:], expected[:, :, 18:])
    assert np.abs(actual - scene.fractions)[:, :, :18].mean() < compute_error(expected, scene) / 2
    apply_model(model_path, scene.cube, MapFiles(tmp_path / "b.tif"), extra_images=[extra])
    np.testing.assert_array_equal(read_raster(tmp_path / "b.tif"), actual)


@pytest.mark.parametrize(
    "convert", [float, lambda x: 100 * x, lambda x: f"{100 * x:.4f} %".replace(".", ",")]
)
def test_one_cover_field_gives_that_class_and_the_rest(mixed_scene, tmp_path, convert):
    _, actual = mixed_scene.map(tmp_path, plots=mixed_scene.create_plots(1, convert))
    assert read_band_names(tmp_path / "fractions.tif") == ["crop", "other"]
    np.testing.assert_allclose(actual, [mixed_scene.fractions[0], 1 - mixed_scene.fractions[0]], atol=1e-4)


def test_polygon_plot_is_the_mean_of_its_pixels(mixed_scene, tmp_path):
    origins = [(row, col) for row in range(0, SIZE, 4) for col in range(0, SIZE, 4)]
    rows = [
        (format_box(r, c, 2, 3), mixed_scene.fractions[1, r : r + 2, c : c + 3].mean()) for r, c in origins
    ]
    run, rows[0] = Run(), (rows[0][0], None)
    result, actual = mixed_scene.map(tmp_path, run, plots={"grass": create_layer(rows)})
    assert len(result.error.reference) == len(rows) - 1
    assert run.warnings == [
        "Plots of 'samples' skipped for an empty cover value or no usable pixel: 1 (feature ids 1)."
    ]
    np.testing.assert_allclose(actual[0], mixed_scene.fractions[1], atol=1e-4)


def test_error_does_not_reward_memorized_groups(tmp_path, mixed_scene):
    rng = np.random.RandomState(0)
    sites = rng.permutation(SIZE**2).reshape(SIZE, SIZE) % 12
    cube = write_raster(tmp_path / "c.tif", rng.normal(rng.normal(5, 1, (20, 12))[:, sites], 0.01))
    cover = rng.uniform(size=12)
    rows = [
        (format_point(*pixel), cover[synthetic_scene], int(synthetic_scene))
        for pixel, synthetic_scene in np.ndenumerate(sites)
    ]
    result, _ = mixed_scene.map(tmp_path, image=cube, plots={"grass": create_layer(rows)})
    assert result.error.group_count == 12
    assert (
        result.error.interval[0, -1] + 0.02 < result.mean_absolute_error < result.error.interval[1, -1] - 0.02
    )
    assert result.mean_absolute_error > 0.8 * np.abs(cover - cover.mean()).mean()


def test_plots_score_a_library_with_more_classes(mixed_scene, tmp_path):
    result, _ = mixed_scene.map(tmp_path, plots=mixed_scene.create_plots(1), library=mixed_scene.library)
    (score,) = (item for item in result.methods if item.source == "library_mixtures")
    assert score.mean_absolute_error < 0.02
    with pytest.raises(
        HyperVegError, match=r"LIBRARY \(crop, grass, shrub\) and of TRAINING \(tree, other\)"
    ):
        mixed_scene.map(
            tmp_path, plots={"tree": mixed_scene.create_plots()["crop"]}, library=mixed_scene.library
        )


@pytest.mark.parametrize(
    ("value", "message"),
    [(-9999, "'crop' is '-9999' in feature 1 "), ("<5", "is '<5'"), (1.5, "cover of 150 % in feature 1 ")],
)
def test_invalid_cover_value_is_named(mixed_scene, tmp_path, value, message):
    layer = mixed_scene.create_plots()["crop"]
    layer = replace(layer, features=[layer.features[0]._replace(label=value), *layer.features[1:]])
    with pytest.raises(HyperVegError, match=message):
        mixed_scene.map(tmp_path, plots={"crop": layer})


def test_fraction_scene_requires_training_data(mixed_scene):
    with pytest.raises(HyperVegError, match="Give TRAINING .* or LIBRARY"):
        FractionScene(mixed_scene.cube)


def test_result_is_independent_of_tiles_threads_and_feature_order(noisy_mixed_scene, tmp_path):
    scene, area = noisy_mixed_scene, Area(mask=create_layer([(format_box(0, 0, 3, 5), None)]))
    plots = scene.create_plots()
    expected_result, expected = scene.map(tmp_path, Run(threads=1), plots=plots, area=area)
    plots = {name: replace(layer, features=layer.features[::-1]) for name, layer in plots.items()}
    result, actual = scene.map(tmp_path, Run(threads=3, tile_size=7), plots=plots, area=area)
    np.testing.assert_array_equal(actual, expected)
    assert result.as_json() == expected_result.as_json()
    assert np.isnan(actual[:, :3, :5]).all()
    assert result.summary.pixel_count == SIZE**2 - 15


def test_apply_model_checks_units_and_the_model_file(mixed_scene, tmp_path):
    path, files = tmp_path / "a.hvmodel", MapFiles(tmp_path / "b.tif", html=tmp_path / "b.html")
    mixed_scene.map(tmp_path, files={"model": path}, library=mixed_scene.library)
    cube = write_raster(tmp_path / "c.tif", mixed_scene.values * 100, wavelengths=WAVELENGTHS.tolist())
    with pytest.raises(HyperVegError, match="INPUT_SCALE to 0.01"):
        apply_model(path, cube, files)
    apply_model(path, cube, files, input_scale=0.01)
    np.testing.assert_allclose(read_raster(files.map), mixed_scene.fractions, atol=1e-4)
    assert "Mapped cover" in files.html.read_text()
    document = read_archive(path)
    document["regressors"][0]["arrays"]["intercepts"] = np.zeros(2)
    write_archive(document, path)
    with pytest.raises(HyperVegError, match=r"intercepts has shape \(2,\); expected \(3,\)"):
        apply_model(path, mixed_scene.cube, files)
