"""The steps that work on samples: sampling, separability and accuracy."""

import re
from itertools import combinations

import numpy as np
from measurement import measure_usage
from osgeo import gdal, ogr
from runners import create_grass_environment, run_command, run_in_subprocess, run_orfeo, run_with_qgis_process
from scenes import (
    PAPER_SIZE,
    PINES,
    TENFOLD_SIZE,
    create_directory,
    create_polygon_lattice,
    create_synthetic_scene,
    load_training_data,
    read_raster,
    write_band,
)
from speed_table import print_speed

from hyperveg.core.api import assess_map, measure_separability, read_vector

PER_CLASS = 5000


def benchmark_sampling():
    small, large = create_synthetic_scene(PAPER_SIZE), create_synthetic_scene(TENFOLD_SIZE)
    for raster, count in ((small.cube, 2_000), (large.cube, 20_000), (small.pan, 20_000)):
        files, directory = create_polygon_lattice(raster, count), create_directory()
        image = {"in_": raster, "field": "code"}
        with measure_usage() as baseline:
            run_orfeo("PolygonClassStatistics", **image, vec=files.training, out=directory / "classes.xml")
            strategy = {
                "strategy": "constant",
                "strategy_constant_nb": PER_CLASS,
                "instats": directory / "classes.xml",
            }
            run_orfeo(
                "SampleSelection", **image, vec=files.training, **strategy, out=directory / "points.sqlite"
            )
            run_orfeo("SampleExtraction", **image, vec=directory / "points.sqlite")
        points = ogr.Open(str(directory / "points.sqlite"))
        rows, python = run_in_subprocess(count_sampled_pixels, files)
        print_speed(
            "Sampling",
            f"{files.name}, {'pan band' if raster == small.pan else 'cube'}",
            {"Orfeo": baseline},
            python,
            None,
            f"{rows} pixels, baseline {len(points.GetLayer())}",
        )


def count_sampled_pixels(files):
    return len(load_training_data(files.create_scene(validation_share=0), PER_CLASS).table.labels)


def benchmark_separability():
    for files in (PINES, create_synthetic_scene(PAPER_SIZE)):
        expected, baseline = run_in_subprocess(compute_numpy_bhattacharyya, files.cube, files.training)
        actual, python = run_in_subprocess(compute_hyperveg_bhattacharyya, files.cube, files.training)
        _, qgis = run_with_qgis_process(
            "separability",
            INPUT=files.cube,
            SAMPLES=files.training,
            CLASS_FIELD="class",
            OUTPUT_HTML=create_directory() / "a.html",
        )
        check = f"median Bhattacharyya {np.median(actual):.2f}, baseline {np.median(expected):.2f}"
        print_speed("Separability", files.name, {"NumPy, uncorrected": baseline}, python, qgis, check)


def compute_hyperveg_bhattacharyya(cube, samples):
    return [
        record["bhattacharyya"]
        for record in measure_separability(cube, read_vector(samples, "class")).records()
    ]


def compute_numpy_bhattacharyya(cube, samples):
    source = gdal.Open(str(cube))
    labels = gdal.Translate("", source, format="MEM", bandList=[1])
    labels.GetRasterBand(1).Fill(0)
    gdal.Rasterize(labels, str(samples), attribute="code")
    values, codes = source.ReadAsArray(), labels.ReadAsArray()
    classes = [
        (spectra.mean(axis=1), np.cov(spectra))
        for spectra in (values[:, codes == code] for code in np.unique(codes)[1:])
    ]
    classes = [(mean, covariance, np.linalg.slogdet(covariance)[1]) for mean, covariance in classes]
    distances = []
    for first, second in combinations(classes, 2):
        mean_difference, pooled = first[0] - second[0], (first[1] + second[1]) / 2
        log_determinant_term = np.linalg.slogdet(pooled)[1] / 2 - (first[2] + second[2]) / 4
        distances.append(
            mean_difference @ np.linalg.solve(pooled, mean_difference) / 8 + log_determinant_term
        )
    return distances


def benchmark_accuracy():
    for side in (1000, 10_000):
        directory, rng = create_directory(), np.random.RandomState(0)
        expected = rng.randint(1, 8, (side // 50,) * 2, np.uint8).repeat(50, 0).repeat(50, 1)
        error_codes = rng.randint(1, 40, (side // 5,) * 2, np.uint8).repeat(5, 0).repeat(5, 1)
        mapped = write_band(
            directory / "map.tif", np.where(error_codes < 8, error_codes, expected), PINES.cube
        )
        reference = write_band(directory / "truth.tif", expected, PINES.cube)

        with measure_usage() as orfeo_usage:
            run_orfeo(
                "ComputeConfusionMatrix",
                in_=mapped,
                ref="raster",
                ref_raster_in=reference,
                out=directory / "matrix.csv",
            )
        matrix = np.loadtxt(directory / "matrix.csv", delimiter=",")
        grass = create_grass_environment(directory)
        for name, path in (("map", mapped), ("truth", reference)):
            run_command(["r.in.gdal", "-o", f"input={path}", f"output={name}"], grass)
        run_command(["g.region", "raster=map"], grass)
        with measure_usage() as grass_usage:
            report = run_command(["r.kappa", "-w", "classification=map", "reference=truth"], grass)
        actual, python = run_in_subprocess(compute_overall_accuracy, mapped, reference)
        _, qgis = run_with_qgis_process(
            "accuracy", INPUT=mapped, REFERENCE_RASTER=reference, OUTPUT_HTML=directory / "a.html"
        )
        percent = float(re.search(r"Observed Correct\s+\S+\s+\S+\s+(\S+)", report)[1])
        scores = {
            f"{score:.6f}"
            for score in (
                actual,
                np.trace(matrix) / matrix.sum(),
                percent / 100,
                (read_raster(mapped) == expected).mean(),
            )
        }
        baselines = {"Orfeo": orfeo_usage, "GRASS, one thread, after import": grass_usage}
        print_speed(
            "Accuracy", f"{side**2 / 1e6:g} Mpx", baselines, python, qgis, "all give " + " or ".join(scores)
        )


def compute_overall_accuracy(mapped, reference):
    return assess_map(mapped, reference).overall_accuracy
