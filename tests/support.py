"""Small rasters and layers, made with plain GDAL so that the code under test never checks itself."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal, gdal_array, ogr, osr

from hyperveg.core.api import Listener, MapFiles, Scene, TextureSettings, VectorSource, classify
from hyperveg.core.settings.inputs import VectorFeature

ROOT = Path(__file__).resolve().parents[1]
WEST, NORTH = 500_000, 4_000_000
NAMES = ("crop", "grass", "shrub")
FEW_TEXTURES = TextureSettings(windows=(3, 5), directions=(0, 90))


def create_crs(definition="EPSG:32633"):
    reference = osr.SpatialReference()
    reference.SetFromUserInput(definition)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


UTM = create_crs().ExportToWkt()


def write_raster(
    path,
    values,
    size=30,
    nodata=None,
    transform=None,
    wkt=UTM,
    scale=None,
    offset=None,
    names=(),
    wavelengths=(),
):
    values = values[None] if values.ndim == 2 else values
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype.type)
    dataset = gdal.GetDriverByName("GTiff").Create(
        str(path), *values.shape[::-1], kind, ["PHOTOMETRIC=MINISBLACK"]
    )
    if transform is not False:
        dataset.SetGeoTransform(transform or (WEST, size, 0, NORTH, 0, -size))
    dataset.SetProjection(wkt)
    for index, plane in enumerate(values):
        band = dataset.GetRasterBand(index + 1)
        band.WriteArray(plane)
        for setter, value in (
            (band.SetNoDataValue, nodata),
            (band.SetScale, scale),
            (band.SetOffset, offset),
        ):
            if value is not None:
                setter(value)
        if names:
            band.SetDescription(names[index])
        if wavelengths:
            band.SetMetadataItem("wavelength", str(wavelengths[index]))
    return str(path)


def read_raster(path):
    return gdal.Open(str(path)).ReadAsArray()


def read_band_names(path):
    return [band.get("description") for band in gdal.Info(str(path), format="json")["bands"]]


def format_ring(row, col, height, width, size=30):
    corners = [(0, 0), (0, width), (height, width), (height, 0), (0, 0)]
    return "(" + ", ".join(f"{WEST + (col + x) * size} {NORTH - (row + y) * size}" for y, x in corners) + ")"


def format_box(*place, size=30):
    """A polygon over these rows and columns of the cube."""
    return f"POLYGON ({format_ring(*place, size)})"


def format_point(row, col, size=30):
    return f"POINT ({WEST + (col + 0.5) * size} {NORTH - (row + 0.5) * size})"


def create_layer(rows, name="samples", wkt=UTM):
    """From (WKT, label) or (WKT, label, group)."""
    features = [
        VectorFeature(number, bytes(ogr.CreateGeometryFromWkt(text).ExportToIsoWkb()) if text else b"", *rest)
        for number, (text, *rest) in enumerate(rows, 1)
    ]
    return VectorSource(name, wkt, features)


def write_vector(path, rows, driver="GPKG", name="samples", options=(), definition="EPSG:32633"):
    """Adds a layer with the fields "class" and "note". The rows are in UTM, whatever `definition` is."""
    dataset = (
        ogr.Open(str(path), 1)
        if Path(path).exists()
        else ogr.GetDriverByName(driver).CreateDataSource(str(path))
    )
    kind = ogr.CreateGeometryFromWkt(rows[0][0]).GetGeometryType()
    table = dataset.CreateLayer(name, create_crs(definition), kind, list(options))
    label_type = {str: ogr.OFTString, int: ogr.OFTInteger, float: ogr.OFTReal}[type(rows[0][1])]
    table.CreateField(ogr.FieldDefn("class", label_type))
    table.CreateField(ogr.FieldDefn("note", ogr.OFTString))
    for text, label in rows:
        feature, geometry = ogr.Feature(table.GetLayerDefn()), ogr.CreateGeometryFromWkt(text)
        geometry.Transform(osr.CoordinateTransformation(create_crs(), create_crs(definition)))
        feature.SetGeometry(geometry)
        feature.SetField("class", label)
        table.CreateFeature(feature)
    return str(path)


class SyntheticScene:
    """36 parcels of 6 x 6 cube pixels in three classes, a polygon inside each, and a 10 m pan band."""

    WAVELENGTHS = (450, 550, 650, 850, 1650, 2200)

    def __init__(self, directory, noise=40):
        rng = np.random.RandomState(1)
        parcels = (np.arange(6)[:, None] + 2 * np.arange(6)) % 3
        self.directory = directory
        self.class_indices = parcels.repeat(6, 0).repeat(6, 1)
        spectra = rng.uniform(1000, 3000, (6, 3))
        self.cube_values = rng.normal(spectra[:, self.class_indices], noise).astype(np.int16)
        fine = self.class_indices.repeat(3, 0).repeat(3, 1)
        self.pan_values = rng.normal(2000, 50 + 100 * fine).astype(np.int16)
        self.cube = write_raster(directory / "cube.tif", self.cube_values, wavelengths=self.WAVELENGTHS)
        self.pan = write_raster(directory / "pan.tif", self.pan_values, 10)
        self.polygon_origins = [
            (6 * row + 1, 6 * col + 1, label) for (row, col), label in np.ndenumerate(parcels)
        ]
        self.rows = self.create_labeled_rows(NAMES)
        self.samples = write_vector(directory / "samples.gpkg", self.rows)

    def create_labeled_rows(self, labels):
        return [(format_box(row, col, 4, 4), labels[label]) for row, col, label in self.polygon_origins]

    def create_scene(self, **changes):
        return replace(Scene(self.cube, create_layer(self.rows), texture=FEW_TEXTURES, trees=15), **changes)

    def classify(self, directory, run=None, **changes):
        """Return the result and the map of a plain forest."""
        path = directory / "map.tif"
        return classify(self.create_scene(**changes), MapFiles(path), None, run=run), read_raster(path)


class RecordingListener(Listener):
    """Records a run's messages, and calls `on_progress` at each step."""

    def __init__(self):
        self.lines, self.stages, self.fractions = [], [], []
        self.on_progress = lambda: None

    def info(self, text):
        self.lines.append(text)

    def status(self, text):
        self.stages.append(text)

    def progress(self, fraction):
        self.fractions.append(fraction)
        self.on_progress()


def get_real_data_path(name):
    if not os.environ.get("HYPERVEG_DATA"):
        pytest.skip("HYPERVEG_DATA does not name the directory of real scenes")
    return str(Path(os.environ["HYPERVEG_DATA"], name))
