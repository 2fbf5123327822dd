"""`mapvegetation` beside a scikit-learn forest and MPA-RF, on splits that it was not developed on."""

import argparse

import numpy as np
from accuracy_cases import CASES, split_scene
from accuracy_methods import METHODS, Split
from measurement import print_header, print_row

# The method was developed on seeds 0 to 9.
SEEDS = range(100, 105)
COLUMNS = "Accuracy", "Macro F1", "Calibration error", "Error over the forest's", "Splits lost", "Seconds"


def parse_arguments():
    parser = argparse.ArgumentParser("benchmarks/run accuracy", description=__doc__)
    parser.add_argument("cases", nargs="*", choices=CASES, help="default: all")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS, help="default: all")
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS, help="default: 100 to 104")
    return parser.parse_args()


def format_percentages(fractions):
    std = f" ± {100 * fractions.std(ddof=1):.1f}" if len(fractions) > 1 else ""
    return f"{100 * fractions.mean():.1f}{std}"


def print_case(title, scene, methods, seeds):
    rows = []
    for seed in seeds:
        split = Split(split_scene(scene, seed))
        rows.append([METHODS[method][1](split) for method in methods])
    scores_by_method = dict(zip(methods, np.transpose(rows, (1, 2, 0))))
    for method, (accuracies, macro_f1s, calibration_errors, seconds) in scores_by_method.items():
        comparison = "", ""
        if "forest" in methods and method != "forest":
            forest_accuracies = scores_by_method["forest"][0]
            comparison = (
                f"{(1 - accuracies.mean()) / (1 - forest_accuracies.mean()):.2f}",
                f"{(accuracies < forest_accuracies).sum()} of {len(seeds)}",
            )
        print_row(
            title,
            METHODS[method][0],
            format_percentages(accuracies),
            format_percentages(macro_f1s),
            f"{calibration_errors.mean():.3f}",
            *comparison,
            f"{seconds.mean():.0f}",
        )


if __name__ == "__main__":
    arguments = parse_arguments()
    print_header("Scene", "Method", *COLUMNS)
    for title, create_scene in (CASES[key] for key in arguments.cases or CASES):
        print_case(title, create_scene(), arguments.methods, arguments.seeds)
