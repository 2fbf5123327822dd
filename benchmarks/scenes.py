"""The inputs of the benchmarks. Generated ones go to the working directory, which is deleted afterwards."""

import os
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal, ogr, osr

from hyperveg.core import api
from hyperveg.core.settings.inputs import VectorFeature
from hyperveg.core.settings.scene import SEARCH_PIXELS_PER_CLASS
from hyperveg.core.workflows.training import prepare_training_data
from hyperveg.core.workflows.training_inputs import TrainingInputs

DATA = Path(os.environ["HYPERVEG_DATA"])
PAPER_SIZE, TENFOLD_SIZE = 272, 860
# Not the seed of the scene that the code was profiled on.
SEED = 7


class SceneFiles(NamedTuple):
    name: str
    cube: Path
    pan: Path
    training: Path
    validation: Path = None

    def create_scene(self, **changes):
        training, validation = (
            path and api.read_vector(path, "class") for path in (self.training, self.validation)
        )
        return api.Scene(self.cube, training, self.pan, validation=validation, **changes)

    def to_parameters(self):
        names = ("INPUT", "TEXTURE_SOURCE", "TRAINING", "VALIDATION")
        return {**dict(zip(names, self[1:])), "CLASS_FIELD": "class"}


PINES = SceneFiles(
    "Indian Pines",
    *(DATA / "indian_pines" / name for name in ("cube.tif", "pan.tif", "training.gpkg", "validation.gpkg")),
)
POTSDAM = SceneFiles(
    "EnMAP Potsdam", DATA / "enmap_potsdam/cube.tif", None, DATA / "enmap_potsdam/landcover.gpkg"
)
LANDSAT = SceneFiles(
    "Landsat", DATA / "landsat_amazon/image.tif", None, DATA / "landsat_amazon/training.gpkg"
)


def create_directory():
    return Path(tempfile.mkdtemp(dir=".")).resolve()


@cache
def create_synthetic_scene(size):
    directory = create_directory()
    samples = api.write_sample_scene(directory / "cube.tif", directory / "pan.tif", size, SEED)
    name = f"synthetic, {(12 * size) ** 2 / 1e6:.3g} Mpx"
    return SceneFiles(
        name, directory / "cube.tif", directory / "pan.tif", write_layer(samples, directory / "samples.gpkg")
    )


def load_training_data(scene, samples_per_class=SEARCH_PIXELS_PER_CLASS):
    run = api.Run()
    return prepare_training_data(TrainingInputs(scene, run), samples_per_class, run)


def create_polygon_lattice(raster, count):
    """Small squares on a lattice over a raster, labeled by its brightness."""
    image = gdal.Open(str(raster))
    side = int(np.ceil(count**0.5))
    step, values = image.RasterXSize // side, image.GetRasterBand(1).ReadAsArray()
    corners = np.array(np.divmod(np.arange(count), side)).T * step
    brightness = np.array(
        [values[row : row + step // 2, col : col + step // 2].mean() for row, col in corners]
    )
    labels = np.argsort(np.argsort(brightness)) * 7 // count + 1
    square, features = np.array([[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]]) * (step // 2), []
    for number, (corner, label) in enumerate(zip(corners, labels.tolist())):
        points = (
            gdal.ApplyGeoTransform(image.GetGeoTransform(), col, row)
            for row, col in (corner + square).tolist()
        )
        polygon = ogr.CreateGeometryFromWkt("POLYGON ((" + ", ".join(f"{x} {y}" for x, y in points) + "))")
        features.append(VectorFeature(number, bytes(polygon.ExportToWkb()), label))
    layer = api.VectorSource("many", image.GetProjection(), features)
    return SceneFiles(
        f"{count:,} polygons", raster, None, write_layer(layer, create_directory() / "many.gpkg")
    )


def write_layer(layer, path):
    """With the labels in "class", and numbered from 1 in "code"."""
    dataset = ogr.GetDriverByName("GPKG").CreateDataSource(str(path))
    table = dataset.CreateLayer("samples", osr.SpatialReference(layer.crs), ogr.wkbPolygon)
    table.CreateFields([ogr.FieldDefn("class", ogr.OFTString), ogr.FieldDefn("code", ogr.OFTInteger)])
    labels = sorted({item.label for item in layer.features}, key=lambda label: str(label).casefold())
    table.StartTransaction()
    for item in layer.features:
        feature = ogr.Feature(table.GetLayerDefn())
        feature.SetGeometry(ogr.CreateGeometryFromWkb(item.wkb))
        feature["class"], feature["code"] = str(item.label), labels.index(item.label) + 1
        table.CreateFeature(feature)
    table.CommitTransaction()
    return path


def write_band(path, values, template_path):
    """An 8-bit raster at the corner of another, with its pixel size."""
    model = gdal.Open(str(template_path))
    dataset = gdal.GetDriverByName("GTiff").Create(str(path), *values.shape[::-1])
    dataset.SetGeoTransform(model.GetGeoTransform())
    dataset.SetProjection(model.GetProjection())
    dataset.GetRasterBand(1).WriteArray(values)
    return path


def read_raster(path):
    return gdal.Open(str(path)).ReadAsArray()
