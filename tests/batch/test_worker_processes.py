"""Real worker processes, which are killed while they write a map."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from batch_scenes import KillingExecutor, list_hidden_files, train_model, write_scene_row
from support import read_raster

from hyperveg.core import api


def assert_equal_maps(actual, expected):
    assert actual.records() == expected.records()
    for actual_scene, expected_scene in zip(actual.scenes, expected.scenes, strict=True):
        np.testing.assert_array_equal(read_raster(actual_scene.map), read_raster(expected_scene.map))
    np.testing.assert_array_equal(read_raster(actual.mosaic), read_raster(expected.mosaic))


@pytest.fixture
def batch(noisy_scene, tmp_path):
    """Return the model, the scenes, and their result without an executor."""
    model, scenes = train_model(noisy_scene), write_scene_row(noisy_scene, tmp_path, 4)
    return model, scenes, api.apply_model_to_scenes(model, scenes, tmp_path / "serial")


@pytest.mark.skipif(os.environ.get("HYPERVEG_QGIS") != "none", reason="Dask is installed without QGIS only")
def test_dask_cluster_recovers_from_killed_worker(batch, tmp_path):
    from distributed import Client, LocalCluster

    model, scenes, expected = batch
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=str(tmp_path / "dask"),
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        executor = KillingExecutor(client.get_executor(), "tile1", tmp_path / "kills")
        result = api.apply_model_to_scenes(model, scenes, tmp_path / "out", executor)
        # The unwrapped executor serializes the task itself.
        os.remove(result.scenes[2].map)
        rerun = api.apply_model_to_scenes(model, scenes, tmp_path / "out", client.get_executor())
    assert (tmp_path / "kills").exists()
    assert [scene.status for scene in result.scenes] == ["mapped"] * 4
    assert [scene.status for scene in rerun.scenes] == ["skipped", "skipped", "mapped", "skipped"]
    assert_equal_maps(rerun, expected)
    assert list_hidden_files(tmp_path / "out") == []


def test_rerun_completes_after_process_pool_breaks(batch, tmp_path, listener):
    model, scenes, expected = batch
    map_directory, partial_maps = tmp_path / "out" / "maps", set()
    listener.on_progress = lambda: partial_maps.update(map_directory.glob(".hyperveg-*/tile1.tif"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        executor = KillingExecutor(pool, "tile1", tmp_path / "kills")
        result = api.apply_model_to_scenes(model, scenes, tmp_path / "out", executor, api.Run(listener))
    assert [scene.status for scene in result.scenes] == ["mapped", "failed", "failed", "failed"]
    assert "BrokenProcessPool" in result.scenes[1].error
    assert list(map_directory.rglob("tile1*")) == []

    # If the calling process is killed too, the partial map remains until the next run.
    (partial_map,) = partial_maps
    partial_map.parent.mkdir()
    partial_map.write_bytes(b"II*")
    rerun = api.apply_model_to_scenes(model, scenes, tmp_path / "out")
    assert [scene.status for scene in rerun.scenes] == ["skipped", "mapped", "mapped", "mapped"]
    assert_equal_maps(rerun, expected)
    assert list_hidden_files(tmp_path / "out") == []
