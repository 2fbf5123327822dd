"""Samples that are given by path, as in `qgis_process`, have the colors of their saved style."""

from pathlib import Path

import pytest
from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsFillSymbol,
    QgsRasterLayer,
    QgsRendererCategory,
    QgsVectorLayer,
)
from support import NAMES, write_vector

COLORS = dict(zip(NAMES, ("#ff0000", "#00ff00", "#0000ff")))


@pytest.fixture
def styled_samples(synthetic_scene, application, tmp_path):
    """Return the path of a layer with `COLORS` in a .qml file beside it."""
    path = write_vector(tmp_path / "styled.gpkg", synthetic_scene.rows)
    categories = [
        QgsRendererCategory(name, QgsFillSymbol.createSimple({"color": color}), name)
        for name, color in COLORS.items()
    ]
    layer = QgsVectorLayer(path)
    layer.setRenderer(QgsCategorizedSymbolRenderer("class", categories))
    layer.saveNamedStyle(str(Path(path).with_suffix(".qml")))
    return path


@pytest.mark.parametrize("is_split", [False, True])
def test_classify_uses_saved_colors(run_algorithm, classify_parameters, styled_samples, tmp_path, is_split):
    if is_split:
        results = run_algorithm(
            "splitsamples", INPUT=styled_samples, CLASS_FIELD="class", TRAINING=tmp_path / "training.gpkg"
        )
        styled_samples = results["TRAINING"]
    layer = QgsRasterLayer(
        run_algorithm("classify", **{**classify_parameters, "TRAINING": styled_samples})["OUTPUT"]
    )
    assert {entry.label: entry.color.name() for entry in layer.renderer().classes()} == COLORS
