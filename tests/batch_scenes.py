"""Models and scenes for the tests of `apply_model_to_scenes`, and tasks that worker processes import."""

import functools
import os
import signal
from concurrent.futures import Executor
from pathlib import Path

import numpy as np
from support import NORTH, WEST, write_raster

from hyperveg.core import api


@functools.cache
def train_model(synthetic_scene):
    files = api.MapFiles(
        synthetic_scene.directory / "batch_map.tif", model=synthetic_scene.directory / "batch.hvmodel"
    )
    api.map_vegetation(synthetic_scene.create_scene(samples_per_class=20, validation_share=50), files)
    return files.model


def write_scene(synthetic_scene, path, col=0, values=None, **options):
    """Write the cube of `site`, or `values`, `col` pixels east of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    options = {"transform": (WEST + 30 * col, 30, 0, NORTH, 0, -30), **options}
    values = synthetic_scene.cube_values if values is None else values
    return write_raster(path, values, wavelengths=synthetic_scene.WAVELENGTHS, **options)


def write_scene_row(synthetic_scene, directory, count):
    """Write adjacent scenes, of which scene `index` is rolled down by `index` parcels."""
    return [
        write_scene(
            synthetic_scene,
            directory / f"tile{index}.tif",
            36 * index,
            np.roll(synthetic_scene.cube_values, 6 * index, 1),
        )
        for index in range(count)
    ]


def list_hidden_files(directory):
    return [path.name for path in directory.rglob(".*")]


class KillingExecutor(Executor):
    """Wraps `executor`, so that the first worker to write the map of scene `name` is killed."""

    def __init__(self, executor, name, log_path):
        self._executor, self._arguments = executor, (name, str(log_path))

    def submit(self, function):
        return self._executor.submit(functools.partial(_run_until_killed, function, *self._arguments))


def _run_until_killed(function, name, log_path):
    task, log = function.__self__, Path(log_path)
    if task.map_path.stem != name or log.exists():
        return function()

    class KillingListener(api.Listener):
        def progress(self, fraction):
            if list(task.map_path.parent.glob(f".hyperveg-*/{name}.tif")):
                log.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    return function(KillingListener())
