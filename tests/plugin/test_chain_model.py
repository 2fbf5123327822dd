"""The chain from import to assessment as a Processing model, with temporary outputs between its steps."""

import json
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.analysis import QgsNativeAlgorithms
from qgis.core import (
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingUtils,
    QgsRasterLayer,
    QgsVectorLayer,
)
from support import NAMES, format_box, read_raster, write_raster, write_vector

COLORS = dict(zip(NAMES, ("#102030", "#405060", "#708090")))
POINT_COUNT = 150
from_output = QgsProcessingModelChildParameterSource.fromChildOutput


@pytest.fixture
def native_provider(application):
    registry = application.processingRegistry()
    if not registry.providerById("native"):
        registry.addProvider(QgsNativeAlgorithms(registry))


def write_label_raster(path, synthetic_scene):
    """Label 9 pixels of every second parcel, with the class names and `COLORS`."""
    codes = np.zeros(synthetic_scene.class_indices.shape, np.uint8)
    for row, col, class_index in synthetic_scene.polygon_origins[::2]:
        codes[row : row + 3, col : col + 3] = class_index + 1
    dataset, color_table = gdal.Open(write_raster(path, codes), gdal.GA_Update), gdal.ColorTable()
    for code, color in enumerate(COLORS.values(), 1):
        color_table.SetColorEntry(code, tuple(bytes.fromhex(color[1:])))
    dataset.GetRasterBand(1).SetColorTable(color_table)
    dataset.GetRasterBand(1).SetCategoryNames(["Unclassified", *NAMES])
    return codes > 0


def add_step(model, step_id, algorithm_id, model_outputs=(), **parameters):
    step = QgsProcessingModelChildAlgorithm(algorithm_id)
    step.setChildId(step_id)
    source_type = QgsProcessingModelChildParameterSource
    for key, value in parameters.items():
        items = value if isinstance(value, list) else [value]
        step.addParameterSources(
            key,
            [item if isinstance(item, source_type) else source_type.fromStaticValue(item) for item in items],
        )
    outputs = {key: QgsProcessingModelOutput(key, key) for key in model_outputs}
    for key, output in outputs.items():
        output.setChildId(step_id)
        output.setChildOutputName(key)
    step.setModelOutputs(outputs)
    model.addChildAlgorithm(step)


def add_labeling_step(model, step_id, points, reference_id):
    """Fill in the field class from the reference polygons, in place of the analyst."""
    formula = (
        f"aggregate('{reference_id}', 'max', \"class\", intersects($geometry, centroid(geometry(@parent))))"
    )
    add_step(
        model,
        step_id,
        "native:fieldcalculator",
        INPUT=points,
        FIELD_NAME="class",
        FIELD_TYPE=2,
        FORMULA=formula,
    )


def build_model(cube_path, labels_path, reference_id):
    model = QgsProcessingModelAlgorithm()
    # Loaded without a format version, a model names its outputs STEP:OUTPUT in every QGIS.
    model.loadVariant({"model_name": "chain"})
    cube, samples = from_output("cube", "OUTPUT"), from_output("samples", "OUTPUT")
    first_inputs = {"INPUT": cube, "TRAINING": samples, "CLASS_FIELD": "class"}
    add_step(model, "cube", "hyperveg:importscene", INPUT=cube_path)
    add_step(model, "samples", "hyperveg:importsamples", INPUT=labels_path)
    add_step(model, "first", "hyperveg:mapvegetation", **first_inputs)
    # Merging layers drops their style, so only the first map has the colors of the label raster.
    add_step(
        model,
        "draft",
        "hyperveg:generalizemap",
        ["OUTPUT", "OUTPUT_POLYGONS"],
        INPUT=from_output("first", "OUTPUT"),
    )
    add_step(
        model,
        "suggest",
        "hyperveg:suggestsamples",
        MODEL=from_output("first", "OUTPUT_MODEL"),
        COUNT=5,
        **first_inputs,
    )
    add_labeling_step(model, "labeled", from_output("suggest", "OUTPUT_POLYGONS"), reference_id)
    add_step(model, "merged", "native:mergevectorlayers", LAYERS=[samples, from_output("labeled", "OUTPUT")])
    add_step(
        model,
        "second",
        "hyperveg:mapvegetation",
        **{**first_inputs, "TRAINING": from_output("merged", "OUTPUT")},
    )
    add_step(
        model,
        "final",
        "hyperveg:generalizemap",
        ["OUTPUT_POLYGONS"],
        INPUT=from_output("second", "OUTPUT"),
        CONFIDENCE=from_output("second", "OUTPUT_CONFIDENCE"),
    )
    final_map = from_output("final", "OUTPUT")
    add_step(model, "design", "hyperveg:designsample", INPUT=final_map, SAMPLE_SIZE=POINT_COUNT)
    add_labeling_step(model, "points", from_output("design", "OUTPUT"), reference_id)
    add_step(
        model,
        "assess",
        "hyperveg:accuracy",
        ["OUTPUT_JSON"],
        INPUT=final_map,
        REFERENCE=from_output("points", "OUTPUT"),
        CLASS_FIELD="class",
        PROBABILITY=from_output("second", "OUTPUT_PROBABILITY"),
    )
    return model


def test_model_preserves_legend_training_record_and_design(
    synthetic_scene, native_provider, project, context, tmp_path
):
    import processing

    training_mask = write_label_raster(tmp_path / "labels.tif", synthetic_scene)
    rows = [
        (format_box(row - 1, col - 1, 6, 6), NAMES[index])
        for row, col, index in synthetic_scene.polygon_origins
    ]
    reference = project.addMapLayer(
        QgsVectorLayer(write_vector(tmp_path / "reference.gpkg", rows), "reference")
    )
    build_model(synthetic_scene.cube, str(tmp_path / "labels.tif"), reference.id()).toFile(
        str(tmp_path / "chain.model3")
    )
    model = QgsProcessingModelAlgorithm()
    assert model.fromFile(str(tmp_path / "chain.model3"))
    outputs = {
        definition.name(): "TEMPORARY_OUTPUT" for definition in model.destinationParameterDefinitions()
    }
    results = processing.run(model, outputs, None, QgsProcessingFeedback(), context, True)
    steps = results["CHILD_RESULTS"]

    def get_layer(step_id, key="OUTPUT"):
        return QgsProcessingUtils.mapLayerFromString(steps[step_id][key], context)

    def get_pixel_indices(step_id):
        inverse_transform = gdal.InvGeoTransform(gdal.Open(synthetic_scene.cube).GetGeoTransform())
        centers = [feature.geometry().centroid().asPoint() for feature in get_layer(step_id).getFeatures()]
        cols, rows = np.array(
            [gdal.ApplyGeoTransform(inverse_transform, *center) for center in centers], int
        ).T
        return rows, cols

    draft_map = QgsRasterLayer(results["draft:OUTPUT"])
    legend = {entry.label: entry.color.name() for entry in draft_map.renderer().classes()}
    assert legend.items() >= COLORS.items()
    categories = get_layer("draft", "OUTPUT_POLYGONS").renderer().categories()
    assert {
        category.label(): category.symbol().color().name() for category in categories
    }.items() >= COLORS.items()
    np.testing.assert_array_equal(read_raster(steps["final"]["OUTPUT"]), synthetic_scene.class_indices + 1)
    assert {feature["class"] for feature in get_layer("final", "OUTPUT_POLYGONS").getFeatures()} == set(NAMES)

    training_mask[get_pixel_indices("labeled")] = True
    assert training_mask.sum() == 18 * 9 + 5
    content = json.loads(Path(results["assess:OUTPUT_JSON"]).read_bytes())
    assert (
        np.sum(content["confusion_matrix"]["counts"])
        == POINT_COUNT - training_mask[get_pixel_indices("points")].sum()
    )
    assert content["overall_accuracy"] == pytest.approx(1)
    # Each class has 12 parcels of 3.24 ha.
    for estimator in ("area_adjusted", "model_assisted"):
        assert content[estimator]["hectares"] == pytest.approx([38.88] * 3, rel=0.02)
