import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from osgeo import gdal
from scipy.ndimage import label
from support import ROOT, create_layer, get_real_data_path, read_raster, write_raster

from hyperveg.core.api import HyperVegError, MapFiles, Run, apply_model, assess_map, classify, map_vegetation
from hyperveg.core.raster.legend import MapClass, create_unclassified
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.transfer.applicability import Applicability, fit_applicability

CLOUD = np.s_[30:, 30:]  # the last parcel


@pytest.fixture(scope="module")
def cloudy(synthetic_scene, tmp_path_factory):
    """Map a scene whose last two parcels are validation samples, of which one is under cloud."""
    directory, values = tmp_path_factory.mktemp("cloudy"), synthetic_scene.cube_values.copy()
    values[:, *CLOUD] = 7000
    image = write_raster(directory / "cube.tif", values, wavelengths=synthetic_scene.WAVELENGTHS)
    names = "map.tif", "probability.tif", "confidence.tif", "a.hvmodel", None, "a.json", "dissimilarity.tif"
    files, validation = (
        MapFiles(*(name and directory / name for name in names)),
        create_layer(synthetic_scene.rows[-3:]),
    )
    scene = synthetic_scene.create_scene(
        image=image, training=create_layer(synthetic_scene.rows[:12]), validation=validation
    )
    return SimpleNamespace(scene=scene, files=files, result=map_vegetation(scene, files))


def test_map_vegetation_leaves_cloud_unclassified(synthetic_scene, cloudy):
    is_cloud = np.zeros((36, 36), bool)
    is_cloud[CLOUD] = True
    actual = read_raster(cloudy.files.map)
    np.testing.assert_array_equal(actual == 254, is_cloud)
    np.testing.assert_array_equal(read_raster(cloudy.files.dissimilarity) > 1, is_cloud)
    np.testing.assert_array_equal(read_raster(cloudy.files.confidence) == 0, is_cloud)
    assert len(read_raster(cloudy.files.probability)) == 3
    dataset = gdal.Open(str(cloudy.files.map))
    assert dataset.GetRasterBand(1).GetDefaultRAT().GetValueAsString(3, 1) == "Unclassified"
    assert 'label="Unclassified"' in cloudy.files.map.with_suffix(".qml").read_text()


def test_map_vegetation_reports_unclassified_area(cloudy):
    content = json.loads(cloudy.files.json.read_text())
    assert content["unclassified"]["pixels"] == 36
    assert content["unclassified"]["hectares"] == pytest.approx(36 * 0.09, rel=2e-3)
    assert content["unclassified_percent"] == pytest.approx(100 / 36)
    assert len(content["classes"]) == 3


def test_accuracy_counts_unclassified_as_error(cloudy):
    run = Run()
    for result in (cloudy.result, assess_map(cloudy.files.map, cloudy.scene.validation, run=run)):
        assert result.overall_accuracy == pytest.approx(2 / 3)
        assert result.accuracy.coverage == (3, 3)
        assert result.accuracy.names[-1] == "Unclassified"
    assert not [text for text in run.warnings if "Unclassified" in text]


def test_map_vegetation_scores_unclassified_pixels_of_held_out_training_polygons(
    synthetic_scene, cloudy, tmp_path
):
    """No other sample is under the cloud, so the fold that holds it out leaves it Unclassified."""
    scene = replace(cloudy.scene, training=create_layer(synthetic_scene.rows[-12:]), validation=None)
    accuracy = map_vegetation(scene, MapFiles(tmp_path / "map.tif")).accuracy
    assert accuracy.matrix[accuracy.names.index("Unclassified")].sum() == 16


@pytest.mark.parametrize("tile_size", [0, 7])
def test_apply_model_reproduces_unclassified(cloudy, tmp_path, tile_size):
    files = MapFiles(tmp_path / "map.tif", dissimilarity=tmp_path / "dissimilarity.tif")
    result = apply_model(cloudy.files.model, cloudy.scene.image, files, run=Run(tile_size=tile_size))
    np.testing.assert_array_equal(read_raster(files.map), read_raster(cloudy.files.map))
    np.testing.assert_array_equal(read_raster(files.dissimilarity), read_raster(cloudy.files.dissimilarity))
    assert result.pixels[254] == 36


def test_apply_model_classifies_every_pixel_on_request(cloudy, tmp_path):
    files = MapFiles(tmp_path / "map.tif", dissimilarity=tmp_path / "dissimilarity.tif")
    result = apply_model(cloudy.files.model, cloudy.scene.image, files, leave_unclassified=False)
    assert set(np.unique(read_raster(files.map))) == set(result.pixels) == {1, 2, 3}
    assert (read_raster(files.dissimilarity)[CLOUD] > 1).all()


def test_model_of_classify_classifies_every_pixel(cloudy, tmp_path):
    files = MapFiles(tmp_path / "map.tif", model=tmp_path / "a.hvmodel")
    classify(cloudy.scene, files, None)
    result = apply_model(files.model, cloudy.scene.image, MapFiles(tmp_path / "applied.tif"))
    assert set(np.unique(read_raster(files.map))) == set(result.pixels) == {1, 2, 3}


def test_finer_map_is_the_same_with_and_without_dissimilarity_output(synthetic_scene, cloudy, tmp_path):
    files = MapFiles(tmp_path / "map.tif", model=tmp_path / "a.hvmodel")
    map_vegetation(replace(cloudy.scene, texture_image=synthetic_scene.pan), files, Run(tile_size=40))
    applied = MapFiles(tmp_path / "applied.tif", dissimilarity=tmp_path / "dissimilarity.tif")
    apply_model(files.model, cloudy.scene.image, applied, synthetic_scene.pan)
    is_unclassified = read_raster(files.map) == 254
    np.testing.assert_array_equal(is_unclassified, read_raster(applied.dissimilarity) > 1)
    assert is_unclassified[90:, 90:].all()
    assert is_unclassified.sum() <= 20 * 20


def test_apply_model_rejects_dissimilarity_of_format_1(tmp_path):
    directory = ROOT / "tests/model/version_1/kinds"
    files = MapFiles(tmp_path / "map.tif", dissimilarity=tmp_path / "dissimilarity.tif")
    with pytest.raises(HyperVegError, match="OUTPUT_DISSIMILARITY"):
        apply_model(directory / "forest.hvmodel", directory / "cube.tif", files)
    assert not list(tmp_path.iterdir())


def test_create_unclassified_avoids_codes_and_names_of_classes():
    entry = create_unclassified([MapClass(254, "unclassified", "#111111"), MapClass(253, "b", "#222222")])
    assert (entry.code, entry.name) == (252, "Unclassified (unlike the training data)")
    assert entry.is_unclassified


def test_compute_dissimilarity_divides_distance_by_radius():
    """The point (3, 4) has the component 3 and the residual 4."""
    prototypes, inverse_radii = np.array([[0.0, 0], [3, 2]]), np.array([0.1, 1])
    applicability = Applicability(np.ones(2), np.full(2, 0.5), np.eye(2)[:1], prototypes, inverse_radii)
    actual = applicability.compute_dissimilarity(np.array([[7, 7, np.nan], [9, 5, 0]]))
    np.testing.assert_allclose(actual, [0.5, 0, np.nan], atol=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_fit_applicability_includes_mixtures_of_tight_classes(seed):
    rng, labels = np.random.RandomState(seed), np.arange(200) % 4
    endmembers = rng.uniform(0, 0.5, (4, 30))
    applicability = fit_applicability(rng.normal(endmembers[labels], 0.002), labels, np.arange(200) % 12, rng)
    pairs, fractions = endmembers[rng.randint(4, size=(2, 300))], rng.rand(300, 1)
    mixtures = fractions * pairs[0] + (1 - fractions) * pairs[1]
    assert applicability.compute_dissimilarity(mixtures.T).max() <= 1
    assert applicability.compute_dissimilarity(rng.uniform(0, 0.5, (30, 50))).min() > 1


@pytest.mark.parametrize("name", ["enmap_potsdam", "indian_pines"])
def test_fit_applicability_separates_cloud_from_held_out_pixels(name):

    cube, labels = (get_real_data_path(f"{name}/{file}.tif") for file in ("cube", "labels"))
    reader, labels = RasterReader(cube), read_raster(labels).astype(int)
    values = reader.read(reader.grid.window, reader.bands)
    values = values[~np.isnan(values).all(axis=(1, 2))]
    mask = (labels > 0) & (labels < 255) & ~np.isnan(values).any(axis=0)
    groups = sum(label(labels == code)[0] for code in np.unique(labels[mask]))[mask]
    spectra, labels, is_training = values[:, mask].T, labels[mask], groups % 2 == 1
    applicability = fit_applicability(
        *(array[is_training][::3] for array in (spectra, labels, groups)), np.random.RandomState(0)
    )
    cloud = np.outer(np.percentile(spectra, 99, axis=0), np.linspace(1.6, 2.5, 50))
    assert (applicability.compute_dissimilarity(spectra[~is_training].T) > 1).mean() < 0.02
    assert (applicability.compute_dissimilarity(cloud) > 1).mean() > 0.95
