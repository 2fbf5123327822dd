import csv
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from batch_scenes import list_hidden_files, train_model, write_scene, write_scene_row
from support import NAMES, read_raster, write_raster

from hyperveg.core import api


def read_table(path):
    with open(path, encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def get_statuses(result):
    return [scene.status for scene in result.scenes]


@pytest.mark.smoke
def test_bad_scenes_are_reported_and_others_are_mapped(synthetic_scene, tmp_path, listener):
    first, second = write_scene_row(synthetic_scene, tmp_path, 2)
    (tmp_path / "corrupt.tif").write_text("not a raster")
    two_bands = write_raster(tmp_path / "two_bands.tif", synthetic_scene.cube_values[:2])
    scenes = [tmp_path / "corrupt.tif", first, two_bands, tmp_path / "missing.tif", second]
    run = api.Run(listener)
    result = api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path / "out", run=run)

    rows = read_table(result.scene_table)
    assert [row["status"] for row in rows] == ["failed", "mapped", "failed", "failed", "mapped"]
    for scene in result.failed:
        assert f"{scene.name}.tif" in scene.error
        assert f"Scene '{scene.name}' failed: {scene.error}" in run.warnings
    expected = np.hstack([synthetic_scene.class_indices, np.roll(synthetic_scene.class_indices, 6, 0)]) + 1
    np.testing.assert_array_equal(read_raster(result.mosaic), expected)
    areas = read_table(result.area_table)
    assert [(row["scene"], row["name"], row["pixels"], row["hectares"]) for row in areas] == [
        (scene, *area)
        for scene in ("tile0", "tile1")
        for area in (*((name, "432", "38.88") for name in NAMES), ("Unclassified", "0", "0.0"))
    ]
    assert listener.fractions == sorted(listener.fractions)
    assert listener.fractions[-1] == 1
    assert list_hidden_files(tmp_path) == []


def test_rerun_maps_only_what_has_changed(synthetic_scene, tmp_path):
    scenes, model = (
        write_scene_row(synthetic_scene, tmp_path, 2),
        shutil.copy(train_model(synthetic_scene), tmp_path),
    )

    def rerun(**settings):
        return api.apply_model_to_scenes(model, scenes, tmp_path / "out", **settings)

    first = rerun()
    os.utime(model)
    second = rerun()
    assert get_statuses(second) == ["skipped", "skipped"]
    assert second.records() == first.records()
    write_scene(synthetic_scene, Path(scenes[1]), 36)
    assert get_statuses(rerun()) == ["skipped", "mapped"]
    np.testing.assert_array_equal(read_raster(first.mosaic)[:, 36:], synthetic_scene.class_indices + 1)
    Path(first.scenes[0].map).write_bytes(b"truncated")
    assert get_statuses(rerun()) == ["mapped", "skipped"]
    Path(f"{scenes[0]}.aux.xml").write_text("<PAMDataset><SRS>EPSG:32634</SRS></PAMDataset>")
    assert get_statuses(rerun()) == ["mapped", "skipped"]
    assert get_statuses(rerun(leave_unclassified=False)) == ["mapped", "mapped"]
    api.classify(
        synthetic_scene.create_scene(trees=3), api.MapFiles(tmp_path / "forest.tif", model=model), None
    )
    assert get_statuses(rerun(leave_unclassified=False)) == ["mapped", "mapped"]


def test_outdated_map_of_failed_scene_leaves_mosaic_and_table(synthetic_scene, tmp_path):
    scenes = write_scene_row(synthetic_scene, tmp_path, 2)
    api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path / "out")
    Path(scenes[1]).write_text("not a raster")
    result = api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path / "out")
    assert read_raster(result.mosaic).shape == (36, 36)
    assert {row["scene"] for row in read_table(result.area_table)} == {"tile0"}


def test_equal_file_names_get_distinct_maps(synthetic_scene, tmp_path):
    names = ["a/cube.tif", "b/CUBE.tif", "x/c/cube.tif", "y/c/cube.tif", "a/other.v2.tif"]
    scenes = [write_scene(synthetic_scene, tmp_path / name, 36 * index) for index, name in enumerate(names)]
    result = api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path / "out")
    assert [scene.name for scene in result.scenes if not scene.name.startswith("c_cube_")] == [
        "a_cube",
        "b_CUBE",
        "other.v2",
    ]
    np.testing.assert_array_equal(read_raster(result.mosaic), np.tile(synthetic_scene.class_indices + 1, 5))


@pytest.mark.parametrize(
    ("names", "message"),
    [([], "scenes is empty"), (["a.tif", "a.tif"], "more than once"), (["maps/a.tif"], "OUTPUT_DIRECTORY")],
)
def test_invalid_scene_list_is_refused_before_any_output(synthetic_scene, tmp_path, names, message):
    scenes = [write_scene(synthetic_scene, tmp_path / name) for name in names]
    files = set(tmp_path.rglob("*"))
    with pytest.raises(api.HyperVegError, match=message):
        api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path)
    assert set(tmp_path.rglob("*")) == files


def test_cancel_keeps_finished_maps_for_rerun(synthetic_scene, tmp_path, listener):
    scenes, output_directory = write_scene_row(synthetic_scene, tmp_path, 3), tmp_path / "out"
    partial_maps = set()
    listener.on_progress = lambda: partial_maps.update(output_directory.glob("maps/.hyperveg-*/tile1.tif"))
    listener.cancelled = lambda: bool(partial_maps)
    with pytest.raises(api.Cancelled):
        api.apply_model_to_scenes(
            train_model(synthetic_scene), scenes, output_directory, run=api.Run(listener, 1, 16)
        )
    assert [path.name for path in output_directory.rglob("*.tif")] == ["tile0.tif"]
    assert list_hidden_files(tmp_path) == []
    result = api.apply_model_to_scenes(train_model(synthetic_scene), scenes, output_directory)
    assert get_statuses(result) == ["skipped", "mapped", "mapped"]


def test_cancel_stops_running_and_queued_tasks(synthetic_scene, tmp_path, listener):
    scenes, futures = write_scene_row(synthetic_scene, tmp_path, 3), []
    started, released = threading.Event(), threading.Event()

    class BlockingListener(api.Listener):
        def cancelled(self):
            if any(tmp_path.glob("out/maps/.hyperveg-*/tile0.tif")):
                started.set()
                released.wait(30)
            return False

    class BlockingExecutor(ThreadPoolExecutor):
        def submit(self, function):
            futures.append(super().submit(function, BlockingListener()))
            return futures[-1]

    listener.cancelled = started.is_set
    with BlockingExecutor(1) as executor:
        with pytest.raises(api.Cancelled):
            api.apply_model_to_scenes(
                train_model(synthetic_scene), scenes, tmp_path / "out", executor, api.Run(listener)
            )
        released.set()
    assert [future.cancelled() for future in futures] == [False, True, True]
    assert list((tmp_path / "out").rglob("*.*")) == []
