"""Generalizing synthetic maps, beside GDAL's sieve and polygonize, which add no hectares or confidence."""

import time
from pathlib import Path

import numpy as np
from measurement import print_header, print_row
from osgeo import gdal, ogr, osr
from runners import run_in_subprocess
from scipy.ndimage import gaussian_filter

from hyperveg.core.api import Run, generalize_map

CLASS_COUNT, PERIOD, PIXEL_METERS = 7, 1000, 10
GEOTIFF_OPTIONS = ["TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1"]
# The side in pixels, the noise relative to the class signal, and the minimum patch in pixels.
CASES = ((4000, 0.1, 50), (4000, 0.5, 50), (4000, 0.5, 6), (8000, 0.5, 50))


def write_map(size, noise):
    """Write map.tif and confidence.tif, which repeat a pattern of smooth patches with pixel noise."""
    rng, crs = np.random.default_rng(0), osr.SpatialReference()
    crs.ImportFromEPSG(32633)
    signal = gaussian_filter(rng.normal(size=(CLASS_COUNT, PERIOD, PERIOD)), (0, 8, 8), mode="wrap")
    codes = (signal / signal.std() + noise * rng.normal(size=signal.shape)).argmax(axis=0) + 1
    for name, values, data_type, options in (
        ("map.tif", codes, gdal.GDT_Byte, GEOTIFF_OPTIONS),
        ("confidence.tif", rng.random(codes.shape), gdal.GDT_Float32, ["TILED=YES"]),
    ):
        dataset = gdal.GetDriverByName("GTiff").Create(name, size, size, 1, data_type, options)
        dataset.SetGeoTransform((400_000, PIXEL_METERS, 0, 5_000_000, 0, -PIXEL_METERS))
        dataset.SetSpatialRef(crs)
        for row in range(0, size, PERIOD):
            dataset.GetRasterBand(1).WriteArray(np.tile(values, size // PERIOD), 0, row)
        del dataset


def generalize_with_gdal(pixel_count):
    source = gdal.Open("map.tif")
    size, driver = source.RasterXSize, gdal.GetDriverByName("GTiff")
    sieved = driver.Create("gdal.tif", size, size, 1, gdal.GDT_Byte, GEOTIFF_OPTIONS)
    sieved.SetGeoTransform(source.GetGeoTransform())
    gdal.SieveFilter(source.GetRasterBand(1), None, sieved.GetRasterBand(1), pixel_count, 4)
    Path("gdal.gpkg").unlink(missing_ok=True)
    dataset = ogr.GetDriverByName("GPKG").CreateDataSource("gdal.gpkg")
    layer = dataset.CreateLayer("map", source.GetSpatialRef(), ogr.wkbPolygon)
    layer.CreateField(ogr.FieldDefn("code", ogr.OFTInteger))
    layer.StartTransaction()
    gdal.Polygonize(sieved.GetRasterBand(1), None, layer, 0)
    layer.CommitTransaction()
    return layer.GetFeatureCount()


def generalize_with_hyperveg(pixel_count):
    hectares = pixel_count * PIXEL_METERS**2 / 1e4
    return generalize_map(
        "map.tif", "out.tif", hectares, "out.gpkg", "confidence.tif", Run(threads=1)
    ).patch_count


def measure_cpu_seconds(function, pixel_count):
    start = time.process_time()
    return function(pixel_count), time.process_time() - start


if __name__ == "__main__":
    print("CPU time on one thread. GDAL merges into the largest neighbor, so the polygons differ.\n")
    print_header("Map", "Minimum patch", "GDAL", "HyperVeg", "Ratio")
    for size, noise, pixel_count in CASES:
        write_map(size, noise)
        cells, seconds = [], []
        for function in (generalize_with_gdal, generalize_with_hyperveg):
            (polygon_count, cpu_seconds), usage = run_in_subprocess(
                measure_cpu_seconds, function, pixel_count
            )
            usage.seconds = cpu_seconds
            seconds.append(cpu_seconds)
            cells.append(f"{usage}, {polygon_count:,} polygons")
        print_row(
            f"{size} x {size}, noise {noise}",
            f"{pixel_count} pixels",
            *cells,
            f"**{seconds[0] / seconds[1]:.2f}x**",
        )
