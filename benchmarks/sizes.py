"""Time and peak memory through `qgis_process`, at the paper's size and at ten times that."""

import shutil
import sys

from measurement import print_header, print_row
from runners import run_with_qgis_process
from scenes import PAPER_SIZE, TENFOLD_SIZE, create_directory, create_polygon_lattice, create_synthetic_scene

BYTES_PER_WINDOW = 32 * 4


def measure_scene(size):
    files, directory = create_synthetic_scene(size), create_directory()
    mapped, model, report = directory / "map.tif", directory / "model.hvmodel", directory / "report.html"
    window_count = int(0.9 * shutil.disk_usage(directory).free / BYTES_PER_WINDOW / (12 * TENFOLD_SIZE) ** 2)
    windows = (3, 5, 7, 9, 11)[:window_count]
    scene = files.to_parameters()
    samples = {"REFERENCE": files.training, "CLASS_FIELD": "class"}
    jobs = [
        ("classify", "", {**scene, "OUTPUT": mapped, "OUTPUT_MODEL": model, "OUTPUT_HTML": report}),
        (
            "applymodel",
            "",
            {"MODEL": model, "INPUT": files.cube, "TEXTURE_SOURCE": files.pan, "OUTPUT": mapped},
        ),
        ("accuracy", "", {"INPUT": mapped, **samples, "OUTPUT_HTML": report}),
        ("mapvegetation", "", {**scene, "OUTPUT": mapped, "OUTPUT_HTML": report}),
        ("mnf", "", {"INPUT": files.cube, "OUTPUT": directory / "mnf.tif", "OUTPUT_HTML": report}),
        (
            "glcmtexture",
            f", {32 * len(windows)} bands",
            {
                "INPUT": files.pan,
                "WINDOWS": ",".join(map(str, windows)),
                "OUTPUT": directory / "textures.tif",
            },
        ),
    ]
    if size == PAPER_SIZE:
        jobs.append(
            (
                "classify",
                ", 20,000 polygons",
                {**scene, "TRAINING": create_polygon_lattice(files.pan, 20_000).training, "OUTPUT": mapped},
            )
        )
    for name, detail, parameters in jobs:
        print_row(f"`{name}`{detail}", files.name, run_with_qgis_process(name, **parameters)[1])
    shutil.rmtree(directory)


if __name__ == "__main__":
    print_header("Algorithm", "Scene", "Time and peak memory")
    for size in map(int, sys.argv[1:] or (PAPER_SIZE, TENFOLD_SIZE)):
        measure_scene(size)
