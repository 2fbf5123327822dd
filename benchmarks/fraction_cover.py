"""`mapfractions` on real scenes, scored on reference cover that it never sees, and its speed."""

import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from osgeo import gdal, ogr

from hyperveg.core import api
from hyperveg.core.raster.reader import RasterReader

DATA = Path(os.environ["HYPERVEG_DATA"])
BERLIN, POTSDAM = DATA / "berlin", DATA / "enmap_potsdam"
# The method was developed on seeds 0 to 4.
SEEDS = range(100, 105)
BLOCK_SIZE = 8  # cube pixels
VEGETATION_NAMES = ("vegetation", "vegetation_fraction", "Low vegetation", "Tree")


def map_vegetation_cover(scene, **files):
    """Return the sum of the vegetation classes' bands, and the result."""
    path = Path(tempfile.mkdtemp(dir=".")) / "fractions.tif"
    result = api.map_fractions(scene, api.MapFiles(path, **files))
    indices = [index for index, item in enumerate(result.model.classes) if item.name in VEGETATION_NAMES]
    if error := result.error:
        reported = np.abs((error.predicted - error.reference)[:, indices].sum(axis=1)).mean()
    return gdal.Open(str(path)).ReadAsArray()[indices].sum(axis=0), reported if error else np.nan


def read_berlin_cover():
    fractions = gdal.Open(str(BERLIN / "fractions.tif")).ReadAsArray()
    return np.where(fractions[0] >= 0, fractions[2] + fractions[3], np.nan)


def split_berlin_blocks(seed):
    """Return the polygons clipped to a random half of the blocks, and a mask of the other half's pixels."""
    grid, layer = (
        RasterReader(BERLIN / "cube.tif").grid,
        api.read_vector(BERLIN / "landcover_detailed.gpkg", "class"),
    )
    rows, cols = np.indices((grid.height, grid.width)) // BLOCK_SIZE
    blocks = np.unique(
        np.column_stack([cols.ravel(), rows.ravel()])[~np.isnan(read_berlin_cover()).ravel()], axis=0
    )
    area, test_mask = ogr.Geometry(ogr.wkbMultiPolygon), np.ones(rows.shape, bool)
    for col, row in np.random.RandomState(seed).permutation(blocks)[: len(blocks) // 2]:
        corners = grid.to_world(
            BLOCK_SIZE * (np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) + [col, row])
        )
        area.AddGeometry(
            ogr.CreateGeometryFromWkt(f"POLYGON (({', '.join(f'{x} {y}' for x, y in corners)}))")
        )
        test_mask &= (rows != row) | (cols != col)
    area, features = area.UnionCascaded(), []
    for feature in layer.features:
        clipped = ogr.CreateGeometryFromWkb(feature.wkb).MakeValid().Intersection(area).Buffer(0)
        if not clipped.IsEmpty():
            features.append(feature._replace(wkb=bytes(clipped.ExportToWkb())))
    return replace(layer, features=features), test_mask


def score_berlin(scene, test_mask=True):
    cover, reported = map_vegetation_cover(scene)
    return np.nanmean(np.abs(cover - np.where(test_mask, read_berlin_cover(), np.nan))), reported


def create_library_scene(cube=BERLIN / "cube.tif", seed=0):
    return api.FractionScene(cube, library=BERLIN / "library_berlin.sli", library_field="level_1", seed=seed)


def score_berlin_polygons(seed, texture_image=None):
    training, test_mask = split_berlin_blocks(seed)
    return score_berlin(
        api.FractionScene(BERLIN / "cube.tif", training, texture_image=texture_image, seed=seed), test_mask
    )


def read_potsdam_plots(seed):
    """Return the layer, the plots' pixels and cover, and a mask of those in a random half of the blocks."""
    (layer,) = api.read_plots(POTSDAM / "vegetation_fraction_points.gpkg", ["vegetation_fraction"]).values()
    points = np.array([ogr.CreateGeometryFromWkb(feature.wkb).GetPoint_2D() for feature in layer.features])
    cols, rows = RasterReader(POTSDAM / "cube.tif").grid.from_world(points, layer.crs).astype(int).T
    blocks = np.unique(rows // BLOCK_SIZE * 1000 + cols // BLOCK_SIZE, return_inverse=True)[1]
    training_mask = np.random.RandomState(seed).permutation(blocks.max() + 1)[blocks] % 2 == 0
    return layer, (rows, cols), np.array([feature.label for feature in layer.features]), training_mask


def score_potsdam(seed, source):
    layer, pixels, expected, training_mask = read_potsdam_plots(seed)
    cube, reported = POTSDAM / "cube.tif", np.nan
    if source == "ndvi":
        raster = RasterReader(cube)
        bands = [min(raster.bands, key=lambda band: abs(band.wavelength - value)) for value in (665, 840)]
        red, infrared = raster.read(raster.grid.window, bands)
        ndvi = (infrared - red) / (infrared + red + 1e-9)
        cover = np.polyval(np.polyfit(ndvi[pixels][training_mask], expected[training_mask], 1), ndvi).clip(
            0, 1
        )
    else:
        features = [feature for feature, selected in zip(layer.features, training_mask) if selected]
        scenes = {
            "plots": api.FractionScene(
                cube, plots={"vegetation": replace(layer, features=features)}, seed=seed
            ),
            "patches": api.FractionScene(
                cube, api.read_vector(POTSDAM / "landcover.gpkg", "class"), seed=seed
            ),
            "library": create_library_scene(cube, seed),
        }
        cover, reported = map_vegetation_cover(scenes[source])
    return np.abs(cover[pixels] - expected)[~training_mask].mean(), reported


CASES = {
    "library": ("Berlin, library", lambda seed: score_berlin(create_library_scene(seed=seed))),
    "polygons": ("Berlin, polygons", score_berlin_polygons),
    "fine": (
        "Berlin, polygons and the finer image",
        lambda seed: score_berlin_polygons(seed, BERLIN / "fine.tif"),
    ),
    "plots": ("Potsdam, cover plots", lambda seed: score_potsdam(seed, "plots")),
    "ndvi": ("Potsdam, linear regression on NDVI (baseline)", lambda seed: score_potsdam(seed, "ndvi")),
    "patches": ("Potsdam, pure patches", lambda seed: score_potsdam(seed, "patches")),
    "transfer": ("Potsdam, Berlin's library", lambda seed: score_potsdam(seed, "library")),
}


def compare_speed(repeat_count=10):
    """Print CPU seconds from the library to a written map of Berlin's cube, repeated along both axes."""
    from sklearn.ensemble import RandomForestRegressor

    from hyperveg.core.fractions.library import read_library
    from hyperveg.core.fractions.mixtures import draw_mixtures

    source = gdal.Open(str(BERLIN / "cube.tif"))
    height, width = source.RasterYSize, source.RasterXSize
    cube = gdal.Translate("large.tif", source, width=width * repeat_count, height=height * repeat_count)
    cube.WriteArray(np.tile(source.ReadAsArray(), (1, repeat_count, repeat_count)))
    del cube

    def map_with_forest():
        library = read_library(BERLIN / "library_berlin.sli", "level_1")
        names, labels = np.unique(library.labels, return_inverse=True)
        mixtures = draw_mixtures(np.arange(len(labels)), labels, 3000, np.random.RandomState(0))
        # A third of the bands at each split is the usual setting for regression, and faster than all.
        forest = RandomForestRegressor(max_features=1 / 3, random_state=0)
        forest.fit(mixtures.mix(library.spectra), mixtures.mix(np.eye(len(names))[labels]))
        values = gdal.Open("large.tif").ReadAsArray()
        planes = forest.predict(values.reshape(len(values), -1).T).T.reshape(-1, *values.shape[1:])
        output = gdal.GetDriverByName("GTiff").Create("forest.tif", *planes.shape[::-1], gdal.GDT_Float32)
        output.WriteArray(planes)
        return planes[list(names).index("vegetation")]

    print(f"\n| {height * width * repeat_count**2:,} pixels | CPU seconds | Error |\n| --- | --- | --- |")
    for name, function in (
        ("scikit-learn forest, 100 trees", map_with_forest),
        ("HyperVeg", lambda: map_vegetation_cover(create_library_scene("large.tif"))[0]),
    ):
        start = time.process_time()
        error = np.nanmean(np.abs(function()[:height, :width] - read_berlin_cover()))
        print(f"| {name} | {time.process_time() - start:.2f} | {error:.3f} |", flush=True)


def main(keys, seeds=SEEDS):
    print(
        "| Training data | Error of vegetation cover | Range | Error that the run reports |\n"
        + "| --- " * 4
        + "|"
    )
    for name, score_seed in (CASES[key] for key in keys if key in CASES):
        errors, reported = np.transpose([score_seed(seed) for seed in seeds])
        error_range = f"{errors.min():.3f} to {errors.max():.3f}"
        print(f"| {name} | {errors.mean():.3f} | {error_range} | {reported.mean():.3f} |", flush=True)
    if "speed" in keys:
        compare_speed()


if __name__ == "__main__":
    main(sys.argv[1:] or [*CASES, "speed"])
