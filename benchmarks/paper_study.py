"""The paper's method on the real scenes, through `qgis_process`. Name a part to run only that."""

import json
import sys

from measurement import print_header, print_row
from runners import run_with_qgis_process
from scenes import LANDSAT, PINES, POTSDAM, create_directory


def run_comparison():
    directory, modes = create_directory(), []
    for fitness in (0, 1):
        outputs = {"OUTPUT_HTML": directory / "report.html", "OUTPUT_JSON": directory / "result.json"}
        run_with_qgis_process("comparemethods", **PINES.to_parameters(), FITNESS=fitness, **outputs)
        modes.append(json.loads(outputs["OUTPUT_JSON"].read_bytes())["methods"])
    print_header("Method", *["Accuracy", "Kappa", "Features", "Gain (95 % interval)"] * 2)
    for pair in zip(*modes):
        print_row(pair[0]["method"], *(cell for method in pair for cell in _format_cells(method)))


def _format_cells(method):
    gains = (
        [100 * method[name] for name in ("gain", "gain_low", "gain_high")]
        if method["compared_with"]
        else None
    )
    gain = "{:+.1f} ({:+.1f} to {:+.1f})".format(*gains) if gains else ""
    return (
        f"{100 * method['overall_accuracy']:.1f}",
        f"{method['kappa']:.3f}",
        f"{method['features']:.0f}",
        gain,
    )


def run_defaults():
    print_header(
        "Scene", "Engine", "Time and peak memory", "Accuracy", "Features", "Iterations", "Sets scored"
    )
    for files, engine in ((PINES, 2), (POTSDAM, 2), (LANDSAT, 2), (PINES, 1)):
        directory = create_directory()
        outputs = {"OUTPUT": directory / "map.tif", "OUTPUT_JSON": directory / "result.json"}
        results, usage = run_with_qgis_process("classify", **files.to_parameters(), ENGINE=engine, **outputs)
        search = json.loads(outputs["OUTPUT_JSON"].read_bytes())["search"]
        counts = results["FEATURE_COUNT"], search["iterations"], results["EVALUATIONS"]
        print_row(files.name, search["engine"], usage, f"{100 * results['OVERALL_ACCURACY']:.1f}", *counts)


if __name__ == "__main__":
    for part in (run_comparison, run_defaults):
        if part.__name__.removeprefix("run_") in sys.argv[1:] or not sys.argv[1:]:
            part()
            print()
