import numpy as np
import pytest
from support import read_raster, write_raster

from hyperveg.core.api import MapFiles, Run, apply_model, classify, map_vegetation
from hyperveg.core.transfer.radiometry import is_noise

CLASS_SPECTRA = np.array([[0.10, 0.11, 0.12, 0.14, 0.15, 0.16]]) + [[0], [0.02], [0.04]]
ZIGZAG = np.tile([0.9, 0.0], 3)


def draw_spectra(count, rng):
    return rng.normal(CLASS_SPECTRA[rng.randint(3, size=count)], 0.002)


@pytest.mark.parametrize("percent", [1, 5, 25, 49])
@pytest.mark.parametrize("kind", ["zigzag", "noise"])
def test_is_noise_ignores_minority_of_outliers(kind, percent):
    rng = np.random.RandomState(0)
    scene, count = draw_spectra(1000, rng), 10 * percent
    scene[:count] = ZIGZAG if kind == "zigzag" else rng.uniform(0, 1, (count, 6))
    assert not is_noise(scene, draw_spectra(300, rng))


def test_is_noise_detects_six_bands_of_noise():
    rng = np.random.RandomState(0)
    assert is_noise(rng.normal(CLASS_SPECTRA[1], 0.02, (1000, 6)), draw_spectra(300, rng))


def train_and_apply(synthetic_scene, directory, training_values, values, train=classify):
    """Return the maps of training and of `apply_model`, and the warnings of the latter."""
    files, run = MapFiles(directory / "map.tif", model=directory / "a.hvmodel"), Run()
    images = [
        write_raster(directory / name, item.astype(np.float32))
        for name, item in (("training.tif", training_values), ("other.tif", values))
    ]
    train(synthetic_scene.create_scene(image=images[0]), files, None)
    apply_model(files.model, images[1], MapFiles(directory / "applied.tif"), run=run)
    return read_raster(files.map), read_raster(directory / "applied.tif"), run.warnings


def render_scene(synthetic_scene, extra_row_count):
    """Return six bands of the labeled site, above `extra_row_count` unlabeled rows."""
    class_indices = np.pad(synthetic_scene.class_indices, ((0, extra_row_count), (0, 0)))
    return np.random.RandomState(0).normal(CLASS_SPECTRA.T[:, class_indices], 0.002)


def test_apply_model_accepts_other_scene_with_zigzag_pixels(synthetic_scene, tmp_path):
    training_values = render_scene(synthetic_scene, 2)
    values = training_values.copy()
    values[:, 36:] = ZIGZAG[:, None, None]
    expected, actual, warnings = train_and_apply(synthetic_scene, tmp_path, training_values, values)
    np.testing.assert_array_equal(actual[:36], expected[:36])
    assert warnings == []


@pytest.mark.parametrize(
    ("extra_row_count", "train"), [(2, classify), (200, classify), (200, map_vegetation)]
)
def test_apply_model_accepts_training_scene_with_any_fraction_of_noise(
    synthetic_scene, tmp_path, extra_row_count, train
):
    values = render_scene(synthetic_scene, extra_row_count)
    values[:, 36:] = np.random.RandomState(1).uniform(0, 1, values[:, 36:].shape)
    expected, actual, warnings = train_and_apply(synthetic_scene, tmp_path, values, values, train)
    np.testing.assert_array_equal(actual, expected)
    assert [text for text in warnings if "Unclassified" not in text] == []
