"""Images with every kind of georeference."""

import numpy as np
import pytest
from osgeo import gdal
from support import NAMES, NORTH, UTM, WEST, create_crs, create_layer, read_raster, write_raster

from hyperveg.core.api import HyperVegError, MapFiles, map_vegetation

CUSTOM_CRS = create_crs("+proj=tmerc +lon_0=14.3 +ellps=GRS80 +units=m").ExportToWkt()


@pytest.mark.parametrize(
    ("transform", "wkt", "hectares"),
    [
        ((1000, 30, 0, 2000, 0, -30), CUSTOM_CRS, 116.64),
        ((15, 0.001, 0, 60.018, 0, -0.001), create_crs("EPSG:4326").ExportToWkt(), 805.7),
        ((WEST, 24, 18, NORTH, 18, -24), UTM, 116.64),
        ((WEST, 30, 0, NORTH, 0, 30), UTM, 116.64),
        (False, "", np.nan),
    ],
    ids=["no EPSG code", "degrees", "rotated", "south up", "no georeference"],
)
def test_classify_is_invariant_to_georeference(synthetic_scene, tmp_path, transform, wkt, hectares):
    def format_polygon(row, col):
        corners = [(0, 0), (0, 4), (4, 4), (4, 0), (0, 0)]
        points = (
            gdal.ApplyGeoTransform(transform or (0, 1, 0, 0, 0, -1), col + x, row + y) for y, x in corners
        )
        return "POLYGON ((" + ", ".join(f"{x} {y}" for x, y in points) + "))"

    cube = write_raster(tmp_path / "cube.tif", synthetic_scene.cube_values, transform=transform, wkt=wkt)
    samples = create_layer(
        [(format_polygon(row, col), NAMES[label]) for row, col, label in synthetic_scene.polygon_origins],
        wkt=wkt,
    )
    result, mapped = synthetic_scene.classify(tmp_path, image=cube, training=samples)
    np.testing.assert_array_equal(mapped, synthetic_scene.class_indices + 1)
    assert sum(result.summary.hectares.values()) == pytest.approx(hectares, rel=1e-3, nan_ok=True)


@pytest.mark.parametrize("finest", [True, False])
@pytest.mark.parametrize(
    "warp",
    [
        {"outputBounds": (WEST + 185, NORTH - 900, WEST + 2000, NORTH - 5), "xRes": 10, "yRes": 10},
        {"xRes": 7, "yRes": 7},
        {"dstSRS": "EPSG:4326"},
    ],
    ids=["part of the cube", "size does not divide", "another CRS"],
)
def test_classify_aligns_pan_band_on_another_grid(synthetic_scene, tmp_path, warp, finest):
    pan = str(tmp_path / "pan.tif")
    gdal.Warp(pan, synthetic_scene.pan, dstNodata=-1, **warp)
    result, _ = synthetic_scene.classify(tmp_path, texture_image=pan, finest=finest)
    bounds = (WEST, NORTH - 1080, WEST + 1080, NORTH)
    resampled = gdal.Warp(
        "", str(tmp_path / "map.tif"), format="MEM", dstSRS=UTM, outputBounds=bounds, xRes=30, yRes=30
    ).ReadAsArray()
    # A shift by one pixel would leave 83 % right.
    assert (resampled != 255).mean() > 0.6
    assert (resampled == synthetic_scene.class_indices + 1)[resampled != 255].mean() > 0.92
    assert result.overall_accuracy > 0.98


def test_classify_rejects_disjoint_images(synthetic_scene, tmp_path):
    pan = write_raster(tmp_path / "far.tif", synthetic_scene.pan_values, transform=(0, 10, 0, 0, 0, -10))
    with pytest.raises(HyperVegError, match="'cube.tif', 'far.tif' do not overlap"):
        synthetic_scene.classify(tmp_path, texture_image=pan)


@pytest.mark.parametrize("method", ["classify", "map_vegetation"])
def test_mapping_ignores_empty_bands_and_keeps_nodata(synthetic_scene, tmp_path, method):
    extra = np.full((3, 36, 36), np.nan)
    extra[0], extra[1, 0] = 7, np.arange(36)
    values = np.concatenate([synthetic_scene.cube_values, extra])
    values[2, 8, 8] = values[:, 30:] = np.nan
    cube = write_raster(tmp_path / "cube.tif", values)
    if method == "classify":
        synthetic_scene.classify(tmp_path, image=cube)
    else:
        map_vegetation(synthetic_scene.create_scene(image=cube), MapFiles(tmp_path / "map.tif"))
    mapped, nodata_mask = read_raster(tmp_path / "map.tif"), np.isnan(values[2])
    np.testing.assert_array_equal(mapped == 255, nodata_mask)
    assert (mapped == synthetic_scene.class_indices + 1)[~nodata_mask].mean() > 0.99
