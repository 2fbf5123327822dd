"""The labeling loop in QGIS: map, check the samples, suggest, label, merge and map again."""

import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer
from support import NORTH, WEST, write_vector


def test_suggested_pixels_merge_into_training(run_algorithm, application, context, noisy_scene, tmp_path):
    import processing
    from qgis.analysis import QgsNativeAlgorithms

    if not application.processingRegistry().providerById("native"):
        application.processingRegistry().addProvider(QgsNativeAlgorithms())
    training = write_vector(
        tmp_path / "a.shp", noisy_scene.create_labeled_rows((1, 2, 3))[:12], "ESRI Shapefile"
    )
    scene = {"INPUT": noisy_scene.cube, "TRAINING": training, "CLASS_FIELD": "class"}
    options = {"VALIDATION_SHARE": 0, "OUTPUT": "TEMPORARY_OUTPUT"}
    first = run_algorithm("mapvegetation", **scene, **options, OUTPUT_MODEL=tmp_path / "a.hvmodel")
    assert "OUTPUT_SAMPLES" not in first
    suggested = run_algorithm(
        "suggestsamples",
        **scene,
        MODEL=first["OUTPUT_MODEL"],
        COUNT=5,
        OUTPUT=tmp_path / "points.gpkg",
        OUTPUT_POLYGONS="TEMPORARY_OUTPUT",
    )
    points, polygons = QgsVectorLayer(suggested["OUTPUT"]), context.getMapLayer(suggested["OUTPUT_POLYGONS"])
    assert suggested["POINT_COUNT"] == points.featureCount() == 5
    assert points.renderer().classAttribute() == "reason"
    polygons.startEditing()
    for point, polygon in zip(points.getFeatures(), list(polygons.getFeatures()), strict=True):
        center = point.geometry().asPoint()
        assert (polygon.geometry().centroid().asPoint(), polygon.geometry().area()) == (center, 900)
        assert not polygon["class"]
        row, col = int(NORTH - center.y()) // 30, int(center.x() - WEST) // 30
        polygon["class"] = int(noisy_scene.class_indices[row, col]) + 1
        polygons.updateFeature(polygon)
    assert polygons.commitChanges()

    merge_parameters = {"LAYERS": [training, polygons], "OUTPUT": str(tmp_path / "merged.gpkg")}
    scene["TRAINING"] = processing.run("native:mergevectorlayers", merge_parameters, context=context)[
        "OUTPUT"
    ]
    second = run_algorithm("mapvegetation", **scene, **options, OUTPUT_SAMPLES=tmp_path / "checked.gpkg")
    samples = QgsVectorLayer(second["OUTPUT_SAMPLES"])
    assert [feature["rank"] for feature in samples.getFeatures()] == list(range(1, 18))
    assert samples.renderer().classAttribute() == "status"


def test_mapvegetation_rejects_training_file_as_output_samples(run_algorithm, synthetic_scene):
    scene = {"INPUT": synthetic_scene.cube, "TRAINING": synthetic_scene.samples, "CLASS_FIELD": "class"}
    with pytest.raises(QgsProcessingException, match="input"):
        run_algorithm(
            "mapvegetation", **scene, OUTPUT="TEMPORARY_OUTPUT", OUTPUT_SAMPLES=synthetic_scene.samples
        )
