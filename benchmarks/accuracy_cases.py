"""The scenes of the accuracy benchmark, each with explicit groups, and their split into two layers."""

from dataclasses import replace
from functools import partial

import numpy as np
from osgeo import gdal, ogr
from scenes import DATA, LANDSAT, PINES, POTSDAM, create_directory, create_synthetic_scene

from hyperveg.core.api import Scene, VectorSource, read_vector, split_samples
from hyperveg.core.settings.inputs import VectorFeature

BERLIN_CLASSES = {1: "roof", 2: "pavement", 3: "low vegetation", 4: "tree"}
BERLIN_BLOCK_SIZE = 240  # meters


def split_scene(scene, seed):
    """Return `scene` with half of each class's groups in its validation layer."""
    training, validation = (
        replace(scene.training, features=[item for item in scene.training.features if item.id in subset])
        for subset in split_samples(scene.training, 50, seed)
    )
    return replace(scene, training=training, validation=validation, seed=seed, leave_unclassified=False)


def group_by_polygon(scene, features=None):
    """Return `scene` with a feature and a group for each polygon of `features`, or of its training layer."""
    polygons = [
        (bytes(polygon.ExportToWkb()), item.label)
        for item in features or scene.training.features
        for multipolygon in [ogr.ForceToMultiPolygon(ogr.CreateGeometryFromWkb(item.wkb))]
        for polygon in multipolygon
    ]
    features = [VectorFeature(index, *polygon, str(index)) for index, polygon in enumerate(polygons)]
    return replace(scene, training=replace(scene.training, features=features))


def create_pines_blocks():
    scene = PINES.create_scene()
    blocks = [*scene.training.features, *scene.validation.features]
    return group_by_polygon(Scene(PINES.cube, scene.training), blocks)


def create_pines_fields():
    large_classes = {item.label for item in PINES.create_scene().training.features}
    fields = read_vector(DATA / "indian_pines/fields.gpkg", "class")
    features = [item for item in fields.features if item.label in large_classes]
    return group_by_polygon(Scene(PINES.cube, fields), features)


def create_berlin(uses_pan):
    fine_path = DATA / "berlin/fine.tif"
    if uses_pan:
        fine_image, fine_path = gdal.Open(str(fine_path)), create_directory() / "pan.tif"
        with gdal.Translate(str(fine_path), fine_image, bandList=[1], outputType=gdal.GDT_Float32) as pan:
            pan.GetRasterBand(1).WriteArray(fine_image.ReadAsArray().mean(axis=0))
    return Scene(DATA / "berlin/cube.tif", trace_berlin_labels(), fine_path)


def trace_berlin_labels():
    """Return the fine labels as polygons, cut into and grouped by blocks of the cube's grid."""
    dataset = gdal.Translate(
        "", str(DATA / "berlin/labels_fine.tif"), format="MEM", outputType=gdal.GDT_Int32
    )
    codes, (west, width, _, north, _, height) = dataset.ReadAsArray(), dataset.GetGeoTransform()
    cube_west, _, _, cube_north, _, _ = gdal.Open(str(DATA / "berlin/cube.tif")).GetGeoTransform()
    rows, cols = np.indices(codes.shape) + 0.5
    block_rows = (cube_north - north - rows * height) // BERLIN_BLOCK_SIZE
    blocks = 100 * block_rows + (west + cols * width - cube_west) // BERLIN_BLOCK_SIZE
    band = dataset.GetRasterBand(1)
    band.WriteArray(np.where(np.isin(codes, list(BERLIN_CLASSES)), 10 * blocks + codes, 0))
    vector_dataset = ogr.GetDriverByName("MEM").CreateDataSource("")
    layer = vector_dataset.CreateLayer("labels")
    layer.CreateField(ogr.FieldDefn("value", ogr.OFTInteger))
    gdal.Polygonize(band, band, layer, 0)
    features = []
    for index, feature in enumerate(layer):
        block, code = divmod(feature["value"], 10)
        wkb = bytes(feature.GetGeometryRef().ExportToWkb())
        features.append(VectorFeature(index, wkb, BERLIN_CLASSES[code], str(block)))
    return VectorSource("labels", dataset.GetProjection(), features)


def create_neon(site):
    """Return a site on the cube's 1 m grid, the resolution of its labels."""
    directory = DATA / f"neon_{site}"
    return Scene(
        directory / "cube.tif",
        read_vector(directory / "samples.gpkg", "class", "plot"),
        directory / "fine.tif",
        finest=False,
        extra_images=[directory / "height.tif"],
    )


CASES = {
    "fields": ("Indian Pines, new fields", create_pines_fields),
    "blocks": ("Indian Pines, within known fields", create_pines_blocks),
    "potsdam": (POTSDAM.name, lambda: group_by_polygon(POTSDAM.create_scene())),
    "landsat": (LANDSAT.name, lambda: group_by_polygon(LANDSAT.create_scene())),
    "synthetic": (
        "Synthetic scene, with its pan band",
        lambda: group_by_polygon(create_synthetic_scene(100).create_scene()),
    ),
    "berlin": ("Berlin, with four bands", partial(create_berlin, False)),
    "berlin-pan": ("Berlin, with their mean as a pan band", partial(create_berlin, True)),
    **{
        site: (f"NEON {site.upper()}, with RGB and height", partial(create_neon, site))
        for site in ("mlbs", "harv", "niwo")
    },
}
