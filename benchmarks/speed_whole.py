"""The paper's whole job at its size, and the start of QGIS."""

import os
import statistics

import numpy as np
from measurement import ResourceUsage, time_call
from osgeo import gdal
from runners import run_command, run_in_subprocess, run_with_qgis_process
from scenes import PAPER_SIZE, create_directory, create_synthetic_scene, load_training_data
from sklearn.ensemble import RandomForestClassifier
from speed_prediction import predict_by_blocks
from speed_search import MASK_COUNT, create_problem, measure_scoring
from speed_table import print_speed
from speed_texture import FIVE_WINDOWS, estimate_texture_usage

from hyperveg.core.api import MapFiles, classify
from hyperveg.core.raster.grid import Window

CROP = Window(0, 0, 640, 640)
# One start varies by more than the plugin adds.
START_COUNT = 60


def benchmark_whole_job():
    """The baselines' sum leaves out their stacking, sampling, accuracy and report."""
    files, directory, side = create_synthetic_scene(PAPER_SIZE), create_directory(), 12 * PAPER_SIZE
    outputs = MapFiles(directory / "map.tif", html=directory / "report.html")
    (feature_indices, evaluations), python = run_in_subprocess(run_classify, files.create_scene(), outputs)
    _, qgis = run_with_qgis_process(
        "classify", **files.to_parameters(), OUTPUT=outputs.map, OUTPUT_HTML=outputs.html
    )

    data = load_training_data(files.create_scene())
    stack = gdal.GetDriverByName("GTiff").Create(
        str(directory / "stack.tif"),
        CROP.width,
        CROP.height,
        len(feature_indices),
        gdal.GDT_Float32,
        ["TILED=YES", "INTERLEAVE=BAND"],
    )
    stack.WriteArray(
        data.stack.read_pixels(CROP.to_pixels(), feature_indices)[0].reshape(-1, CROP.height, CROP.width)
    )
    stack.FlushCache()
    forest = RandomForestClassifier(random_state=0).fit(data.table.X[:, feature_indices], data.table.labels)
    feature_fraction = len(feature_indices) / len(data.stack.features)
    steps = {
        "texture": min(usage.seconds for usage in estimate_texture_usage(FIVE_WINDOWS, side).values()),
        "search": measure_scoring("intelex", create_problem(data), feature_fraction=feature_fraction)[
            1
        ].seconds
        * evaluations
        / MASK_COUNT,
        "map": run_in_subprocess(predict_by_blocks, forest, directory / "stack.tif", directory / "peer.tif")[
            1
        ].seconds
        * side**2
        / CROP.size,
    }
    name = (
        "fastest of each step ("
        + ", ".join(f"{step} {seconds:.0f} s" for step, seconds in steps.items())
        + ")"
    )
    check = f"{evaluations} feature sets, {len(feature_indices)} features kept"
    print_speed(
        "The paper's whole job", files.name, {name: ResourceUsage(sum(steps.values()))}, python, qgis, check
    )


def run_classify(scene, outputs):
    result = classify(scene, outputs)
    return np.array(result.model.feature_indices), result.search.evaluations


def benchmark_start_up():
    program = os.environ["QGIS_PROCESS"]
    bare = {**os.environ, "QGIS_CUSTOM_CONFIG_PATH": str(create_directory())}
    starts = [
        [time_call(run_command, [program, "list"], profile) for profile in (bare, os.environ)]
        for _ in range(START_COUNT)
    ]
    assert ["hyperveg:classify" in output for output, _ in starts[0]] == [False, True]
    without = statistics.median(bare[1] for bare, _ in starts)
    loaded = without * statistics.median(actual[1] / bare[1] for bare, actual in starts)
    check = f"{100 * (loaded / without - 1):+.1f} %"
    print_speed(
        "Start-up",
        f"`qgis_process list`, median of {START_COUNT} pairs",
        {"without the plugin": ResourceUsage(without)},
        None,
        ResourceUsage(loaded),
        check,
    )
