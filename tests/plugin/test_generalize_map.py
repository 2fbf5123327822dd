import numpy as np
import pytest
from qgis.core import QgsPalettedRasterRenderer, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtGui import QColor
from support import write_raster


@pytest.mark.smoke
def test_generalizemap_keeps_layer_legend_in_both_outputs(run_algorithm, project, tmp_path):
    codes = np.uint8([[1, 1, 1, 2, 2], [1, 2, 1, 2, 2]])
    layer = project.addMapLayer(QgsRasterLayer(write_raster(tmp_path / "map.tif", codes), "map"))
    expected = [("crop", "#ffcc00"), ("草地", "#00aa00")]
    classes = [
        QgsPalettedRasterRenderer.Class(code, QColor(color), name)
        for code, (name, color) in enumerate(expected, 1)
    ]
    layer.setRenderer(QgsPalettedRasterRenderer(layer.dataProvider(), 1, classes))
    confidence = write_raster(tmp_path / "confidence.tif", np.full((4, 10), 0.75, np.float32), 15)
    outputs = {"OUTPUT": tmp_path / "out.tif", "OUTPUT_POLYGONS": tmp_path / "out.gpkg"}
    results = run_algorithm("generalizemap", INPUT=layer, MIN_AREA=0.2, CONFIDENCE=confidence, **outputs)
    raster, polygons = QgsRasterLayer(results["OUTPUT"]), QgsVectorLayer(results["OUTPUT_POLYGONS"])
    assert [(item.label, item.color.name()) for item in raster.renderer().classes()] == expected
    assert [
        (item.value(), item.symbol().color().name()) for item in polygons.renderer().categories()
    ] == expected
    assert [item.attributes()[1:] for item in polygons.getFeatures()] == [
        ["crop", 1, 0.54, 0.75],
        ["草地", 2, 0.36, 0.75],
    ]
    assert "OUTPUT_POLYGONS" not in run_algorithm(
        "generalizemap", INPUT=layer, OUTPUT=tmp_path / "raster.tif"
    )
