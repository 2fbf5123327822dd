"""Scoring feature sets, and the whole default `classify`."""

import numpy as np
from measurement import ResourceUsage, measure_usage
from runners import THREADS, run_in_subprocess, run_with_qgis_process
from scenes import PAPER_SIZE, PINES, create_directory, create_synthetic_scene, load_training_data
from search_baselines import BASELINES, run_mealpy_mpa, score_masks
from sklearn.ensemble import RandomForestClassifier
from speed_table import print_speed

from hyperveg.core.api import MapFiles, Run, SearchSettings, classify
from hyperveg.core.samples.cross_validation import create_folds
from hyperveg.core.search.problem import SearchProblem

MASK_COUNT = 100
SHORT_ITERATIONS = 5


def create_problem(data):
    table = data.table
    return SearchProblem(table.X, table.labels, create_folds(table, 0, Run()), data.inputs.scene.trees, 0)


def measure_scoring(side, problem, count=MASK_COUNT, feature_fraction=0.5):
    """The mean score of random feature sets, and their cost."""
    masks = np.random.RandomState(1).random_sample((count, problem.features.shape[1])) < feature_fraction
    with measure_usage() as usage:
        scores, seconds = score_masks(side, problem, masks, THREADS)
    return scores.mean(), ResourceUsage(seconds, usage.peak_mib)


def benchmark_fitness():
    for files, samples_per_class in ((PINES, 200), (create_synthetic_scene(PAPER_SIZE), 1000)):
        problem, count = (
            create_problem(load_training_data(files.create_scene(), samples_per_class)),
            MASK_COUNT * 200 // samples_per_class,
        )
        (score, actual), *baselines = (
            measure_scoring(side, problem, count) for side in ("compiled", *BASELINES)
        )
        case = "{}: {} rows, {} features".format(files.name, *problem.features.shape)
        for name, (expected, usage) in zip(BASELINES, baselines):
            print_speed(
                f"{count} feature sets",
                case,
                {name: usage},
                actual,
                None,
                f"mean score {score:.3f}, baseline {expected:.3f}",
            )


def benchmark_search():
    scene, output = PINES.create_scene(), create_directory() / "map.tif"
    data = load_training_data(scene)
    with measure_usage() as baseline:
        mask, calls, seconds = run_mealpy_mpa(
            create_problem(data), SearchSettings.population, SHORT_ITERATIONS, THREADS
        )
    pixels, geometry_indices = data.split.validation.mask.to_pixels()
    forest = RandomForestClassifier(random_state=0).fit(data.table.X[:, mask], data.table.labels)
    expected = forest.score(
        data.stack.sample_pixels(pixels, np.flatnonzero(mask), Run())[0],
        data.inputs.validation.labels[geometry_indices],
    )

    for step, engine, iterations in (
        ("Default `classify`", 0, 200),
        ("`classify` without Numba, 10 iterations", 1, 10),
    ):
        settings = SearchSettings(iterations=iterations, engine=("automatic", "scikit-learn")[engine])
        result, python = run_in_subprocess(run_classify, scene, output, settings)
        _, qgis = run_with_qgis_process(
            "classify", **PINES.to_parameters(), ENGINE=engine, ITERATIONS=iterations, OUTPUT=output
        )
        accuracy, call_count = result
        baselines = {
            f"mealpy, scaled to {call_count} calls": ResourceUsage(
                seconds / calls * call_count, baseline.peak_mib
            )
        }
        print_speed(
            step,
            PINES.name,
            baselines,
            python,
            qgis,
            f"held-out accuracy {accuracy:.3f}, baseline {expected:.3f}",
        )


def run_classify(scene, output, settings):
    result = classify(scene, MapFiles(output), search=settings)
    return result.overall_accuracy, result.search.calls
