"""Time `apply_model_to_scenes` on a Dask cluster of one worker process and of two, on synthetic scenes.

HYPERVEG_QGIS=none bash -c '. scripts/environment.sh; python benchmarks/scaling.py [SCENE_COUNT [SIZE]]'
"""

import logging
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from distributed import Client, LocalCluster
from osgeo import gdal

from hyperveg.core import api

REPEAT_COUNT = 3


def create_inputs(directory, scene_count, size):
    """Train on one synthetic scene, and return the model and a row of copies of that scene."""
    cube, pan, model = directory / "cube.tif", directory / "pan.tif", directory / "site.hvmodel"
    samples = api.write_sample_scene(cube, pan, size)
    scene = api.Scene(cube, samples, pan, samples_per_class=50, validation_share=50)
    api.map_vegetation(scene, api.MapFiles(directory / "map.tif", model=model))
    scenes = []
    for index in range(scene_count):
        paths = [directory / f"{source.stem}{index}.tif" for source in (cube, pan)]
        for source, path in zip((cube, pan), paths):
            with gdal.Translate(path, source) as copy:
                west, pixel_size, *rest = copy.GetGeoTransform()
                copy.SetGeoTransform((west + index * copy.RasterXSize * pixel_size, pixel_size, *rest))
        scenes.append(api.SceneImages(*paths))
    return model, scenes


def time_batch(model, scenes, output_directory, executor):
    start_time = time.perf_counter()
    result = api.apply_model_to_scenes(model, scenes, output_directory, executor)
    assert not result.failed, result.failed
    return time.perf_counter() - start_time, result


def main(scene_count=4, size=40):
    gdal.UseExceptions()
    with (
        tempfile.TemporaryDirectory() as directory_name,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.ERROR,
        ) as cluster,
        Client(cluster) as client,
    ):
        directory, workers = Path(directory_name), list(client.nthreads())
        model, scenes = create_inputs(directory, scene_count, size)
        # Each worker imports its libraries before the timing starts.
        for index, worker in enumerate(workers):
            time_batch(model, scenes[:1], directory / f"warmup{index}", client.get_executor(workers=[worker]))
        timings, mosaics = {1: [], 2: []}, {}
        for repeat in range(REPEAT_COUNT):
            for worker_count, durations in timings.items():
                executor = client.get_executor(workers=workers[:worker_count])
                output_directory = directory / f"run{repeat}_{worker_count}"
                seconds, result = time_batch(model, scenes, output_directory, executor)
                durations.append(seconds)
                mosaics[worker_count] = gdal.Open(result.mosaic).ReadAsArray()
        np.testing.assert_array_equal(mosaics[1], mosaics[2])
        rerun_seconds, _ = time_batch(model, scenes, output_directory, executor)

    one_worker, two_workers = map(statistics.median, timings.values())
    print(f"{scene_count} scenes, {mosaics[1].size / 1e6:.1f} Mpx; median of {REPEAT_COUNT}; equal maps\n")
    print("| Run | Seconds | Speedup |\n| --- | --- | --- |")
    for label, seconds in (
        ("One worker", one_worker),
        ("Two workers", two_workers),
        ("Rerun", rerun_seconds),
    ):
        print(f"| {label} | {seconds:.2f} | {one_worker / seconds:.2f}x |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
