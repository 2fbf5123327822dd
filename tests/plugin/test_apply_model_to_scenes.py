import shutil

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsRasterLayer
from support import NAMES, read_raster

from hyperveg.core import api


@pytest.mark.smoke
def test_applymodeltoscenes_pairs_images_in_directory(
    synthetic_scene, run_algorithm, context, project, tmp_path
):
    model, directory = tmp_path / "site.hvmodel", tmp_path / "scenes"
    scene = synthetic_scene.create_scene(texture_image=synthetic_scene.pan, trees=3, samples_per_class=20)
    api.classify(scene, api.MapFiles(tmp_path / "expected.tif", model=model), None)
    directory.mkdir()
    for source, name in (
        (synthetic_scene.cube, "a.tif"),
        (synthetic_scene.pan, "a_pan.tif"),
        (synthetic_scene.cube, "unpaired.tif"),
    ):
        shutil.copy(source, directory / name)
    parameters = {"MODEL": model, "INPUT_DIRECTORY": directory, "OUTPUT_DIRECTORY": directory}
    with pytest.raises(QgsProcessingException, match="Every scene failed.*TEXTURE_SOURCE is required"):
        run_algorithm("applymodeltoscenes", **parameters)

    for status in ("mapped", "skipped"):
        outputs = run_algorithm("applymodeltoscenes", **parameters, TEXTURE_SOURCE="*_pan")
        assert outputs["FAILED_COUNT"] == 1
        assert f"a.tif,{status}" in (directory / "scenes.csv").read_text(encoding="utf-8")
    np.testing.assert_array_equal(read_raster(outputs["OUTPUT"]), read_raster(tmp_path / "expected.tif"))
    assert context.willLoadLayerOnCompletion(outputs["OUTPUT"])
    layer = project.addMapLayer(QgsRasterLayer(outputs["OUTPUT"], "mosaic"))
    assert tuple(item.label for item in layer.renderer().classes()) == NAMES
    with pytest.raises(QgsProcessingException, match="loaded in the project"):
        run_algorithm("applymodeltoscenes", **parameters, TEXTURE_SOURCE="*_pan")
