"""`suggest_samples` on a scene whose doubtful pixels are known."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from support import NORTH, ROOT, WEST, create_layer, format_box, read_raster, write_raster

from hyperveg.core.api import (
    Area,
    Extent,
    HyperVegError,
    MapFiles,
    Run,
    Scene,
    map_vegetation,
    suggest_samples,
)
from hyperveg.core.samples.suggestions import Candidates, select_suggestions
from hyperveg.core.workflows import suggestion_candidates

NAMES = ("crop", "grass", "shrub")
BOXES = [(row, 20 * label + col, label) for label in range(3) for row in (1, 12) for col in (2, 13)]
TRAINING = create_layer([(format_box(row, col, 4, 4), NAMES[label]) for row, col, label in BOXES])


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """Return a model and a cube: three classes side by side, above a crop-grass mixture and unknown cover."""
    directory, rng = tmp_path_factory.mktemp("suggestions"), np.random.RandomState(1)
    spectra = rng.uniform(1000, 3000, (6, 3))
    spectra = np.column_stack([spectra, spectra[:, :2].mean(axis=1), np.full(6, 7000)])
    covers = np.tile(np.arange(60) // 20, (40, 1))
    covers[25:, :30], covers[30:, 48:] = 3, 4
    cube = write_raster(directory / "cube.tif", rng.normal(spectra[:, covers], 60).astype(np.int16))
    files = MapFiles(directory / "map.tif", model=directory / "model.hvmodel")
    map_vegetation(Scene(cube, TRAINING, validation_share=0), files)
    return files.model, cube


def get_pixels(suggestions):
    return np.array([((NORTH - item.y) / 30 - 0.5, (item.x - WEST) / 30 - 0.5) for item in suggestions])


def test_suggest_samples_finds_unknown_cover_and_mixture(inputs):
    suggestions = suggest_samples(*inputs, TRAINING, count=10)
    pixels = get_pixels(suggestions)
    assert [item.rank for item in suggestions] == list(range(1, 11))
    assert [item.reason for item in suggestions] == ["unlike any sample"] * 3 + ["uncertain"] * 7
    assert (pixels[:3] >= (30, 48)).all()
    assert (pixels[3:, 0] >= 25).all() and (pixels[3:, 1] < 30).all()
    assert {frozenset((item.predicted, item.runner_up)) for item in suggestions[3:]} == {frozenset(NAMES[:2])}


def test_suggest_samples_keeps_distance_and_warns_when_scene_is_full(inputs):
    run, unlabeled = Run(), create_layer([(format_box(10, 0, 30, 55), None)])
    pixels = get_pixels(suggest_samples(*inputs, unlabeled, count=500, run=run))
    assert 20 < len(pixels) < 100 and (pixels == pixels.round()).all()
    assert pdist(pixels, "chebyshev").min() == 3
    assert cdist(pixels, np.argwhere(np.ones((30, 55))) + np.array([10, 0]), "chebyshev").min() == 3
    assert any("COUNT is 500" in text for text in run.warnings)


def test_suggest_samples_stays_within_extent_and_outside_mask(inputs):
    area = Area(
        Extent(WEST, NORTH - 1200, WEST + 900, NORTH), create_layer([(format_box(25, 0, 15, 60), "")])
    )
    assert (get_pixels(suggest_samples(*inputs, area=area)) < (24, 29)).all()


def test_suggest_samples_ignores_tile_size_and_threads(inputs, monkeypatch):
    monkeypatch.setattr(suggestion_candidates, "WINDOW_SIZE", 16)
    first, second = (suggest_samples(*inputs, TRAINING, run=run) for run in (Run(None, 1), Run(None, 3, 7)))
    assert first == second


def test_suggest_samples_reads_bounded_part_of_large_scene(inputs, monkeypatch):
    monkeypatch.setattr(suggestion_candidates, "WINDOW_SIZE", 10)
    monkeypatch.setattr(suggestion_candidates, "WINDOW_COUNT", 2)
    pixels = get_pixels(suggest_samples(*inputs, count=100))
    assert len(np.unique(pixels // 10, axis=0)) in (2, 3)


def test_suggest_samples_accepts_format_1_model():
    directory = ROOT / "tests/model/version_1"
    suggestions = suggest_samples(
        directory / "model.hvmodel", directory / "cube.tif", count=3, texture_image=directory / "pan.tif"
    )
    assert [(item.reason, item.dissimilarity) for item in suggestions] == [("uncertain", None)] * 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "COUNT"),
        ({"count": 501}, "COUNT"),
        ({"class_field": "Rank"}, "CLASS_FIELD 'Rank'"),
        ({"training": create_layer([(format_box(0, 0, 40, 60), "crop")])}, "no valid pixel"),
    ],
)
def test_suggest_samples_rejects_bad_input_and_writes_nothing(inputs, tmp_path, options, message):
    with pytest.raises(HyperVegError, match=message):
        suggest_samples(*inputs, output=tmp_path / "points.gpkg", **options)
    assert list(tmp_path.iterdir()) == []


def test_select_suggestions_takes_homogeneous_pixel_of_each_uncertain_cluster():
    rng, clusters = np.random.RandomState(0), np.repeat(np.arange(4), [60, 25, 15, 300])
    first_probabilities = np.array([0.5, 0.6, 0.3, 1])[clusters]
    local_variances = rng.uniform(size=(400, 1)).repeat(2, axis=1)
    candidates = Candidates(
        np.column_stack([np.arange(400) * 5, np.zeros(400)]),
        rng.normal(first_probabilities[:, None], 0.005, (400, 2)),
        local_variances,
        np.column_stack([first_probabilities, 1 - first_probabilities]),
        np.zeros(400),
    )
    indices = select_suggestions(candidates, 3, 3, rng, Run())
    assert clusters[indices].tolist() == [0, 1, 2]
    for index in indices:
        assert local_variances[index, 0] <= np.median(local_variances[clusters == clusters[index]])


def test_suggest_samples_uses_finer_grid_and_extra_image_with_gaps(noisy_scene, tmp_path):
    heights = noisy_scene.class_indices.astype(np.float32)
    heights[:, 20:] = np.nan
    images = {
        "texture_image": noisy_scene.pan,
        "extra_images": [write_raster(tmp_path / "height.tif", heights)],
    }
    training = create_layer(noisy_scene.rows[:12])
    scene = noisy_scene.create_scene(training=training, validation_share=0, samples_per_class=60, **images)
    files = MapFiles(tmp_path / "map.tif", tmp_path / "probability.tif", model=tmp_path / "model.hvmodel")
    map_vegetation(scene, files)
    suggestions = suggest_samples(files.model, noisy_scene.cube, training, count=6, **images)
    assert pdist(get_pixels(suggestions), "chebyshev").min() > 2.999
    assert [item.reason for item in suggestions[2:]] == ["uncertain"] * 4
    for item in suggestions[2:]:
        probabilities = read_raster(files.probability)[:, int(NORTH - item.y) // 10, int(item.x - WEST) // 10]
        second, first = np.argsort(probabilities)[-2:]
        assert (item.predicted, item.runner_up) == (NAMES[first], NAMES[second])
        assert item.margin == pytest.approx(probabilities[first] - probabilities[second], abs=1e-3)
