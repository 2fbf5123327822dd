"""Eight texture measures in four directions for each window, computed by other tools.

Each function takes an 8-bit GeoTIFF of gray levels 0 to 63 and an empty directory to work in. Where a choice
arises it favors the baseline.
"""

from __future__ import annotations

import math
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measurement import ResourceUsage, measure_usage
from osgeo import gdal
from runners import SYSTEM_ENVIRONMENT, create_grass_environment, run_command
from scenes import read_raster

from hyperveg.core.settings.texture import DIRECTION_OFFSETS

LEVELS = 64


class BaselineRun(NamedTuple):
    usage: ResourceUsage
    band_count: int
    contrast: np.ndarray  # at 0 degrees in the first window; NaN where the baseline gives none


def run_grass(image: Path, windows: tuple[int, ...], directory: Path, threads: int) -> BaselineRun:
    """`r.texture -s`, which has one thread, on a strip of the image per core.

    It has no dissimilarity, and its mean is the sum average; the sum variance makes up the eight.
    Making the location, joining the strips and exporting them from GRASS's format are not timed.
    """
    environment = create_grass_environment(directory)
    height, width = read_raster(image).shape
    edges = [height * strip // threads for strip in range(threads + 1)]

    def select_strip(strip: int, overlap: int) -> dict[str, str]:
        top, bottom = max(0, edges[strip] - overlap), min(height, edges[strip + 1] + overlap)
        bounds = f"north:{height - top};south:{height - bottom};west:0;east:{width}"
        return {**environment, "GRASS_REGION": f"proj:0;zone:0;{bounds};rows:{bottom - top};cols:{width}"}

    jobs = []
    for window, strip in product(sorted(windows, reverse=True), range(threads)):
        command = ["r.texture", "-s", "input=gray", f"output=w{window}s{strip}", f"size={window}"]
        jobs.append(
            ([*command, "method=sa,var,idm,contrast,sv,entr,asm,corr"], select_strip(strip, window // 2))
        )
    with measure_usage() as usage:
        run_command(["r.in.gdal", "-o", f"input={image}", "output=gray"], environment)
        # In pixel coordinates, so that the strips are whole rows.
        run_command(["r.region", "map=gray", f"n={height}", "s=0", "w=0", f"e={width}"], environment)
        _run_commands(jobs, threads)

    strips = []
    for strip in range(threads):
        path = directory / f"contrast{strip}.bin"
        command = [
            "r.out.bin",
            "-f",
            f"input=w{windows[0]}s{strip}_Contr_0",
            f"output={path}",
            "null=nan",
            "bytes=4",
        ]
        run_command(command, select_strip(strip, 0))
        strips.append(np.fromfile(path, np.float32).reshape(-1, width))
    band_count = len(list(directory.glob("location/PERMANENT/fcell/w*s0_*")))
    return BaselineRun(usage, band_count, np.vstack(strips))


def run_orfeo(image: Path, windows: tuple[int, ...], directory: Path, threads: int) -> BaselineRun:
    """`HaralickTextureExtraction`, once per window and direction, with the cores shared between runs.

    Only its "simple" set of eight is timed. Mean, variance and dissimilarity would need a second run each.
    """
    runs = list(product(sorted(windows, reverse=True), DIRECTION_OFFSETS))
    environment = {
        **SYSTEM_ENVIRONMENT,
        "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": str(math.ceil(threads / len(runs))),
    }
    jobs = []
    for window, direction in runs:
        down, right = DIRECTION_OFFSETS[direction]
        parameters = {"xrad": window // 2, "yrad": window // 2, "xoff": right, "yoff": down}
        parameters.update(min=0, max=LEVELS - 1, nbbin=LEVELS)
        command = ["otbcli_HaralickTextureExtraction", "-in", str(image), "-texture", "simple"]
        command += ["-out", str(directory / f"orfeo_{window}_{direction}.tif"), "-progress", "false"]
        for name, value in parameters.items():
            command += [f"-parameters.{name}", str(value)]
        jobs.append((command, environment))
    with measure_usage() as usage:
        _run_commands(jobs, threads)
    band_count = sum(gdal.Open(str(path)).RasterCount for path in directory.glob("orfeo_*.tif"))
    return BaselineRun(usage, band_count, read_raster(directory / f"orfeo_{windows[0]}_0.tif")[4])


def run_scikit_image(image: Path, windows: tuple[int, ...], directory: Path, threads: int) -> BaselineRun:
    """`graycomatrix` and `graycoprops` on each pixel's window, in a process per core.

    Starting the processes is not timed. They are spawned, so the calling script needs a `__main__` guard.
    """
    gray = read_raster(image)
    strips = np.array_split(np.arange(len(gray)), threads)
    with measure_usage() as usage, ProcessPoolExecutor(threads, multiprocessing.get_context("spawn")) as pool:
        seconds, parts = zip(*pool.map(_compute_scikit_image_rows, repeat(gray), strips, repeat(windows)))
    start = time.perf_counter()
    textures = np.concatenate(parts, axis=-2)
    np.save(directory / "scikit_image.npy", textures)
    usage.seconds = max(seconds) + time.perf_counter() - start
    return BaselineRun(usage, math.prod(textures.shape[:3]), textures[0, 0, 0])


def _compute_scikit_image_rows(
    gray: np.ndarray, rows: np.ndarray, windows: tuple[int, ...]
) -> tuple[float, np.ndarray]:
    """The seconds, and the textures as (windows, measures, directions, rows, columns)."""
    from skimage.feature import graycomatrix, graycoprops

    start = time.perf_counter()
    angles, levels = np.radians(list(DIRECTION_OFFSETS)), np.arange(LEVELS)
    textures = np.empty((len(windows), 8, len(angles), len(rows), gray.shape[1]), np.float32)
    for (index, window), (line, row), column in product(
        enumerate(windows), enumerate(rows), range(gray.shape[1])
    ):
        half = window // 2
        patch = gray[max(0, row - half) : row + half + 1, max(0, column - half) : column + half + 1]
        matrix = graycomatrix(patch, [1], angles, LEVELS, normed=True)
        names = ("contrast", "homogeneity", "dissimilarity", "ASM", "correlation")
        values = [graycoprops(matrix, name)[0] for name in names]
        # Older versions of graycoprops lack the other three.
        probabilities = matrix[:, :, 0]
        marginal = probabilities.sum(axis=1)
        mean = levels @ marginal
        entropy = -(
            probabilities * np.log(probabilities, out=np.zeros_like(probabilities), where=probabilities > 0)
        ).sum(axis=(0, 1))
        textures[index, :, :, line, column] = [*values, mean, levels**2 @ marginal - mean**2, entropy]
    return time.perf_counter() - start, textures


def _run_commands(jobs: list[tuple[list[str], dict[str, str]]], threads: int) -> None:
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run_command, *zip(*jobs)))
