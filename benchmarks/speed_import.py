"""Importing full-size synthetic products, beside GDAL's copy or warp of the same pixels."""

import shutil
import sys
import time
from pathlib import Path

import numpy as np
from measurement import print_header, print_row
from osgeo import gdal
from runners import run_in_subprocess

from hyperveg.core.api import import_scene

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import sensor_products as products

GEOTIFF_OPTIONS = ["TILED=YES", "INTERLEAVE=BAND", "BIGTIFF=IF_SAFER"]


def measure_cpu_seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def measure_call(function, *arguments):
    """Return CPU time over all threads, since wall time here depends mostly on the disk, and peak memory."""
    seconds, usage = run_in_subprocess(measure_cpu_seconds, function, *arguments)
    usage.seconds = seconds
    return usage


def copy_with_gdal(names, directory):
    for index, name in enumerate(names):
        gdal.Translate(str(directory / f"gdal_{index}.tif"), name, creationOptions=["BIGTIFF=IF_SAFER"])


def warp_with_gdal(names, directory, options):
    """Warp to the grid of the imported cube, by nearest neighbor."""
    cube = gdal.Open(str(directory / "cube.tif"))
    west, size, _, north, _, _ = cube.GetGeoTransform()
    bounds = (west, north - size * cube.RasterYSize, west + size * cube.RasterXSize, north)
    options = {"dstSRS": cube.GetProjection(), "outputBounds": bounds, "xRes": size, "yRes": size, **options}
    for index, name in enumerate(names):
        gdal.Warp(str(directory / f"gdal_{index}.tif"), name, creationOptions=GEOTIFF_OPTIONS, **options)


def create_enmap(directory):
    path = products.write_enmap(directory, (1000, 1000), np.linspace(420, 2450, 230).round(2)).path
    return path, copy_with_gdal, [str(path)]


def create_prisma(directory):
    vnir, swir = np.linspace(977, 407, 63), np.linspace(2497, 943, 171)
    path = products.write_prisma(directory, (1000, 1000), vnir, swir).path
    group = f'HDF5:"{path}"://HDFEOS/SWATHS/PRS_L2D_HCO/Data_Fields'
    return path, copy_with_gdal, [f"{group}/VNIR_Cube", f"{group}/SWIR_Cube"]


def create_neon(directory):
    path = products.write_neon(directory, (1000, 1000), np.linspace(383, 2512, 426), "336,39,14").path
    return path, copy_with_gdal, [f'HDF5:"{path}"://SJER/Reflectance/Reflectance_Data']


def create_emit(directory):
    coordinates = products.create_swath_coordinates((1280, 1240), 60)
    path = products.write_emit(directory, coordinates, np.linspace(381, 2493, 285)).path
    # With its default memory limit, GDAL reads the pixel-interleaved file again for every chunk.
    return path, warp_with_gdal, [f'NETCDF:"{path}":reflectance'], {"geoloc": True, "warpMemoryLimit": 8000}


def create_ahsi(directory):
    tables = {
        "VNIR": [(center, 8.76, 0.1, 0) for center in np.linspace(396, 1040, 76)],
        "SWIR": [(center, 16.26, 0.1, 0) for center in np.linspace(1006, 2501, 90)],
    }
    path = products.write_ahsi(directory, shape=(2051, 1999), tables=tables).path
    options = {"transformerOptions": [f"RPC_HEIGHT={products.AHSI_CENTER[2]}"]}
    return path, warp_with_gdal, [str(path), str(path).replace("_VN.", "_SW.")], options


CASES = {
    "EnMAP, 1000 x 1000 x 230": create_enmap,
    "PRISMA, 1000 x 1000 x 234": create_prisma,
    "NEON, 1000 x 1000 x 426, compressed": create_neon,
    "EMIT, 1280 x 1240 x 285": create_emit,
    "ZY-1 AHSI, 2051 x 1999 x 166": create_ahsi,
}

if __name__ == "__main__":
    print_header("Product", "GDAL", "`import_scene` to GeoTIFF", "Time over GDAL's", "To VRT")
    for name, create_product in CASES.items():
        if sys.argv[1:] and not any(part.lower() in name.lower() for part in sys.argv[1:]):
            continue
        directory = Path("product").absolute()
        directory.mkdir()
        (path, run_gdal, names, *options), _ = run_in_subprocess(create_product, directory)
        actual = measure_call(import_scene, path, directory / "cube.tif")
        baseline = measure_call(run_gdal, names, directory, *options)
        linked = measure_call(import_scene, path, directory / "linked.vrt") if "EnMAP" in name else ""
        verb = "Warp" if run_gdal is warp_with_gdal else "Copy"
        print_row(name, f"{verb}: {baseline}", actual, f"{actual.seconds / baseline.seconds:.2f}", linked)
        shutil.rmtree(directory)
