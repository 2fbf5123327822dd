"""How many planted label errors `mapvegetation` lists, and how many untouched samples with them."""

import argparse
from dataclasses import replace

import numpy as np
from accuracy_cases import CASES
from measurement import print_header, print_row
from scenes import POTSDAM, create_directory

from hyperveg.core.api import MapFiles, map_vegetation

SCENES = {**CASES, "potsdam": (POTSDAM.name, POTSDAM.create_scene)}
PLANTED_COUNT, TOP_COUNT = 10, 30


def plant_errors(layer, seed):
    """Return `layer` with random features given a random other class, and their ids."""
    features, rng = list(layer.features), np.random.default_rng(seed)
    names = sorted({item.label for item in features})
    indices = rng.choice(len(features), PLANTED_COUNT, replace=False)
    for index in indices:
        other_names = [name for name in names if name != features[index].label]
        features[index] = features[index]._replace(label=str(rng.choice(other_names)))
    return replace(layer, features=features), [features[index].id for index in indices]


def measure_ranking(scene, seed):
    training, planted_ids = plant_errors(scene.training, seed)
    files = MapFiles(create_directory() / "map.tif")
    checks = map_vegetation(replace(scene, training=training, seed=seed), files).sample_checks
    is_planted = np.isin([item.feature_id for item in checks], planted_ids)
    is_listed = np.array([item.is_suspect for item in checks])
    return is_planted[:TOP_COUNT].sum(), (is_listed & is_planted).sum(), (is_listed & ~is_planted).sum()


if __name__ == "__main__":
    parser = argparse.ArgumentParser("benchmarks/run label_errors", description=__doc__)
    parser.add_argument("scenes", nargs="*", choices=SCENES, help="default: potsdam, blocks and harv")
    # The ranking was developed on seeds below 100.
    parser.add_argument("--seeds", nargs="+", type=int, default=range(100, 105), help="default: 100 to 104")
    arguments = parser.parse_args()
    print_header("Scene", "Samples", "Planted, in the top 30", "Planted, listed", "Untouched, listed")
    for title, create_scene in (SCENES[key] for key in arguments.scenes or ("potsdam", "blocks", "harv")):
        scene = create_scene()
        columns = np.transpose([measure_ranking(scene, seed) for seed in arguments.seeds])
        cells = (f"{column.mean():.1f} ({column.min()} to {column.max()})" for column in columns)
        print_row(title, len(scene.training.features), *cells)
