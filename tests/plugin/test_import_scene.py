"""importscene in QGIS, and products given directly to other algorithms."""

import pytest
import sensor_products as products
from imported_rasters import requires_hdf
from qgis.core import QgsProcessingException, QgsProcessingOutputLayerDefinition, QgsRasterLayer


@pytest.mark.parametrize(
    ("write_product", "expected_keys"),
    [
        (products.write_enmap, ["OUTPUT"]),
        pytest.param(products.write_prisma, ["OUTPUT", "OUTPUT_PAN"], marks=requires_hdf),
    ],
)
def test_importscene_loads_only_written_outputs_in_true_color(
    write_product, expected_keys, run_algorithm, context, project, tmp_path
):
    outputs = {
        key: QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", project)
        for key in ("OUTPUT", "OUTPUT_PAN")
    }
    results = run_algorithm("importscene", INPUT=write_product(tmp_path).path, **outputs)
    assert sorted(results) == expected_keys
    assert sorted(context.layersToLoadOnCompletion()) == sorted(results.values())
    assert results["OUTPUT"].endswith(".vrt")
    layer = QgsRasterLayer(results["OUTPUT"], "cube", "gdal", QgsRasterLayer.LayerOptions(False))
    context.layerToLoadOnCompletionDetails(results["OUTPUT"]).postProcessor().postProcessLayer(
        layer, context, None
    )
    renderer = layer.renderer()
    assert (renderer.redBand(), renderer.greenBand(), renderer.blueBand()) == (3, 2, 1)
    assert layer.crs().authid() == "EPSG:32633"


@pytest.mark.parametrize("apply_mask", [None, False])
def test_importscene_applies_cloud_mask_by_default(apply_mask, run_algorithm, tmp_path):
    options = {} if apply_mask is None else {"APPLY_QUALITY_MASK": apply_mask}
    path = run_algorithm(
        "importscene", INPUT=products.write_enmap(tmp_path).path, OUTPUT=tmp_path / "cube.vrt", **options
    )["OUTPUT"]
    layer = QgsRasterLayer(path)
    block = layer.dataProvider().block(1, layer.extent(), layer.width(), layer.height())
    assert block.isNoData(2, 3) == (apply_mask is None)
    assert not block.isNoData(2, 4)


@requires_hdf
@pytest.mark.parametrize(
    "write_product",
    [
        products.write_ahsi,
        products.write_prisma,
        products.write_neon,
        products.write_emit,
        products.write_tanager,
    ],
)
def test_other_algorithms_send_product_to_importscene(
    write_product, run_algorithm, synthetic_scene, tmp_path
):
    path, output = str(write_product(tmp_path).path), tmp_path / "output.tif"
    with pytest.raises(QgsProcessingException, match="hyperveg:importscene"):
        run_algorithm(
            "mapvegetation", INPUT=path, TRAINING=synthetic_scene.samples, CLASS_FIELD="class", OUTPUT=output
        )
    with pytest.raises(QgsProcessingException, match="hyperveg:importscene"):
        run_algorithm("stackfeatures", LAYERS=[synthetic_scene.cube, path], OUTPUT=output)
