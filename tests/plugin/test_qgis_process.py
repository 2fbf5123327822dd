import json
import subprocess
import sys

import numpy as np
import pytest
from qgis_process_runner import QgisProcessRunner
from support import NAMES, read_raster


@pytest.mark.smoke
def test_paperworkflow_returns_map_and_reports(synthetic_scene, tmp_path):
    outputs = {
        f"{step}:OUTPUT_HTML": tmp_path / f"{step}.html" for step in ("separability", "classify", "accuracy")
    }
    inputs = {
        "INPUT": synthetic_scene.cube,
        "TEXTURE_SOURCE": synthetic_scene.pan,
        "TRAINING": synthetic_scene.samples,
        "CLASS_FIELD": "class",
        "ITERATIONS": 2,
    }
    results = QgisProcessRunner(tmp_path).run_algorithm(
        "paperworkflow", {**inputs, **outputs, "classify:OUTPUT": tmp_path / "地 图.tif"}
    )
    assert (
        read_raster(results["classify:OUTPUT"]) == synthetic_scene.class_indices.repeat(3, 0).repeat(3, 1) + 1
    ).mean() > 0.9
    reports = {
        name: path.read_text(encoding="utf-8") for name, path in outputs.items() if results[name] == str(path)
    }
    assert all(name in reports["separability:OUTPUT_HTML"] for name in ("Jeffries", *NAMES))
    assert "2,592" in reports["classify:OUTPUT_HTML"]
    assert "2,592" in reports["accuracy:OUTPUT_HTML"]


def test_help_prints_parameter_help(tmp_path):
    assert (
        "Holds each sample's class"
        in QgisProcessRunner(tmp_path).run_command("help", "hyperveg:mapvegetation").stdout
    )


def test_broken_scikit_learn_fails_only_dependent_algorithms(synthetic_scene, classify_parameters, tmp_path):
    import_error = "numpy.dtype size changed"
    package = tmp_path / "libraries" / "sklearn"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text(f"raise ValueError({import_error!r})")
    (package / "tree.py").touch()
    runner = QgisProcessRunner(tmp_path, extra_python_paths=[str(package.parent)])
    process = runner.try_algorithm("classify", classify_parameters)
    assert process.returncode
    assert import_error in process.stdout + process.stderr
    assert "pip install --upgrade scikit-learn" in process.stdout + process.stderr
    results = runner.run_algorithm("mnf", {"INPUT": synthetic_scene.cube, "OUTPUT": tmp_path / "a.tif"})
    assert read_raster(results["OUTPUT"]).shape == (6, 36, 36)


@pytest.fixture
def stubs_directory(tmp_path):
    """Return a directory that, first on PYTHONPATH, makes the optional libraries unimportable."""
    directory = tmp_path / "libraries"
    directory.mkdir()
    for name in ("sklearn", "threadpoolctl", "numba"):
        (directory / f"{name}.py").write_text(f"raise ModuleNotFoundError({name!r})")
    return directory


@pytest.mark.smoke
def test_mapvegetation_gives_same_map_without_optional_libraries(noisy_scene, stubs_directory, tmp_path):
    parameters = {
        "INPUT": noisy_scene.cube,
        "TEXTURE_SOURCE": noisy_scene.pan,
        "TRAINING": noisy_scene.samples,
        "CLASS_FIELD": "class",
        "SAMPLES_PER_CLASS": 60,
    }
    rasters = []
    for name, python_paths in (("present", []), ("absent", [str(stubs_directory)])):
        (directory := tmp_path / name).mkdir()
        outputs = {key: directory / f"{key}.tif" for key in ("OUTPUT", "OUTPUT_PROBABILITY")}
        runner = QgisProcessRunner(directory, extra_python_paths=python_paths)
        runner.run_algorithm("mapvegetation", {**parameters, **outputs, "OUTPUT_HTML": directory / "a.html"})
        rasters.append([read_raster(path) for path in outputs.values()])
    for expected, actual in zip(*rasters):
        np.testing.assert_array_equal(actual, expected)


def test_api_runs_without_optional_libraries(synthetic_scene, stubs_directory, tmp_path):
    script = f"""
import sys
sys.path.insert(0, {str(stubs_directory)!r})
from hyperveg.core.api import *
cube, pan = {synthetic_scene.cube!r}, {synthetic_scene.pan!r}
samples = read_vector({synthetic_scene.samples!r}, "class")
map_vegetation(Scene(cube, samples), MapFiles("map.tif", model="site.hvmodel"))
apply_model("site.hvmodel", cube, MapFiles("applied.tif"))
classify(Scene(cube, samples), MapFiles("forest.tif"))
"""
    process = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    np.testing.assert_array_equal(read_raster(tmp_path / "applied.tif"), read_raster(tmp_path / "map.tif"))
    assert "HyperVeg needs the Python package scikit-learn" in process.stderr


def test_classify_falls_back_to_scikit_learn_without_numba(classify_parameters, tmp_path):
    (tmp_path / "libraries").mkdir()
    (tmp_path / "libraries" / "numba.py").write_text("raise ImportError('Numba needs another NumPy')")
    runner = QgisProcessRunner(tmp_path, extra_python_paths=[str(tmp_path / "libraries")])
    runner.run_algorithm(
        "classify",
        {**classify_parameters, "OPTIMIZER": 1, "ITERATIONS": 2, "OUTPUT_JSON": tmp_path / "a.json"},
    )
    content = json.loads((tmp_path / "a.json").read_bytes())
    assert content["search"]["engine"] == "scikit-learn"
    assert "Numba needs another NumPy" in content["warnings"][0]
