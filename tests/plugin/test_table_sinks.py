import pytest
from osgeo import ogr
from qgis.core import QgsApplication, QgsProcessingUtils, QgsVectorLayer
from support import UTM, format_point

from hyperveg.algorithms.shared.parameter_reader import ParameterReader
from hyperveg.algorithms.shared.table_sink import create_table_sink
from hyperveg.core.output.vector_writer import stage_vector_output
from hyperveg.core.runtime.output_transaction import OutputTransaction
from hyperveg.core.settings.feature_table import FeatureTable, OutputFeature, VectorStyle


@pytest.mark.smoke
@pytest.mark.parametrize("destination", ["memory", "sink", "api"])
def test_vector_output_loads_with_values_and_style(context, tmp_path, destination):
    path = "TEMPORARY_OUTPUT" if destination == "memory" else str(tmp_path / "a.gpkg")
    algorithm = QgsApplication.processingRegistry().createAlgorithmById("hyperveg:splitsamples")
    reader = ParameterReader(algorithm, {"TRAINING": path}, context)
    assert create_table_sink(reader, "VALIDATION") is None
    wkb = bytes(ogr.CreateGeometryFromWkt(format_point(0, 0)).ExportToWkb())
    fields = {"class": str, "plot & id": int, "cover (%)": float}
    style = VectorStyle(
        "class", {"草地": "#102030"}, choices={"class": ["草地", "crop"]}, hidden_fields=["plot & id"]
    )
    features = (OutputFeature(wkb, ("草地", 2**40, 0.5)) for _ in range(1001))
    with OutputTransaction() as outputs:
        output = path if destination == "api" else create_table_sink(reader, "TRAINING")
        stage_vector_output(outputs, output)(FeatureTable("Point", UTM, fields, features, style))
    if destination == "memory":
        layer = QgsProcessingUtils.mapLayerFromString(reader.output_paths["TRAINING"], context)
    else:
        layer = QgsVectorLayer(path)
    assert (layer.featureCount(), layer.crs().authid()) == (1001, "EPSG:32633")
    assert [next(layer.getFeatures())[name] for name in fields] == ["草地", 2**40, 0.5]
    (category,) = layer.renderer().categories()
    assert (category.value(), category.symbol().color().name()) == ("草地", "#102030")
    class_widget, plot_widget = (layer.fields().field(name).editorWidgetSetup() for name in list(fields)[:2])
    assert class_widget.config()["map"] == [{"草地": "草地"}, {"crop": "crop"}]
    assert plot_widget.type() == "Hidden"
    hidden_names = [column.name for column in layer.attributeTableConfig().columns() if column.hidden]
    assert "plot & id" in hidden_names
