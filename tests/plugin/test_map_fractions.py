import json

import numpy as np
import pytest
from fraction_scenes import MixedScene, create_library_rows, write_table
from qgis.core import QgsFeature, QgsGeometry, QgsProcessingException, QgsVectorLayer
from support import format_point, read_band_names, read_raster, write_vector

pytestmark = pytest.mark.smoke


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return MixedScene(tmp_path_factory.mktemp("mixed"))


def test_mapfractions_saves_library_model_for_applymodel(run_algorithm, scene, tmp_path):
    rows = create_library_rows(scale=100)
    rows[0][0] = "Flächentyp"
    results = run_algorithm(
        "mapfractions",
        INPUT=scene.cube,
        LIBRARY=write_table(tmp_path / "library.csv", rows, ";", ",", "cp1252"),
        LIBRARY_FIELD="Flächentyp",
        ENCODING="windows-1252",
        OUTPUT=tmp_path / "a.tif",
        OUTPUT_MODEL=tmp_path / "a.hvmodel",
    )
    assert results["MEAN_ABSOLUTE_ERROR"] is None
    np.testing.assert_allclose(read_raster(results["OUTPUT"]), scene.fractions, atol=1e-4)
    applied = run_algorithm(
        "applymodel",
        MODEL=results["OUTPUT_MODEL"],
        INPUT=scene.cube,
        OUTPUT=tmp_path / "b.tif",
        OUTPUT_CONFIDENCE=tmp_path / "c.tif",
    )
    np.testing.assert_array_equal(read_raster(applied["OUTPUT"]), read_raster(results["OUTPUT"]))
    assert applied["OUTPUT_CONFIDENCE"] is None


def test_mapfractions_reads_cover_fields_in_their_order(run_algorithm, scene, tmp_path):
    layer = QgsVectorLayer("Point?crs=EPSG:32633&field=crop:double&field=shrub:double", "plots", "memory")
    for row, col in np.ndindex(24, 4):
        feature = QgsFeature(layer.fields())
        feature.setGeometry(QgsGeometry.fromWkt(format_point(row, 6 * col)))
        feature.setAttributes((100 * scene.fractions[::2, row, 6 * col]).tolist())
        layer.dataProvider().addFeature(feature)
    results = run_algorithm(
        "mapfractions",
        INPUT=scene.cube,
        TRAINING=layer,
        FRACTION_FIELDS=["shrub", "crop"],
        OUTPUT=tmp_path / "a.tif",
        OUTPUT_JSON=tmp_path / "a.json",
    )
    assert read_band_names(results["OUTPUT"]) == ["shrub", "crop", "other"]
    np.testing.assert_allclose(read_raster(results["OUTPUT"]), scene.fractions[[2, 0, 1]], atol=1e-4)
    content = json.loads((tmp_path / "a.json").read_text())
    assert results["MEAN_ABSOLUTE_ERROR"] == content["mean_absolute_error"] < 1e-4


def test_mapfractions_reads_polygons_and_requires_a_field(run_algorithm, scene, tmp_path):
    training = write_vector(tmp_path / "patches.gpkg", scene.create_patch_rows())
    parameters = {"INPUT": scene.cube, "TRAINING": training, "OUTPUT": tmp_path / "a.tif"}
    with pytest.raises(QgsProcessingException, match="TRAINING needs CLASS_FIELD or FRACTION_FIELDS"):
        run_algorithm("mapfractions", **parameters)
    run_algorithm("mapfractions", **parameters, CLASS_FIELD="class", OUTPUT_HTML=tmp_path / "a.html")
    np.testing.assert_allclose(read_raster(tmp_path / "a.tif"), scene.fractions, atol=1e-3)
    assert "the error on real mixed pixels is unknown" in (tmp_path / "a.html").read_text()
