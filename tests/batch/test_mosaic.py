import numpy as np
import pytest
from batch_scenes import train_model, write_scene
from fraction_scenes import MixedScene
from osgeo import gdal, osr
from support import NAMES, NORTH, WEST, create_crs, create_layer, read_band_names, read_raster

from hyperveg.core import api

pytestmark = pytest.mark.smoke


def test_overlap_prefers_class_to_unclassified_to_nodata(synthetic_scene, tmp_path):
    first, second = synthetic_scene.cube_values.copy(), np.roll(synthetic_scene.cube_values, 6, 1)
    first[:, :12], first[:, 12:18] = 9000, -1
    second[:, :6] = -1
    scenes = [
        write_scene(synthetic_scene, tmp_path / "first.tif", 0, first, nodata=-1),
        write_scene(synthetic_scene, tmp_path / "second.tif", 18, second, nodata=-1),
    ]
    run = api.Run()
    result = api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path / "out", run=run)
    expected = np.full((36, 54), 255)
    expected[:12, :36] = 254
    expected[6:, 18:] = np.roll(synthetic_scene.class_indices, 6, 0)[6:] + 1
    expected[18:, :36] = synthetic_scene.class_indices[18:] + 1
    assert any("2 scenes overlap" in warning for warning in run.warnings)
    assert {"scene": "first", "code": 254, "name": "Unclassified", "pixels": 432, "hectares": 38.88} in (
        result.records()
    )

    mosaic_path = (tmp_path / "out").rename(tmp_path / "moved") / "mosaic.vrt"
    np.testing.assert_array_equal(read_raster(mosaic_path), expected)
    dataset = gdal.Open(str(mosaic_path))
    table = dataset.GetRasterBand(1).GetDefaultRAT()
    assert [table.GetValueAsString(row, 1) for row in range(4)] == [*NAMES, "Unclassified"]
    assert dataset.GetRasterBand(1).GetNoDataValue() == 255
    assert 'label="Unclassified"' in mosaic_path.with_suffix(".qml").read_text()


def test_mosaic_places_other_crs_pixel_size_and_rotation(synthetic_scene, tmp_path):
    other_crs = create_crs("EPSG:32634")
    x, y, _ = osr.CoordinateTransformation(create_crs(), other_crs).TransformPoint(WEST, NORTH - 2000)
    options = {
        "other_crs": {"transform": (x, 30, 0, y, 0, -30), "wkt": other_crs.ExportToWkt()},
        "plain": {},
        "coarser": {"transform": (WEST + 2007, 40, 0, NORTH, 0, -40)},
        "rotated": {"transform": (WEST + 2000, 24, 18, NORTH - 2000, 18, -24)},
        "no_crs": {"wkt": ""},
    }
    scenes = [
        write_scene(synthetic_scene, tmp_path / f"{name}.tif", **item) for name, item in options.items()
    ]
    run = api.Run()
    result = api.apply_model_to_scenes(train_model(synthetic_scene), scenes, tmp_path / "out", run=run)
    assert result.failed == []
    assert any("omits no_crs" in warning for warning in run.warnings)
    mosaic = gdal.Open(str((tmp_path / "out").rename(tmp_path / "moved") / "mosaic.vrt"))
    assert mosaic.GetSpatialRef().GetAuthorityCode(None) == "32633"
    assert mosaic.GetGeoTransform()[1] == 30
    codes, to_pixel = mosaic.ReadAsArray(), gdal.InvGeoTransform(mosaic.GetGeoTransform())
    for path in scenes[:4]:
        scene = gdal.Open(path)
        transformation = osr.CoordinateTransformation(create_crs(scene.GetProjection()), create_crs())
        for row, col, class_index in synthetic_scene.polygon_origins:
            point = transformation.TransformPoint(*gdal.ApplyGeoTransform(scene.GetGeoTransform(), col, row))
            mosaic_col, mosaic_row = map(int, gdal.ApplyGeoTransform(to_pixel, *point[:2]))
            assert codes[mosaic_row, mosaic_col] == class_index + 1
    assert (codes != 255).sum() * 30**2 == pytest.approx(36**2 * (3 * 30**2 + 40**2), rel=0.02)


def test_fraction_model_gives_band_per_class(tmp_path):
    scene, model = MixedScene(tmp_path), tmp_path / "cover.hvmodel"
    scene.map(tmp_path, files={"model": model}, training=create_layer(scene.create_patch_rows()))
    cube = gdal.Open(scene.cube)
    west, size, *rest = cube.GetGeoTransform()
    shifted = gdal.Translate(str(tmp_path / "east.tif"), cube)
    shifted.SetGeoTransform((west + (cube.RasterXSize + 2) * size, size, *rest))
    del shifted
    result = api.apply_model_to_scenes(model, [scene.cube, tmp_path / "east.tif"], tmp_path / "out")
    fractions = read_raster(result.scenes[0].map)
    gap = np.full((*fractions.shape[:2], 2), np.nan)
    np.testing.assert_array_equal(read_raster(result.mosaic), np.dstack([fractions, gap, fractions]))
    assert read_band_names(result.mosaic) == [area["name"] for area in result.scenes[0].areas]
    hectares = [area["hectares"] for area in result.scenes[1].areas]
    assert hectares == pytest.approx(fractions.sum(axis=(1, 2)) * size**2 / 1e4, rel=1e-4)
