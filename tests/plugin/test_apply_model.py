import json

import numpy as np
import pytest
from support import read_raster, write_raster


def test_applymodel_reports_unclassified_area_of_scaled_scene(synthetic_scene, run_algorithm, tmp_path):
    model = tmp_path / "a.hvmodel"
    trained = run_algorithm(
        "mapvegetation",
        INPUT=synthetic_scene.cube,
        TRAINING=synthetic_scene.samples,
        CLASS_FIELD="class",
        SAMPLES_PER_CLASS=40,
        OUTPUT=tmp_path / "trained.tif",
        OUTPUT_MODEL=model,
    )
    values = synthetic_scene.cube_values / 10
    values[:, :9] = 700
    parameters = {"MODEL": model, "INPUT": write_raster(tmp_path / "a.tif", values), "INPUT_SCALE": 10}
    names = {
        "OUTPUT": "map.tif",
        "OUTPUT_DISSIMILARITY": "d.tif",
        "OUTPUT_HTML": "a.html",
        "OUTPUT_JSON": "a.json",
    }
    outputs = run_algorithm(
        "applymodel", **parameters, **{key: tmp_path / name for key, name in names.items()}
    )
    assert (trained["UNCLASSIFIED_PERCENT"], outputs["UNCLASSIFIED_PERCENT"]) == (0, 25)
    np.testing.assert_array_equal(read_raster(outputs["OUTPUT_DISSIMILARITY"]) > 1, values[0] == 700)
    assert "Unclassified" in (tmp_path / "a.html").read_text()
    classes = json.loads((tmp_path / "a.json").read_text())["classes"]
    assert sum(item["hectares"] for item in classes) == pytest.approx(27 * 36 * 0.09, rel=2e-3)
    outputs = run_algorithm("applymodel", **parameters, LEAVE_UNCLASSIFIED=False, OUTPUT=tmp_path / "all.tif")
    assert outputs["UNCLASSIFIED_PERCENT"] == 0
