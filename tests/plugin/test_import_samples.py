import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer
from support import NAMES, NORTH, WEST, read_raster


@pytest.fixture
def plot_table(synthetic_scene, tmp_path):
    rows = [
        f"P{index};{WEST + (col + 2) * 30},5;{NORTH - (row + 2) * 30};{NAMES[label]}"
        for index, (row, col, label) in enumerate(synthetic_scene.polygon_origins)
    ]
    (tmp_path / "plots.csv").write_text("\n".join(["Survey", "", "Plot;Easting;Northing;Vegetation", *rows]))
    return tmp_path / "plots.csv"


@pytest.mark.smoke
def test_importsamples_output_trains_classifier(
    run_algorithm, classify_parameters, plot_table, synthetic_scene, context
):
    parameters = {"INPUT": plot_table, "CRS": "EPSG:32633", "RADIUS": 50, "OUTPUT": "TEMPORARY_OUTPUT"}
    samples = run_algorithm("importsamples", **parameters)["OUTPUT"]
    layer = context.getMapLayer(samples)
    assert layer.fields().names() == ["class", "Plot", "Vegetation"]
    assert tuple(category.value() for category in layer.renderer().categories()) == NAMES
    results = run_algorithm("classify", **{**classify_parameters, "TRAINING": samples, "GROUP_FIELD": "Plot"})
    np.testing.assert_array_equal(read_raster(results["OUTPUT"]), synthetic_scene.class_indices + 1)


@pytest.mark.parametrize("parameter", ["TRAINING", "VALIDATION"])
@pytest.mark.parametrize("kind", ["table", "layer", "roi", "raster"])
def test_sample_parameter_refers_field_data_to_importsamples(
    run_algorithm, classify_parameters, plot_table, synthetic_scene, project, tmp_path, parameter, kind
):
    (tmp_path / "a.xml").write_text('<RegionsOfInterest version="1.1"/>')
    layer = project.addMapLayer(QgsVectorLayer(str(plot_table), "plots"))
    value = {"table": plot_table, "layer": layer, "roi": tmp_path / "a.xml", "raster": synthetic_scene.pan}[
        kind
    ]
    with pytest.raises(QgsProcessingException, match=f"{parameter} .*hyperveg:importsamples"):
        run_algorithm("classify", **{**classify_parameters, parameter: value})
