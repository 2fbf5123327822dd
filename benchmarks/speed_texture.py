"""Textures, from file to file."""

from functools import cache

import numpy as np
import texture_baselines
from osgeo import gdal
from runners import THREADS, run_in_subprocess, run_with_qgis_process
from scenes import PAPER_SIZE, create_directory, create_synthetic_scene, read_raster, write_band
from speed_table import print_speed

from hyperveg.core.api import TextureSettings, write_textures
from hyperveg.core.features.texture.glcm import quantize_values

FIVE_WINDOWS = TextureSettings().windows
# Each baseline runs on a square of this side, and its time is scaled by pixels.
BASELINES = {
    "GRASS": (texture_baselines.run_grass, 400),
    "Orfeo": (texture_baselines.run_orfeo, 256),
    "scikit-image": (texture_baselines.run_scikit_image, 48),
}
SINGLE_THREAD_SIDE = 300


@cache
def create_gray_image(side):
    pan = create_synthetic_scene(PAPER_SIZE).pan
    values = read_raster(pan).astype(np.float32)
    levels = quantize_values(values, *np.percentile(values, (0.1, 99.9)), texture_baselines.LEVELS)
    return write_band(create_directory() / "gray.tif", levels[:side, :side], pan)


@cache
def run_texture_baselines(windows):
    return {
        name: baseline(create_gray_image(side), windows, create_directory(), THREADS)
        for name, (baseline, side) in BASELINES.items()
    }


def estimate_texture_usage(windows, side):
    return {
        name: run.usage.scale_time((side / BASELINES[name][1]) ** 2)
        for name, run in run_texture_baselines(windows).items()
    }


@cache
def measure_single_thread_grass():
    image = create_gray_image(SINGLE_THREAD_SIDE)
    return texture_baselines.run_grass(image, FIVE_WINDOWS, create_directory(), 1).usage


def benchmark_texture():
    for windows, sides in ((FIVE_WINDOWS, (1000, 12 * PAPER_SIZE)), ((7,), (1000,)), ((31,), (1000,))):
        baselines = run_texture_baselines(windows)
        for side in sides:
            output, settings = (
                create_directory() / "textures.tif",
                TextureSettings(windows, range_min=0, range_max=64),
            )
            _, python = run_in_subprocess(write_textures, create_gray_image(side), output, settings=settings)
            output.unlink()
            window_list = ",".join(map(str, windows))
            _, qgis = run_with_qgis_process(
                "glcmtexture",
                INPUT=create_gray_image(side),
                WINDOWS=window_list,
                RANGE_MIN=0,
                RANGE_MAX=64,
                OUTPUT=output,
            )
            written = gdal.Open(str(output))
            contrast = written.GetRasterBand(4).ReadAsArray(0, 0, 1000, 1000)
            assert {run.band_count for run in baselines.values()} == {written.RasterCount}
            correlation = min(_compute_correlation(contrast, run.contrast) for run in baselines.values())
            check = f"contrast r ≥ {correlation:.2f}"
            step, case = f"{written.RasterCount} textures, window {window_list}", f"{side**2 / 1e6:.3g} Mpx"
            print_speed(step, case, estimate_texture_usage(windows, side), python, qgis, check)
            if windows == FIVE_WINDOWS:
                usage = measure_single_thread_grass().scale_time((side / SINGLE_THREAD_SIDE) ** 2)
                print_speed(step, case, {"GRASS on one thread": usage}, python, qgis, check)
            del written
            output.unlink()


def _compute_correlation(actual, expected):
    """Away from the edges. The tools differ in which pairs at a window's rim they count."""
    inner = (slice(16, len(expected) - 16),) * 2
    return np.corrcoef(actual[inner].ravel(), expected[inner].ravel())[0, 1]
