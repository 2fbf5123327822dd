"""The bias of `mapvegetation`'s overall accuracy under the ways in which users place samples."""

import argparse
from typing import NamedTuple

import numpy as np
from measurement import print_header, print_row
from osgeo import gdal, ogr
from scenes import DATA, create_directory, read_raster
from scipy import ndimage

from hyperveg.core.api import MapFiles, Scene, VectorSource, map_vegetation
from hyperveg.core.settings.inputs import VectorFeature

# The grouping rules were chosen on seeds 0 to 9.
FIRST_SEED = 100
FIELDS_PER_CLASS = 2


class LabeledScene(NamedTuple):
    name: str
    directory: str
    class_codes: tuple
    polygon_side: int  # pixels
    min_field_size: int  # the number of polygon positions that a sampled field must have


class Design(NamedTuple):
    is_clustered: bool
    uses_polygons: bool
    sample_count: int  # for each sampled field if clustered, else in all


SCENES = {
    "pines": LabeledScene("Indian Pines", "indian_pines", (2, 3, 5, 6, 10, 11, 12, 14), 3, 40),
    "potsdam": LabeledScene("EnMAP Potsdam", "enmap_potsdam", (1, 2, 3, 4, 5, 6), 2, 6),
}
DESIGNS = {
    "clustered-polygons-few": Design(True, True, 3),
    "clustered-polygons-many": Design(True, True, 6),
    "clustered-points-few": Design(True, False, 5),
    "clustered-points-many": Design(True, False, 20),
    "spread-polygons-few": Design(False, True, 40),
    "spread-polygons-many": Design(False, True, 100),
    "spread-points-few": Design(False, False, 80),
    "spread-points-many": Design(False, False, 400),
}


def draw_samples(labels, scene, design, rng):
    """Return (row, col, class code) of the samples' upper left pixels, and the mask of the test pixels.

    The test pixels are those of unsampled fields for a clustered design, and else all other labeled pixels.
    """
    side = scene.polygon_side if design.uses_polygons else 1
    available_mask, test_mask = np.ones(labels.shape, bool), np.isin(labels, scene.class_codes)
    labeled_count, samples = test_mask.sum(), []
    for code in scene.class_codes:
        class_mask = labels == code
        corner_mask = ndimage.minimum_filter(class_mask, side, mode="constant", origin=-(side // 2))
        if design.is_clustered:
            fields = ndimage.label(class_mask)[0]
            sizes = np.bincount(fields[corner_mask], minlength=1)
            eligible = np.argsort(-sizes)[: max(FIELDS_PER_CLASS, (sizes >= scene.min_field_size).sum())]
            chosen = rng.permutation(eligible[sizes[eligible] > 0])[:FIELDS_PER_CLASS]
            strata = [(fields == field, design.sample_count) for field in chosen]
            test_mask &= ~np.isin(fields, chosen)
        else:
            strata = [(class_mask, max(2, round(design.sample_count * class_mask.sum() / labeled_count)))]
        for stratum_mask, count in strata:
            target_count = len(samples) + count
            for row, col in rng.permutation(np.argwhere(stratum_mask & corner_mask)).tolist():
                window = np.s_[row : row + side, col : col + side]
                if len(samples) < target_count and available_mask[window].all():
                    samples.append((row, col, code))
                    available_mask[window] = False
    return samples, test_mask & available_mask


def create_sample_layer(samples, dataset, polygon_side):
    """Return squares of `polygon_side` pixels, or points if it is 0."""
    offsets = (
        polygon_side * np.array([[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]]) if polygon_side else [[0.5, 0.5]]
    )
    features = []
    for feature_id, (row, col, code) in enumerate(samples):
        vertices = (
            gdal.ApplyGeoTransform(dataset.GetGeoTransform(), float(col + x), float(row + y))
            for x, y in offsets
        )
        text = ", ".join(f"{x} {y}" for x, y in vertices)
        geometry = ogr.CreateGeometryFromWkt(f"POLYGON (({text}))" if polygon_side else f"POINT ({text})")
        features.append(VectorFeature(feature_id, bytes(geometry.ExportToWkb()), code))
    return VectorSource("samples", dataset.GetProjection(), features)


def measure_accuracies(scene, design, seed):
    """Return the reported accuracy, the map's accuracy on the test pixels, and the reported 95 % limits."""
    cube_path, map_path = DATA / scene.directory / "cube.tif", create_directory() / "map.tif"
    labels = read_raster(DATA / scene.directory / "labels.tif")
    samples, test_mask = draw_samples(labels, scene, design, np.random.RandomState(seed))
    layer = create_sample_layer(samples, gdal.Open(str(cube_path)), scene.polygon_side * design.uses_polygons)
    result = map_vegetation(Scene(cube_path, layer, seed=seed), MapFiles(map_path))
    actual = (read_raster(map_path) == labels)[test_mask].mean()
    return result.overall_accuracy, actual, *result.accuracy.intervals["overall_accuracy"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--designs", nargs="+", choices=DESIGNS, default=list(DESIGNS))
    parser.add_argument("--seeds", type=int, default=5, help="the number of seeds for each design")
    arguments = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + arguments.seeds)
    print_header("Scene", "Design", "Reported", "Actual", "Bias ± standard error", "Intervals that cover")
    for scene in (SCENES[key] for key in arguments.scenes):
        for design_name in arguments.designs:
            runs = [measure_accuracies(scene, DESIGNS[design_name], seed) for seed in seeds]
            reported, actual, low, high = 100 * np.transpose(runs)
            bias = reported - actual
            standard_error = bias.std(ddof=1) / np.sqrt(len(bias)) if len(bias) > 1 else np.nan
            print_row(
                scene.name,
                design_name.replace("-", ", "),
                f"{reported.mean():.1f}",
                f"{actual.mean():.1f}",
                f"{bias.mean():+.1f} ± {standard_error:.1f}",
                f"{((low <= actual) & (actual <= high)).sum()} of {len(seeds)}",
            )


if __name__ == "__main__":
    main()
