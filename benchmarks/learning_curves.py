"""The accuracy of `mapvegetation` as suggested or random points are added to a few starting points.

Half of the groups are the validation set. The other half stands in for the analyst: it labels the points, so
both strategies choose among the candidates that it covers.
"""

import argparse
import struct
from dataclasses import replace

import numpy as np
from accuracy_cases import CASES, split_scene
from measurement import print_header, print_row
from scenes import create_directory

from hyperveg.core.api import MapFiles, Run, map_vegetation
from hyperveg.core.model.predictor import Predictor
from hyperveg.core.raster.geometry import extract_geometry_parts
from hyperveg.core.raster.rasterize import rasterize_geometries
from hyperveg.core.samples.suggestions import select_suggestions
from hyperveg.core.settings.inputs import FULL_AREA, VectorFeature
from hyperveg.core.settings.scene import name_images
from hyperveg.core.workflows.model_inputs import open_aligned_inputs
from hyperveg.core.workflows.suggestion_candidates import collect_candidates, compute_min_distance
from hyperveg.core.workflows.training_inputs import TrainingInputs


def parse_arguments():
    parser = argparse.ArgumentParser("benchmarks/run learning_curves", description=__doc__)
    parser.add_argument("cases", nargs="*", choices=CASES, help="default: potsdam and blocks")
    # The method was developed on seeds below 100.
    parser.add_argument("--seeds", nargs="+", type=int, default=range(100, 110), help="default: 100 to 109")
    parser.add_argument("--start", type=int, default=5, help="starting points of each class; default: 5")
    parser.add_argument("--count", type=int, default=20, help="points in each round; default: 20")
    parser.add_argument("--rounds", type=int, default=4, help="default: 4")
    return parser.parse_args()


def rasterize_layer(layer, grid):
    parts = extract_geometry_parts(layer)
    return rasterize_geometries(parts, layer.crs, grid), parts


class Simulation:
    def __init__(self, scene):
        self.scene, self.files = scene, MapFiles(create_directory() / "map.tif")
        self.grid = TrainingInputs(scene, Run(), fuses_inputs=True).grid
        runs, parts = rasterize_layer(scene.training, self.grid)
        pixels, indices = runs.to_pixels()
        positions = zip(pixels.cols.tolist(), pixels.rows.tolist())
        self.labels = {position: parts[index].feature.label for position, index in zip(positions, indices)}

    def draw_start(self, count, rng):
        positions = sorted(self.labels)
        labels = np.array([self.labels[position] for position in positions])
        indices = (rng.permutation(np.flatnonzero(labels == label))[:count] for label in np.unique(labels))
        return [positions[index] for index in np.concatenate(list(indices))]

    def create_layer(self, positions):
        points = self.grid.to_world(np.array(positions) + 0.5)
        features = [
            VectorFeature(index, struct.pack("<BI2d", 1, 1, *points[index]), self.labels[position])
            for index, position in enumerate(positions)
        ]
        return replace(self.scene.training, crs=self.grid.crs, features=features)

    def train_model(self, positions):
        return map_vegetation(replace(self.scene, training=self.create_layer(positions)), self.files)

    def select_positions(self, model, positions, count, is_random, rng):
        scene, run = self.scene, Run()
        images = name_images(scene.image, scene.texture_image, scene.extra_images)
        rasters, _ = open_aligned_inputs("", model, images, FULL_AREA, run)
        predictor = Predictor(model, model.features.create_stack(rasters, run), run)
        labeled, _ = rasterize_layer(self.create_layer(positions), self.grid)
        candidates = collect_candidates(predictor, labeled, scene.seed, run)
        candidates = candidates.select(
            np.array([tuple(item) in self.labels for item in candidates.positions])
        )
        indices = (
            rng.permutation(len(candidates.X))[:count]
            if is_random
            else select_suggestions(candidates, count, compute_min_distance(predictor), rng, run)
        )
        return list(map(tuple, candidates.positions[indices].tolist()))


def measure_curves(scene, seed, arguments):
    """Return percent accuracies of shape (2, rounds + 1): with suggested points, and with random ones."""
    simulation, rng = Simulation(split_scene(scene, seed)), np.random.RandomState(seed)
    start = simulation.draw_start(arguments.start, rng)
    first_result, curves = simulation.train_model(start), []
    for is_random in (False, True):
        positions, results = list(start), [first_result]
        for _ in range(arguments.rounds):
            positions += simulation.select_positions(
                results[-1].model, positions, arguments.count, is_random, rng
            )
            results.append(simulation.train_model(positions))
        curves.append([100 * result.overall_accuracy for result in results])
    return curves


if __name__ == "__main__":
    arguments = parse_arguments()
    print_header("Scene", "Points added", "Suggested", "Random", "Gain ± standard error", "Splits won")
    for title, create_scene in (CASES[key] for key in arguments.cases or ("potsdam", "blocks")):
        scene = create_scene()
        curves = np.array([measure_curves(scene, seed, arguments) for seed in arguments.seeds])
        columns = {index * arguments.count: column for index, column in enumerate(curves.T)}
        for name, (suggested, random) in {**columns, "Mean of the rounds": curves[..., 1:].mean(2).T}.items():
            gains = suggested - random
            gain = f"{gains.mean():+.1f} ± {gains.std(ddof=1) / len(gains) ** 0.5:.1f}"
            wins = f"{(gains > 0).sum()} of {len(gains)}"
            print_row(title, name, f"{suggested.mean():.1f}", f"{random.mean():.1f}", gain, wins)
