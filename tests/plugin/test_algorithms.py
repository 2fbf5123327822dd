"""Each algorithm passes its parameters on, and returns its outputs."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from qgis.core import (
    QgsProcessingAlgRunnerTask,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingUtils,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QEventLoop, QTimer
from support import NAMES, format_ring, read_band_names, read_raster, write_vector

from hyperveg.core import api

pytestmark = pytest.mark.smoke


def run_classify_task(application, parameters, context, feedback):
    """Run `classify` in a background task, as the Toolbox does, and return [succeeded, results]."""
    task = QgsProcessingAlgRunnerTask(
        application.processingRegistry().algorithmById("hyperveg:classify"), parameters, context, feedback
    )
    loop, task_result = QEventLoop(), []
    task.executed.connect(lambda *arguments: (task_result.extend(arguments), loop.quit()))
    QTimer.singleShot(120_000, loop.quit)
    application.taskManager().addTask(task)
    loop.exec()
    return task_result


def test_classify_runs_in_a_task_without_standard_streams(
    application, context, classify_parameters, synthetic_scene, monkeypatch
):
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    feedback = QgsProcessingFeedback()
    succeeded, results = run_classify_task(
        application,
        {**classify_parameters, "OPTIMIZER": 5, "ITERATIONS": 3, "TEXTURE_SOURCE": synthetic_scene.pan},
        context,
        feedback,
    )
    assert succeeded
    assert "with the compiled engine." in feedback.textLog()
    assert results["OVERALL_ACCURACY"] > 0.95
    assert results["EVALUATIONS"] > 20
    assert read_raster(results["OUTPUT"]).shape == (108, 108)


def test_classify_writes_no_file_when_cancelled(
    application, context, classify_parameters, synthetic_scene, tmp_path
):
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 11 and feedback.cancel())
    parameters = {
        **classify_parameters,
        "OPTIMIZER": 5,
        "ITERATIONS": 100_000,
        "TEXTURE_SOURCE": synthetic_scene.pan,
    }
    assert run_classify_task(application, parameters, context, feedback)[0] is False
    assert not list(tmp_path.iterdir())


def test_classify_returns_only_requested_outputs(run_algorithm, classify_parameters):
    results = run_algorithm("classify", **classify_parameters, VALIDATION_SHARE=0)
    assert {name: value for name, value in results.items() if value} == {
        "OUTPUT": classify_parameters["OUTPUT"],
        "FEATURE_COUNT": 6,
    }


@pytest.mark.parametrize(
    ("overrides", "pattern"),
    [
        ({"WINDOWS": "3,4"}, r"(?i)windows?\b.*\b4\b"),
        ({"WINDOWS": "3,65"}, r"(?i)windows?\b.*\b65\b"),
        ({"WINDOWS": "big"}, "WINDOWS.*'big'"),
        ({"LEVELS": 1000}, "LEVELS.*1000"),
        ({"RANGE_MIN": 5, "RANGE_MAX": 1}, r"(?i)range.*\b5\b.*\b1\b"),
    ],
)
def test_classify_rejects_invalid_texture_settings(run_algorithm, classify_parameters, overrides, pattern):
    with pytest.raises(QgsProcessingException, match=pattern):
        run_algorithm("classify", **classify_parameters, **overrides)


def test_glcmtexture_matches_api(run_algorithm, synthetic_scene, tmp_path):
    texture_parameters = {
        "WINDOWS": "7， 3",
        "DIRECTIONS": [1],
        "MEASURES": [5],
        "DISTANCE": 2,
        "LEVELS": 8,
        "RANGE_MIN": 0,
        "SYMMETRIC": True,
    }
    path = run_algorithm(
        "glcmtexture", INPUT=synthetic_scene.cube, BAND=2, OUTPUT="TEMPORARY_OUTPUT", **texture_parameters
    )["OUTPUT"]
    api.write_textures(
        synthetic_scene.cube,
        tmp_path / "a.tif",
        2,
        api.TextureSettings((3, 7), (45,), ("entropy",), 2, 8, 0, None, True),
    )
    assert read_band_names(path) == ["entropy 3x3 45 deg", "entropy 7x7 45 deg"]
    np.testing.assert_array_equal(read_raster(path), read_raster(tmp_path / "a.tif"))


def test_applymodel_reproduces_mapvegetation_outputs(run_algorithm, noisy_scene, tmp_path):
    synthetic_scene, samples = noisy_scene, {"CLASS_FIELD": "class"}
    outputs = dict.fromkeys(("OUTPUT", "OUTPUT_CONFIDENCE"), "TEMPORARY_OUTPUT")
    trained = run_algorithm(
        "mapvegetation",
        INPUT=synthetic_scene.cube,
        TRAINING=synthetic_scene.samples,
        **samples,
        **outputs,
        OUTPUT_MODEL="TEMPORARY_OUTPUT",
    )
    applied = run_algorithm(
        "applymodel", MODEL=trained["OUTPUT_MODEL"], INPUT=synthetic_scene.cube, **outputs
    )
    for name in outputs:
        np.testing.assert_array_equal(read_raster(trained[name]), read_raster(applied[name]))
    metrics = run_algorithm(
        "accuracy",
        INPUT=applied["OUTPUT"],
        REFERENCE_RASTER=trained["OUTPUT"],
        OUTPUT_HTML="TEMPORARY_OUTPUT",
    )
    assert (metrics["OVERALL_ACCURACY"], metrics["KAPPA"]) == (1, 1)


def test_accuracy_requires_exactly_one_reference(run_algorithm, synthetic_scene):
    with pytest.raises(QgsProcessingException, match="REFERENCE .*REFERENCE_RASTER"):
        run_algorithm("accuracy", INPUT=synthetic_scene.pan, OUTPUT_HTML="TEMPORARY_OUTPUT")


def test_comparemethods_writes_one_map_per_method(run_algorithm, classify_parameters, tmp_path):
    search = {"OPTIMIZERS": [0, 3], "ITERATIONS": 2, "ENGINE": 1}
    run_algorithm(
        "comparemethods",
        **classify_parameters,
        **search,
        OUTPUT_HTML=tmp_path / "a.html",
        OUTPUT_FOLDER=tmp_path / "maps",
    )
    assert sorted(path.stem for path in (tmp_path / "maps").glob("*.tif")) == [
        "ASO-RF",
        "GA-RF",
        "RF-spectra",
    ]


def test_separability_accepts_stack_of_mnf_components(run_algorithm, synthetic_scene):
    components = run_algorithm("mnf", INPUT=synthetic_scene.cube, COMPONENTS=2, OUTPUT="TEMPORARY_OUTPUT")[
        "OUTPUT"
    ]
    stack = run_algorithm(
        "stackfeatures", LAYERS=[components, synthetic_scene.pan], GRID=1, OUTPUT="TEMPORARY_OUTPUT"
    )["OUTPUT"]
    assert (Path(stack).suffix, read_raster(stack).shape) == (".vrt", (3, 36, 36))
    outputs = dict.fromkeys(("OUTPUT_HTML", "OUTPUT_TABLE"), "TEMPORARY_OUTPUT")
    table = run_algorithm(
        "separability",
        INPUT=stack,
        SAMPLES=synthetic_scene.samples,
        CLASS_FIELD="class",
        GROUP_BY=4,
        **outputs,
    )["OUTPUT_TABLE"]
    assert Path(table).read_text(encoding="utf-8-sig").splitlines()[1].startswith("MNF 1,crop,grass,")


@pytest.mark.parametrize("multipart", [False, True])
def test_splitsamples_matches_classify_split(
    run_algorithm, classify_parameters, noisy_scene, tmp_path, multipart
):
    parts = [
        ", ".join(
            f"({format_ring(row, col, 4, 4)})"
            for row, col, class_index in noisy_scene.polygon_origins
            if class_index == label
        )
        for label in range(3)
    ]
    rows = (
        [(f"MULTIPOLYGON ({text})", name) for text, name in zip(parts, NAMES)]
        if multipart
        else noisy_scene.rows
    )
    samples = write_vector(tmp_path / "a.gpkg", rows)
    split_layers = run_algorithm(
        "splitsamples",
        INPUT=samples,
        CLASS_FIELD="class",
        SEED=3,
        TRAINING=tmp_path / "t.gpkg",
        VALIDATION="memory:",
    )
    outputs = []
    for layers in ({"TRAINING": samples}, split_layers):
        run_algorithm(
            "classify",
            **{**classify_parameters, "INPUT": noisy_scene.cube, **layers},
            SEED=3,
            OUTPUT_JSON=tmp_path / "a.json",
        )
        outputs.append(
            (
                read_raster(classify_parameters["OUTPUT"]).tolist(),
                json.loads((tmp_path / "a.json").read_bytes())["confusion_matrix"],
            )
        )
    assert outputs[0] == outputs[1]


def test_splitsamples_rejects_overwriting_input_layer(run_algorithm, synthetic_scene, tmp_path):
    path = str(shutil.copy(synthetic_scene.samples, tmp_path / "a.gpkg"))
    source = {"INPUT": f"{path}|layername=samples", "CLASS_FIELD": "class"}
    for target in (path, f"ogr:dbname='{path}' table=\"samples\" (geom)"):
        with pytest.raises(QgsProcessingException, match=r"a\.gpkg.*input"):
            run_algorithm("splitsamples", **source, TRAINING=target)
    run_algorithm("splitsamples", **source, TRAINING=f"ogr:dbname='{path}' table=\"training\" (geom)")
    assert [
        QgsVectorLayer(f"{path}|layername={name}").featureCount() for name in ("samples", "training")
    ] == [36, 18]


def test_samplescene_writes_class_names_and_codes(run_algorithm, context):
    results = run_algorithm(
        "samplescene",
        SIZE=20,
        **dict.fromkeys(("OUTPUT_CUBE", "OUTPUT_PAN", "OUTPUT_SAMPLES"), "TEMPORARY_OUTPUT"),
    )
    samples = QgsProcessingUtils.mapLayerFromString(results["OUTPUT_SAMPLES"], context)
    assert len({(feature["class"], feature["code"]) for feature in samples.getFeatures()}) == 7
    assert (samples.crs().authid(), read_raster(results["OUTPUT_PAN"]).shape) == ("EPSG:32647", (240, 240))
