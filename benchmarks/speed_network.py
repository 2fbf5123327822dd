"""Applying a `mapvegetation` model from file to file, and the whole algorithm against release 0.1.0."""

import json
import os
import sys
from functools import cache
from pathlib import Path

import numpy as np
from measurement import measure_usage
from osgeo import gdal
from runners import run_command, run_in_subprocess, run_with_qgis_process
from scenes import (
    PAPER_SIZE,
    PINES,
    create_directory,
    create_synthetic_scene,
    load_training_data,
    read_raster,
)
from sklearn.ensemble import RandomForestClassifier
from speed_prediction import predict_by_blocks
from speed_table import print_speed

from hyperveg.core.api import MapFiles, apply_model, map_vegetation

SHAPE, CROP_SHAPE = (1536, 2048), (512, 1024)
# Release 0.1.0 calls a private constructor that later versions changed.
RELEASE_REQUIREMENT = "scikit-learn==1.9.*"
BAND_TILES = ("TILED=YES", "INTERLEAVE=BAND")


def benchmark_network():
    """The forest's time is scaled from a sixth of the cube."""
    model, directory = train_network(), create_directory()
    cube, crop = write_cube(directory / "cube.tif", SHAPE), write_cube(directory / "crop.tif", CROP_SHAPE)
    data = load_training_data(PINES._replace(pan=None).create_scene())
    X = read_raster(PINES.cube)[(slice(None), *data.table.pixels)].T.astype(np.float32)
    forest = RandomForestClassifier(random_state=0).fit(X, data.table.labels + 1)
    _, baseline = run_in_subprocess(predict_by_blocks, forest, crop, directory / "scikit-learn.tif")
    _, python = run_in_subprocess(apply_network, model, cube, directory / "HyperVeg.tif")
    _, qgis = run_with_qgis_process("applymodel", MODEL=model, INPUT=cube, OUTPUT=directory / "qgis.tif")
    pixels, geometry_indices = data.split.validation.mask.to_pixels()
    expected = data.inputs.samples.labels[geometry_indices]
    codes = np.array([item.code for item in data.inputs.samples.classes])
    scores = (
        f"{name} {(read_raster(directory / f'{name}.tif')[tuple(pixels)] == reference).mean():.3f}"
        for name, reference in (("HyperVeg", codes[expected]), ("scikit-learn", expected + 1))
    )
    print_speed(
        "Applying a `mapvegetation` model",
        f"Indian Pines repeated to {np.prod(SHAPE) / 1e6:.2g} Mpx, {X.shape[1]} bands",
        {"scikit-learn forest": baseline.scale_time(np.prod(SHAPE) / np.prod(CROP_SHAPE))},
        python,
        qgis,
        "accuracy: " + ", ".join(scores),
    )


def benchmark_release():
    """HYPERVEG_RELEASE names a checkout of 0.1.0. Its mapping stage is scaled from the first quarter."""
    if not (release := os.environ.get("HYPERVEG_RELEASE")):
        print("HYPERVEG_RELEASE is not set, so the step `release` is skipped.", file=sys.stderr)
        return
    files, usages = create_synthetic_scene(PAPER_SIZE), []
    script = Path(__file__).with_name("time_map_vegetation.py")
    for checkout, mapped_fraction in ((Path(release), 0.25), (script.parents[1], 1)):
        directory = create_directory()
        (directory / "hyperveg").symlink_to(checkout.resolve())
        if checkout == Path(release):
            command = sys.executable, "-m", "pip", "install", "--no-deps", "--target", directory
            run_command([*command, RELEASE_REQUIREMENT], os.environ)
        arguments = files.cube, files.pan, files.training, directory / "map.tif", mapped_fraction
        with measure_usage() as usage:
            output = run_command(
                [sys.executable, script, *arguments], {**os.environ, "PYTHONPATH": directory}
            )
        usage.seconds = json.loads(output)
        usages.append(usage)
    print_speed("`mapvegetation`", files.name, {"release 0.1.0": usages[0]}, usages[1], None, "")


@cache
def train_network():
    directory = create_directory()
    files = MapFiles(directory / "map.tif", model=directory / "model.hvmodel")
    map_vegetation(PINES._replace(pan=None).create_scene(), files)
    return files.model


def apply_network(model, cube, output):
    apply_model(model, cube, MapFiles(output))


def write_cube(path, shape):
    """Write Indian Pines, mirrored at its edges to `shape`."""
    height, width = shape
    with gdal.quiet_errors():
        dataset = gdal.Translate(
            str(path), str(PINES.cube), srcWin=[0, 0, width, height], creationOptions=list(BAND_TILES)
        )
    for number, plane in enumerate(read_raster(PINES.cube), 1):
        padding = (0, height - plane.shape[0]), (0, width - plane.shape[1])
        dataset.GetRasterBand(number).WriteArray(np.pad(plane, padding, "symmetric"))
    dataset.FlushCache()
    return path
