import struct

import numpy as np
import pytest
from osgeo import gdal, ogr
from support import NORTH, UTM, WEST, create_layer, format_box, format_point, format_ring

from hyperveg.core.api import HyperVegError
from hyperveg.core.raster.geometry import extract_geometry_parts
from hyperveg.core.raster.grid import Grid
from hyperveg.core.raster.rasterize import rasterize_geometries
from hyperveg.core.settings.inputs import VectorFeature, VectorSource

GRID = Grid((WEST, 30, 0, NORTH, 0, -30), 20, 20, UTM)


def rasterize_wkt(wkt, grid=GRID):
    mask = np.zeros((grid.height, grid.width), bool)
    runs = rasterize_geometries(extract_geometry_parts(create_layer([(wkt,)])), UTM, grid)
    mask[tuple(runs.to_pixels()[0])] = True
    return mask


def rasterize_wkt_with_gdal(wkt, grid=GRID):
    dataset = gdal.GetDriverByName("MEM").Create("", grid.width, grid.height)
    dataset.SetGeoTransform(grid.transform)
    geometry = ogr.CreateGeometryFromWkt(wkt).GetLinearGeometry()
    gdal.Rasterize(dataset, gdal.OpenEx(geometry.ExportToJson()), burnValues=[1])
    return dataset.ReadAsArray() == 1


@pytest.mark.parametrize("seed", range(20))
def test_rasterize_geometries_matches_gdal_on_self_intersecting_polygons(seed):
    vertices = np.random.RandomState(seed).uniform(-200, 800, (7, 2)) * [1, -1] + [WEST, NORTH]
    wkt = "POLYGON ((" + ", ".join(f"{x} {y}" for x, y in [*vertices, vertices[0]]) + "))"
    grid = Grid((WEST, 28, 9, NORTH, 9, -28), 20, 20, UTM) if seed % 2 else GRID
    np.testing.assert_array_equal(rasterize_wkt(wkt, grid), rasterize_wkt_with_gdal(wkt, grid))


@pytest.mark.parametrize(
    "wkt",
    [
        f"POLYGON ({format_ring(1, 1, 8, 8)}, {format_ring(3, 3, 2, 2)})",
        f"MULTIPOLYGON (({format_ring(1, 1, 2, 2)}), ({format_ring(18, 18, 5, 5)}))",
        "POLYGON ZM (" + format_ring(2, 2, 3, 4).replace(",", " 5 7,").replace(")", " 5 7)") + ")",
        "CURVEPOLYGON (CIRCULARSTRING (500100 3999699, 500500 3999699, 500100 3999699))",
        format_point(4, 7),
    ],
)
def test_rasterize_geometries_matches_gdal_on_other_geometry_types(wkt):
    assert rasterize_wkt(wkt).any()
    np.testing.assert_array_equal(rasterize_wkt(wkt), rasterize_wkt_with_gdal(wkt))


def test_rasterize_geometries_gives_subpixel_polygon_one_pixel():
    assert np.argwhere(rasterize_wkt(format_box(3.1, 5.1, 0.2, 0.2))).tolist() == [[3, 5]]


@pytest.mark.parametrize("wkt", ["POLYGON EMPTY", "", format_box(-9, -9, 3, 3)])
def test_rasterize_geometries_skips_empty_and_outside_geometries(wkt):
    assert not rasterize_wkt(wkt).any()


def test_extract_geometry_parts_rejects_line():
    with pytest.raises(HyperVegError, match="Feature 1 .*'samples'.* line"):
        rasterize_wkt("LINESTRING (0 0, 1 1)")


def test_extract_geometry_parts_rejects_infinite_coordinate():
    feature = VectorFeature(7, struct.pack("<BIdd", 1, ogr.wkbPoint, np.inf, 0))
    with pytest.raises(HyperVegError, match="Feature 7 .*'a'.* coordinate"):
        extract_geometry_parts(VectorSource("a", UTM, [feature]))
