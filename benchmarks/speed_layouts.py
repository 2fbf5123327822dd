"""The CPU time of applying a `mapvegetation` model to one cube in each file layout, and to a mosaic."""

import time

from measurement import print_row
from osgeo import gdal
from runners import run_in_subprocess
from scenes import create_directory, read_raster
from speed_network import BAND_TILES, apply_network, train_network, write_cube

SHAPE, MOSAIC_SIZE, MOSAIC_DATA_SIZE = (1024, 1024), 4000, 512
LAYOUTS = {
    "GeoTIFF, tiled by band": ("GTiff", BAND_TILES),
    "GeoTIFF, tiled by pixel": ("GTiff", ("TILED=YES", "INTERLEAVE=PIXEL")),
    "GeoTIFF, striped": ("GTiff", ("INTERLEAVE=PIXEL",)),
    "COG": ("COG", ("OVERVIEWS=NONE", "INTERLEAVE=PIXEL", "NUM_THREADS=ALL_CPUS")),
    **{f"ENVI {name}": ("ENVI", (f"INTERLEAVE={name}",)) for name in ("BSQ", "BIL", "BIP")},
}


def benchmark_layouts():
    """A layout's baseline is the first layout's time, with its own decoding in place of that one's."""
    model, directory = train_network(), create_directory()
    cube, output = write_cube(directory / "source.tif", SHAPE), directory / "map.tif"
    computing_seconds = expected = None
    for name, (driver, options) in LAYOUTS.items():
        path = directory / ("cube.img" if driver == "ENVI" else "cube.tif")
        gdal.Translate(str(path), str(cube), format=driver, creationOptions=list(options))
        decoding_seconds = measure_cpu_time(decode_blocks, path)
        seconds, usage = run_in_subprocess(measure_cpu_time, apply_network, model, path, output)
        if expected is None:
            computing_seconds, expected = seconds - decoding_seconds, read_raster(output)
        baseline = f"computing {computing_seconds:.2g} s + decoding once {decoding_seconds:.2g} s"
        check = f"{(read_raster(output) != expected).sum()} pixels differ"
        print_cpu_row(name, baseline, seconds / (computing_seconds + decoding_seconds), seconds, usage, check)
        gdal.GetDriverByName("ENVI" if driver == "ENVI" else "GTiff").Delete(str(path))

    data, mosaic = directory / "data.tif", directory / "mosaic.tif"
    options = [*LAYOUTS["GeoTIFF, tiled by pixel"][1], "COMPRESS=DEFLATE", "ZLEVEL=1", "SPARSE_OK=YES"]
    window = [0, 0, MOSAIC_DATA_SIZE, MOSAIC_DATA_SIZE]
    gdal.Translate(str(data), str(cube), srcWin=window, noData=0, creationOptions=options)
    window = [0, 0, MOSAIC_SIZE, MOSAIC_SIZE]
    with gdal.quiet_errors():
        gdal.Translate(str(mosaic), str(data), srcWin=window, creationOptions=options)
    data_seconds, _ = run_in_subprocess(measure_cpu_time, apply_network, model, data, output)
    seconds, usage = run_in_subprocess(measure_cpu_time, apply_network, model, mosaic, output)
    name = f"{MOSAIC_SIZE} x {MOSAIC_SIZE} mosaic with {MOSAIC_DATA_SIZE} x {MOSAIC_DATA_SIZE} of data"
    print_cpu_row(name, f"the data alone {data_seconds:.2g} s", seconds / data_seconds, seconds, usage, "")


def print_cpu_row(name, baseline, ratio, seconds, usage, check):
    actual = f"**{ratio:.2f} times the cost**: {seconds:.2g} s, {usage.peak_mib:.0f} MiB"
    print_row("File layout, CPU time", name, baseline, actual, "", check)


def measure_cpu_time(function, *arguments):
    start_time = time.process_time()
    function(*arguments)
    return time.process_time() - start_time


def decode_blocks(path):
    dataset = gdal.Open(str(path))
    width, height = dataset.GetRasterBand(1).GetBlockSize()
    height = max(height, 32)
    for row in range(0, dataset.RasterYSize, height):
        for col in range(0, dataset.RasterXSize, width):
            dataset.ReadAsArray(col, row, width, height)
            dataset.FlushCache()
