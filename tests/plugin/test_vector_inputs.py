"""Vector layers that would lose or misread data, through QGIS."""

import numpy as np
import pytest
from qgis.core import (
    QgsApplication,
    QgsFeatureRequest,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingModelAlgorithm,
    QgsVectorLayer,
)
from qgis.gui import QgsProcessingModelerParameterWidget
from qgis.PyQt import sip
from qgis.PyQt.QtWidgets import QDialog
from support import NAMES, NORTH, WEST, format_box, format_point, read_raster, write_vector

GeometryCheck = QgsFeatureRequest.InvalidGeometryCheck
BOW_TIE = "POLYGON (({0} {1}, {2} {3}, {2} {1}, {0} {3}, {0} {1}))".format(WEST, NORTH, WEST + 90, NORTH - 90)


@pytest.fixture
def count_input_features(run_algorithm, context):
    """Return a function that counts the features that `splitsamples` reads."""

    def count_features(source, field="class"):
        results = run_algorithm(
            "splitsamples", INPUT=source, CLASS_FIELD=field, VALIDATION_SHARE=0, TRAINING="memory:"
        )
        return context.getMapLayer(results["TRAINING"]).featureCount()

    return count_features


def test_undecoded_labels_are_rejected_until_encoding_is_set(
    count_input_features, synthetic_scene, project, tmp_path
):
    path = write_vector(tmp_path / "a.shp", synthetic_scene.rows, "ESRI Shapefile", options=["ENCODING="])
    table = tmp_path / "a.dbf"
    for name, chinese in zip(NAMES, ("芦苇", "柽柳", "碱蓬")):
        table.write_bytes(table.read_bytes().replace(name.encode(), chinese.encode("gbk").ljust(len(name))))
    with pytest.raises(QgsProcessingException, match="CLASS_FIELD .*feature 1 .*'a'.*GBK"):
        count_input_features(path)
    layer = project.addMapLayer(QgsVectorLayer(path))
    layer.setProviderEncoding("GBK")
    assert count_input_features(layer) == 36


def test_kml_with_several_folders_is_rejected(count_input_features, tmp_path):
    placemark = "<Placemark><name>{0}</name><Point><coordinates>15,36</coordinates></Point></Placemark>"
    folders = "".join(f"<Folder><name>{name}</name>{placemark.format(name)}</Folder>" for name in NAMES)
    (tmp_path / "a.kml").write_text(f"<kml><Document>{folders}</Document></kml>")
    with pytest.raises(QgsProcessingException, match="INPUT .*'crop'.*grass, shrub.*importsamples"):
        count_input_features(tmp_path / "a.kml", "Name")
    assert count_input_features(f"{tmp_path / 'a.kml'}|layername=grass", "Name") == 1


@pytest.mark.parametrize("parameter", ["TRAINING", "VALIDATION", "MASK"])
def test_geopackage_with_several_layers_is_rejected(
    run_algorithm, classify_parameters, synthetic_scene, tmp_path, parameter
):
    for name in ("north", "south"):
        path = write_vector(tmp_path / "a.gpkg", synthetic_scene.rows, name=name)
    with pytest.raises(QgsProcessingException, match=f"{parameter} .*a.gpkg.*south"):
        run_algorithm("classify", **{**classify_parameters, parameter: path})


def test_project_layer_of_multilayer_file_is_accepted(
    count_input_features, synthetic_scene, project, tmp_path
):
    for name in ("north", "south"):
        path = write_vector(tmp_path / "a.gpkg", synthetic_scene.rows, name=name)
    assert count_input_features(project.addMapLayer(QgsVectorLayer(path, "a.gpkg")).id()) == 36


def test_delimited_text_with_unreadable_coordinates_is_rejected(count_input_features, project, tmp_path):
    path = tmp_path / "样本 1.csv"
    path.write_text("x;y;class\n1;2;a\n1°2;3;b\n\n4;5;c\n4;north;b\n", encoding="utf-8")
    uri = f"{path.as_uri()}?delimiter=;&xField=x&yField=y&crs=EPSG:4326"
    layer = project.addMapLayer(QgsVectorLayer(uri, "plots", "delimitedtext"))
    with pytest.raises(QgsProcessingException, match=r"INPUT 'plots' .* 2 .* 3, 6\."):
        count_input_features(layer)
    layer.setSubsetString("class != 'b'")
    assert count_input_features(layer) == 2


def test_identifier_fields_are_rejected(count_input_features, synthetic_scene, tmp_path):
    with pytest.raises(QgsProcessingException, match="'fid'.*primary key"):
        count_input_features(synthetic_scene.samples, "fid")
    unique_id_rows = [(format_point(0, col), col) for col in range(12)]
    with pytest.raises(QgsProcessingException, match="'class'.* 12 "):
        count_input_features(write_vector(tmp_path / "ids.gpkg", unique_id_rows))
    assert (
        count_input_features(
            write_vector(tmp_path / "names.gpkg", [(wkt, f"c{code}") for wkt, code in unique_id_rows])
        )
        == 12
    )


@pytest.mark.parametrize(
    ("global_check", "input_check", "expected_count"),
    [
        (GeometryCheck.GeometryAbortOnInvalid, None, 37),
        (GeometryCheck.GeometrySkipInvalid, None, 36),
        (GeometryCheck.GeometrySkipInvalid, GeometryCheck.GeometryNoCheck, 37),
        (GeometryCheck.GeometryNoCheck, GeometryCheck.GeometrySkipInvalid, 36),
        (GeometryCheck.GeometryNoCheck, GeometryCheck.GeometryAbortOnInvalid, None),
    ],
)
def test_invalid_geometry_settings(
    count_input_features, synthetic_scene, context, tmp_path, global_check, input_check, expected_count
):
    context.setInvalidGeometryCheck(global_check)
    source = QgsProcessingFeatureSourceDefinition(
        write_vector(tmp_path / "a.gpkg", [*synthetic_scene.rows, (BOW_TIE, "crop")])
    )
    if input_check is not None:
        source.flags, source.geometryCheck = source.Flag.FlagOverrideDefaultGeometryCheck, input_check
    if expected_count:
        assert count_input_features(source) == expected_count
    else:
        with pytest.raises(QgsProcessingException, match=r"INPUT .*geometry.* 37\b"):
            count_input_features(source)


def test_global_skip_applies_to_mask(run_algorithm, classify_parameters, context, tmp_path):
    context.setInvalidGeometryCheck(GeometryCheck.GeometrySkipInvalid)
    mask = write_vector(tmp_path / "mask.gpkg", [(BOW_TIE, "cloud"), (format_box(35, 35, 1, 1), "cloud")])
    assert np.argwhere(
        read_raster(run_algorithm("classify", **classify_parameters, MASK=mask)["OUTPUT"]) == 255
    ).tolist() == [[35, 35]]


def test_dialog_preselects_class_field(synthetic_scene, project, context, tmp_path):
    from processing.gui.AlgorithmDialog import AlgorithmDialog

    project.addMapLayer(QgsVectorLayer(synthetic_scene.samples, "samples"))
    algorithm = QgsApplication.processingRegistry().createAlgorithmById("hyperveg:splitsamples")
    dialog = AlgorithmDialog(algorithm, parent=(parent := QDialog()))
    source, field = (dialog.mainWidget().wrappers[name] for name in ("INPUT", "CLASS_FIELD"))
    assert dialog.createProcessingParameters()["CLASS_FIELD"] == "class"
    one_class = write_vector(tmp_path / "a.gpkg", [(format_point(0, 0), 1), (format_point(0, 1), 1)])
    source.setParameterValue(one_class, context)
    assert not field.parameterValue()
    source.setParameterValue(write_vector(tmp_path / "b.gpkg", synthetic_scene.rows), context)
    assert field.parameterValue() == "class"
    dialog.setParameters({"INPUT": synthetic_scene.samples, "CLASS_FIELD": "note"})
    assert field.parameterValue() == "note"
    sip.delete(parent)


def test_modeler_keeps_its_own_field_widget(project):
    from processing.modeler.ModelerParametersDialog import ModelerParametersDialog

    algorithm = QgsApplication.processingRegistry().createAlgorithmById("hyperveg:splitsamples")
    dialog = ModelerParametersDialog(algorithm, QgsProcessingModelAlgorithm())
    assert type(dialog.widget.widget.wrappers["CLASS_FIELD"]) is QgsProcessingModelerParameterWidget
    assert algorithm.parameterDefinition("CLASS_FIELD").metadata()
    sip.delete(dialog)
