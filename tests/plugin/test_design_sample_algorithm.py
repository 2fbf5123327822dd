"""`designsample`, labeling in QGIS, then `accuracy`."""

import pytest
from qgis.core import QgsVectorLayer
from support import NAMES, NORTH, WEST


def test_designed_points_are_labeled_and_assessed(
    run_algorithm, classify_parameters, synthetic_scene, tmp_path
):
    mapped = run_algorithm("classify", **classify_parameters, OUTPUT_PROBABILITY=tmp_path / "p.tif")
    design = run_algorithm("designsample", INPUT=mapped["OUTPUT"], SAMPLE_SIZE=60, OUTPUT=tmp_path / "a.gpkg")
    layer = QgsVectorLayer(design["OUTPUT"])
    widgets = {field.name(): field.editorWidgetSetup() for field in layer.fields()}
    assert widgets["class"].config()["map"] == [{name: name} for name in (*NAMES, "Other")]
    assert (widgets["stratum"].type(), widgets["weight"].type()) == ("Hidden", "Hidden")
    assert design["POINT_COUNT"] == layer.featureCount() == 60

    layer.startEditing()
    for feature in list(layer.getFeatures())[:50]:
        point = feature.geometry().asPoint()
        feature["class"] = NAMES[
            synthetic_scene.class_indices[int(NORTH - point.y()) // 30, int(point.x() - WEST) // 30]
        ]
        layer.updateFeature(feature)
    assert layer.commitChanges()
    result = run_algorithm(
        "accuracy",
        INPUT=mapped["OUTPUT"],
        REFERENCE=layer,
        CLASS_FIELD="class",
        PROBABILITY=mapped["OUTPUT_PROBABILITY"],
        OUTPUT_HTML=tmp_path / "a.html",
    )
    page = (tmp_path / "a.html").read_text("utf-8")
    assert result["OVERALL_ACCURACY"] == pytest.approx(1)
    assert "unlabeled or deleted: 10 of 60" in page
    assert "Model-assisted areas" in page
