"""What must never change a result, and what must always be able to stop a run."""

import time

import numpy as np
import pytest
from support import FEW_TEXTURES, RecordingListener, create_layer, read_raster

from hyperveg.core import api

WORKFLOWS = {
    "classify": lambda scene, path, run: api.classify(
        scene, api.MapFiles(path), "MPA", api.SearchSettings(4, 2), run
    ),
    "mapvegetation": lambda scene, path, run: api.map_vegetation(scene, api.MapFiles(path), run),
    "texture": lambda scene, path, run: api.write_textures(
        scene.texture_image, path, settings=FEW_TEXTURES, run=run
    ),
    "mnf": lambda scene, path, run: api.write_mnf(scene.image, path, run=run),
    "stack": lambda scene, path, run: api.stack_rasters(
        [scene.image, scene.texture_image], path, False, True, run=run
    ),
}


@pytest.mark.parametrize("workflow", WORKFLOWS)
def test_workflow_is_invariant_to_tiles_threads_and_feature_order(noisy_scene, tmp_path, workflow):
    rng, results = np.random.RandomState(0), []
    for tile_size, threads in ((0, 1), (rng.randint(15, 25), 3), (rng.randint(40, 70), 2)):
        rows = [noisy_scene.rows[index] for index in rng.permutation(36)]
        scene = noisy_scene.create_scene(
            training=create_layer(rows), texture_image=noisy_scene.pan, samples_per_class=50
        )
        WORKFLOWS[workflow](scene, tmp_path / "out.tif", api.Run(threads=threads, tile_size=tile_size))
        results.append(read_raster(tmp_path / "out.tif"))
    np.testing.assert_array_equal(results[1:], [results[0]] * 2)


@pytest.mark.parametrize("workflow", WORKFLOWS)
def test_cancellation_keeps_existing_file(noisy_scene, tmp_path, workflow):
    scene, path = (
        noisy_scene.create_scene(texture_image=noisy_scene.pan, samples_per_class=50),
        tmp_path / "out.tif",
    )
    path.write_text("old")
    for fraction in (0.01, 0.3, 0.6, 0.8):
        listener = RecordingListener()
        listener.cancelled = lambda listener=listener, fraction=fraction: (
            max(listener.fractions, default=0) >= fraction
        )
        with pytest.raises(api.Cancelled):
            WORKFLOWS[workflow](scene, path, api.Run(listener, tile_size=12))
        assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_call_cancellable_does_not_wait_for_running_step(listener):
    finished = []
    listener.cancelled = lambda: True
    with pytest.raises(api.Cancelled):
        api.Run(listener).call_cancellable(lambda: finished.append(time.sleep(5)))
    assert not finished
