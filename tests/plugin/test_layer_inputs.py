"""Vector and raster layers as inputs of the algorithms."""

import shutil

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFillSymbol,
    QgsGeometry,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsRasterLayer,
    QgsRasterRange,
    QgsRendererCategory,
    QgsVectorLayer,
)
from support import NAMES, NORTH, WEST, format_box, read_raster, write_raster, write_vector

CHINESE_NAMES = ("作物", "枸杞", "草地")


def create_memory_layer(rows, project):
    layer = QgsVectorLayer("Polygon?crs=EPSG:32633&field=class:string&field=code:integer", "drawn", "memory")
    for wkt, label in rows:
        feature = QgsFeature(layer.fields())
        feature.setGeometry(QgsGeometry.fromWkt(wkt))
        feature.setAttributes([label, NAMES.index(label) + 1 if label in NAMES else None])
        layer.dataProvider().addFeatures([feature])
    return project.addMapLayer(layer)


def read_legend(path):
    layer = QgsRasterLayer(path)
    return [(entry.label, entry.color.name()) for entry in layer.renderer().classes()]


@pytest.fixture
def assert_expected_map(run_algorithm, classify_parameters, synthetic_scene):
    def assert_map(**overrides):
        np.testing.assert_array_equal(
            read_raster(run_algorithm("classify", **{**classify_parameters, **overrides})["OUTPUT"]),
            synthetic_scene.class_indices + 1,
        )

    return assert_map


def test_classify_accepts_null_labels_and_invalid_geometries(assert_expected_map, synthetic_scene, project):
    x, y = WEST + 30, NORTH - 30
    bow_tie = f"POLYGON (({x} {y}, {x + 99} {y - 99}, {x + 99} {y}, {x} {y - 99}, {x} {y}))"
    rows = [*synthetic_scene.rows, (format_box(0, 0, 30, 30), None), ("", "crop"), (bow_tie, "crop")]
    assert_expected_map(TRAINING=create_memory_layer(rows, project))


def test_classify_reads_selected_features_only(assert_expected_map, synthetic_scene, project):
    layer = create_memory_layer([*synthetic_scene.rows, (format_box(0, 0, 6, 6), "excluded")], project)
    layer.selectByExpression("class != 'excluded'")
    assert_expected_map(TRAINING=QgsProcessingFeatureSourceDefinition(layer.id(), True))


def test_classify_applies_subset_string(assert_expected_map, synthetic_scene, project, tmp_path):
    layer = QgsVectorLayer(
        write_vector(tmp_path / "a.gpkg", [*synthetic_scene.rows, (format_box(0, 0, 6, 6), "excluded")])
    )
    layer.setSubsetString("class != 'excluded'")
    assert_expected_map(TRAINING=project.addMapLayer(layer))


def test_classify_reads_unsaved_edits(assert_expected_map, synthetic_scene, project, tmp_path):
    layer = project.addMapLayer(
        QgsVectorLayer(
            write_vector(tmp_path / "a.gpkg", synthetic_scene.create_labeled_rows(("x", "grass", "shrub")))
        )
    )
    layer.startEditing()
    for feature in list(layer.getFeatures("class = 'x'")):
        layer.changeAttributeValue(feature.id(), layer.fields().indexOf("class"), "crop")
    assert_expected_map(TRAINING=layer)
    layer.rollBack()


def test_classify_reads_named_geopackage_layer(assert_expected_map, synthetic_scene, tmp_path):
    write_vector(tmp_path / "a.gpkg", synthetic_scene.create_labeled_rows(NAMES[::-1]), name="old")
    assert_expected_map(
        TRAINING=write_vector(tmp_path / "a.gpkg", synthetic_scene.rows, name="new") + "|layername=new"
    )


def test_classify_reprojects_geographic_samples(assert_expected_map, synthetic_scene, tmp_path):
    assert_expected_map(
        TRAINING=write_vector(tmp_path / "a.geojson", synthetic_scene.rows, "GeoJSON", definition="EPSG:4326")
    )


def test_classify_decodes_gbk_shapefile(assert_expected_map, synthetic_scene, classify_parameters, tmp_path):
    path, table = (
        write_vector(tmp_path / "样本.shp", synthetic_scene.rows, "ESRI Shapefile"),
        tmp_path / "样本.dbf",
    )
    for name, chinese in zip(NAMES, CHINESE_NAMES):
        table.write_bytes(table.read_bytes().replace(name.encode(), chinese.encode("gbk").ljust(len(name))))
    table.with_suffix(".cpg").write_text("GBK")
    assert_expected_map(TRAINING=path)
    assert tuple(name for name, _ in read_legend(classify_parameters["OUTPUT"])) == CHINESE_NAMES


def test_classify_accepts_csv_points(assert_expected_map, synthetic_scene, project, tmp_path):
    lines = [
        f"{WEST + 30 * col + 15},{NORTH - 30 * row - 15},{NAMES[label]}"
        for row, col, label in synthetic_scene.polygon_origins
    ]
    (tmp_path / "a.csv").write_text("\r\n".join(["x,y,class", *lines]), encoding="utf-8-sig")
    uri = (tmp_path / "a.csv").as_uri() + "?xField=x&yField=y&crs=EPSG:32633"
    assert_expected_map(TRAINING=project.addMapLayer(QgsVectorLayer(uri, "points", "delimitedtext")))


def test_classify_rejects_missing_class_field(assert_expected_map):
    with pytest.raises(QgsProcessingException, match="'klass'.*fid, class, note"):
        assert_expected_map(CLASS_FIELD="klass")


@pytest.mark.parametrize("field", ["class", "code"])
def test_classify_copies_categorized_colors(
    assert_expected_map, synthetic_scene, classify_parameters, project, field
):
    colors, layer = ("#ff0000", "#00ff00", "#0000ff"), create_memory_layer(synthetic_scene.rows, project)
    categories = [
        QgsRendererCategory(name, QgsFillSymbol.createSimple({"color": color}), name)
        for name, color in zip(NAMES, colors)
    ]
    layer.setRenderer(QgsCategorizedSymbolRenderer("class", categories))
    assert_expected_map(TRAINING=layer, CLASS_FIELD=field)
    assert tuple(color for _, color in read_legend(classify_parameters["OUTPUT"])) == colors


def test_classify_uses_layer_crs_override(assert_expected_map, synthetic_scene, project, tmp_path):
    layer = QgsRasterLayer(write_raster(tmp_path / "a.tif", synthetic_scene.cube_values, wkt=""))
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    geographic_samples = write_vector(tmp_path / "a.gpkg", synthetic_scene.rows, definition="EPSG:4326")
    assert_expected_map(INPUT=project.addMapLayer(layer), TRAINING=geographic_samples)


@pytest.mark.parametrize(("scale", "user_nodata"), [(None, -7), (1e-4, -0.0007)])
def test_classify_applies_user_nodata(
    run_algorithm, classify_parameters, synthetic_scene, project, tmp_path, scale, user_nodata
):
    values = synthetic_scene.cube_values.copy()
    values[:, 30:] = -7
    layer = QgsRasterLayer(write_raster(tmp_path / "a.tif", values, scale=scale))
    for band in range(1, 7):
        layer.dataProvider().setUserNoDataValue(band, [QgsRasterRange(user_nodata, user_nodata)])
    class_codes = read_raster(
        run_algorithm("classify", **{**classify_parameters, "INPUT": project.addMapLayer(layer)})["OUTPUT"]
    )
    np.testing.assert_array_equal(
        class_codes, np.where(values[0] == -7, 255, synthetic_scene.class_indices + 1)
    )


def test_classify_accepts_envi_header_path(assert_expected_map, synthetic_scene, tmp_path):
    gdal.Translate(str(tmp_path / "a.bil"), synthetic_scene.cube, format="ENVI")
    assert_expected_map(INPUT=tmp_path / "a.hdr")


def test_classify_rejects_web_layer(assert_expected_map, project, tmp_path):
    tiles = QgsRasterLayer(f"type=xyz&url={tmp_path.as_uri()}/{{z}}/{{x}}/{{y}}.png", "basemap", "wms")
    with pytest.raises(QgsProcessingException, match="'basemap'"):
        assert_expected_map(INPUT=project.addMapLayer(tiles))


def test_classify_applies_extent_and_mask(run_algorithm, classify_parameters, synthetic_scene, project):
    extent = f"{WEST},{WEST + 900},{NORTH - 1080},{NORTH} [EPSG:32633]"
    class_codes = read_raster(
        run_algorithm(
            "classify",
            **classify_parameters,
            EXTENT=extent,
            MASK=create_memory_layer([(format_box(0, 0, 6, 36), "")], project),
        )["OUTPUT"]
    )
    assert (class_codes[:6] == 255).all()
    np.testing.assert_array_equal(class_codes[6:], synthetic_scene.class_indices[6:, :30] + 1)


def test_classify_rejects_output_loaded_in_project(
    assert_expected_map, synthetic_scene, classify_parameters, project
):
    project.addMapLayer(
        QgsRasterLayer(shutil.copy(synthetic_scene.pan, classify_parameters["OUTPUT"]), "previous map")
    )
    with pytest.raises(QgsProcessingException, match="OUTPUT .*map.tif.*'previous map'"):
        assert_expected_map()
    np.testing.assert_array_equal(read_raster(classify_parameters["OUTPUT"]), synthetic_scene.pan_values)
