"""Applying a forest of 100 trees to a raster, from file to file."""

import csv
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from measurement import measure_usage
from osgeo import gdal
from runners import THREADS, run_in_subprocess, run_orfeo, run_with_qgis_process
from scenes import (
    PAPER_SIZE,
    POTSDAM,
    create_directory,
    create_synthetic_scene,
    load_training_data,
    read_raster,
)
from sklearn.ensemble import RandomForestClassifier
from speed_table import print_speed

from hyperveg.core.api import MapFiles, apply_model, classify

BLOCK = 128
CREATION_OPTIONS = ["TILED=YES", "INTERLEAVE=BAND"]
# The synthetic cube is repeated to these sides. The baselines run on the first, and are scaled by pixels.
SYNTHETIC_SIDES = (860, 1732)


def benchmark_prediction():
    for files, sides in ((POTSDAM, ()), (create_synthetic_scene(PAPER_SIZE), SYNTHETIC_SIDES)):
        directory = create_directory()
        bands = [
            band.number for band in load_training_data(files._replace(pan=None).create_scene()).stack.features
        ]
        # The baselines know nothing of empty bands or scale factors.
        cube = directory / "cube.tif"
        gdal.Translate(str(cube), str(files.cube), bandList=bands, creationOptions=CREATION_OPTIONS)
        scene = files._replace(cube=cube, pan=None).create_scene()
        data, model = load_training_data(scene), directory / "model.hvmodel"
        classify(scene, MapFiles(directory / "trained.tif", model=model), None)
        rows = read_raster(cube)[(slice(None), *data.table.pixels)].T.astype(np.float32)
        labels = data.table.labels + 1
        images = [_write_repeated_cube(cube, side) for side in sides] or [cube]

        forest = RandomForestClassifier(random_state=0).fit(rows, labels)
        baselines = {
            "scikit-learn": run_in_subprocess(
                predict_by_blocks, forest, images[0], directory / "scikit-learn.tif"
            )[1],
            "Orfeo": _measure_orfeo(rows, labels, images[0], directory),
        }
        # Not timed: it fills the cache of compiled code, as a user's first large map does.
        apply_model_to_file(model, images[0], directory / "first.tif")
        pixels, geometry_indices = data.split.validation.mask.to_pixels()
        expected = data.inputs.samples.labels[geometry_indices] + 1
        for image in images:
            _, python = run_in_subprocess(apply_model_to_file, model, image, directory / "HyperVeg.tif")
            _, qgis = run_with_qgis_process(
                "applymodel", MODEL=model, INPUT=image, OUTPUT=directory / "qgis.tif"
            )
            maps = {name: read_raster(directory / f"{name}.tif") for name in ("HyperVeg", *baselines)}
            scores = (f"{name} {(maps[name][tuple(pixels)] == expected).mean():.3f}" for name in maps)
            pixel_count = maps["HyperVeg"].size
            scaled = {name: baselines[name].scale_time(pixel_count / maps[name].size) for name in baselines}
            case = f"{pixel_count / 1e6:.2g} Mpx, {len(bands)} bands"
            print_speed("Applying a forest", case, scaled, python, qgis, "accuracy: " + ", ".join(scores))


def _write_repeated_cube(cube, side):
    """Return the path of a cube of `side` by `side` pixels, with the original at its top left corner."""
    path, source = cube.with_name(f"cube_{side}.tif"), gdal.Open(str(cube))
    with gdal.quiet_errors():  # The window is larger than the source on purpose.
        template = gdal.Translate("", source, format="VRT", srcWin=[0, 0, side, side])
    target = gdal.GetDriverByName("GTiff").CreateCopy(str(path), template, options=CREATION_OPTIONS)
    for band_number, plane in enumerate(source.ReadAsArray(), 1):
        padding = [(0, side - length) for length in plane.shape]
        target.GetRasterBand(band_number).WriteArray(np.pad(plane, padding, "wrap"))
    return path


def apply_model_to_file(model, cube, output):
    apply_model(model, cube, MapFiles(output))


def predict_by_blocks(forest, image, output):
    source, local = gdal.Open(str(image)), threading.local()
    width, height, nodata = source.RasterXSize, source.RasterYSize, source.GetRasterBand(1).GetNoDataValue()
    target = gdal.GetDriverByName("GTiff").Create(str(output), width, height)

    def predict(corner):
        local.source = getattr(local, "source", None) or gdal.Open(str(image))
        block = local.source.ReadAsArray(
            *corner, min(BLOCK, width - corner[0]), min(BLOCK, height - corner[1])
        )
        classes, valid_mask = np.zeros(block.shape[1:], np.uint8), block[0] != nodata
        if valid_mask.any():
            classes[valid_mask] = forest.predict(np.ascontiguousarray(block[:, valid_mask].T, np.float32))
        return classes

    corners = [(col, row) for row in range(0, height, BLOCK) for col in range(0, width, BLOCK)]
    with ThreadPoolExecutor(THREADS) as pool:
        for corner, classes in zip(corners, pool.map(predict, corners)):
            target.GetRasterBand(1).WriteArray(classes, *corner)
    target.FlushCache()


def _measure_orfeo(rows, labels, cube, directory):
    names = [f"b{index}" for index in range(rows.shape[1])]
    with open(directory / "rows.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [["WKT", "code", *names], *(["POINT (0 0)", label, *row] for label, row in zip(labels, rows))]
        )
    gdal.VectorTranslate(
        str(directory / "rows.gpkg"),
        gdal.OpenEx(str(directory / "rows.csv"), open_options=["AUTODETECT_TYPE=YES"]),
    )
    forest = {"nbtrees": 100, "max": 25, "min": 2, "acc": 0}
    settings = {f"classifier_rf_{name}": value for name, value in forest.items()}
    run_orfeo(
        "TrainVectorClassifier",
        io_vd=directory / "rows.gpkg",
        io_out=directory / "forest.txt",
        cfield="code",
        feat=names,
        classifier="rf",
        **settings,
    )
    with measure_usage() as usage:
        run_orfeo("ImageClassifier", in_=cube, model=directory / "forest.txt", out=directory / "Orfeo.tif")
    return usage
