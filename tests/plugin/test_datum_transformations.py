"""The project's datum transformations place samples, masks, extents and rasters as QGIS draws them."""

import numpy as np
import pytest
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsGeometry,
)
from support import NORTH, WEST, create_crs, format_box, read_raster, write_raster

ED50_UTM, WGS84_UTM = "EPSG:23033", "EPSG:32633"
DATUM_SHIFT = (
    "+step +proj=push +v_3 +step +proj=cart +ellps=intl +step +proj=helmert +x=-87 +y=-298 +z=-121 "
    "+step +inv +proj=cart +ellps=WGS84 +step +proj=pop +v_3"
)
FROM_DEGREES = "+proj=pipeline +step +proj=unitconvert +xy_in=deg +xy_out=rad"
TO_UTM = "+step +proj=utm +zone=33 +ellps=WGS84"
TO_DEGREES = "+step +proj=unitconvert +xy_in=rad +xy_out=deg"
EAST_SHIFT = "+proj=pipeline +step +proj=affine +xoff=180"
REVERSE_SHIFT = "+proj=affine +xoff=-180"


def set_operation(context, source, target, pipeline):
    transform_context = QgsCoordinateTransformContext()
    transform_context.addCoordinateOperation(*map(QgsCoordinateReferenceSystem, (source, target)), pipeline)
    context.setTransformContext(transform_context)


def write_layer(path, rows, crs_path, context):
    """Write the UTM rows in the last CRS of `crs_path`, converted by QGIS through each CRS in turn."""
    systems = list(map(QgsCoordinateReferenceSystem, [WGS84_UTM, *crs_path]))
    lines = ["WKT,class"]
    for wkt, label in rows:
        geometry = QgsGeometry.fromWkt(wkt)
        for index in range(len(crs_path)):
            geometry.transform(
                QgsCoordinateTransform(*systems[index : index + 2], context.transformContext())
            )
        lines.append(f'"{geometry.asWkt()}",{label}')
    path.write_text("\n".join(lines))
    return f"delimitedtext://{path.as_uri()}?wktField=WKT&crs={crs_path[-1]}"


@pytest.mark.parametrize(
    ("operation", "crs_path"),
    [
        ((ED50_UTM, WGS84_UTM, EAST_SHIFT), [ED50_UTM]),
        ((WGS84_UTM, ED50_UTM, REVERSE_SHIFT), [ED50_UTM]),
        (("EPSG:4230", WGS84_UTM, f"{FROM_DEGREES} {DATUM_SHIFT} {TO_UTM}"), ["EPSG:4230"]),
        (
            ("EPSG:4230", "EPSG:4326", f"{FROM_DEGREES} {DATUM_SHIFT} {TO_DEGREES}"),
            ["EPSG:4326", "EPSG:4230"],
        ),
    ],
    ids=["forward", "inverse", "degrees", "through the project's CRS"],
)
def test_samples_and_mask_follow_operation(
    run_algorithm, classify_parameters, synthetic_scene, context, tmp_path, operation, crs_path
):
    set_operation(context, *operation)
    context.project().setCrs(QgsCoordinateReferenceSystem([WGS84_UTM, *crs_path][-2]))
    classify_parameters["TRAINING"] = write_layer(
        tmp_path / "samples.csv", synthetic_scene.rows, crs_path, context
    )
    mask = write_layer(tmp_path / "mask.csv", [(format_box(0, 11, 3, 2), "cloud")], crs_path, context)
    expected = synthetic_scene.class_indices + 1
    expected[:3, 11:13] = 255
    np.testing.assert_array_equal(
        read_raster(run_algorithm("classify", **classify_parameters, MASK=mask)["OUTPUT"]), expected
    )


def test_extent_follows_operation(run_algorithm, classify_parameters, synthetic_scene, context):
    set_operation(context, ED50_UTM, WGS84_UTM, EAST_SHIFT)
    extent = f"{WEST},{WEST + 600},{NORTH - 1080},{NORTH} [{ED50_UTM}]"
    actual = read_raster(run_algorithm("classify", **classify_parameters, EXTENT=extent)["OUTPUT"])
    np.testing.assert_array_equal(actual, synthetic_scene.class_indices[:, 6:26] + 1)


def test_second_raster_follows_operation(run_algorithm, synthetic_scene, context, tmp_path):
    set_operation(context, ED50_UTM, WGS84_UTM, EAST_SHIFT)
    transform, wkt = (WEST - 180, 30, 0, NORTH, 0, -30), create_crs(ED50_UTM).ExportToWkt()
    shifted = write_raster(
        tmp_path / "shifted.tif", synthetic_scene.cube_values[0], transform=transform, wkt=wkt
    )
    stack = read_raster(
        run_algorithm("stackfeatures", LAYERS=[synthetic_scene.cube, shifted], OUTPUT=tmp_path / "stack.tif")[
            "OUTPUT"
        ]
    )
    np.testing.assert_array_equal(stack[[0, -1]], synthetic_scene.cube_values[[0, 0]])


@pytest.mark.parametrize(
    ("layer_crs", "project_crs"), [("EPSG:4214", ""), ("EPSG:2414", "EPSG:32650"), ("EPSG:4214", "EPSG:4490")]
)
def test_points_follow_default_operation(run_algorithm, context, tmp_path, layer_crs, project_crs):
    """For Beijing 1954, GDAL's default is tens of meters from QGIS's, which depends on the project's CRS."""
    context.project().setCrs(QgsCoordinateReferenceSystem(project_crs))
    codes = np.arange(1, 26, dtype=np.uint8).reshape(5, 5)
    classified = write_raster(tmp_path / "map.tif", codes, 2, wkt=create_crs("EPSG:32650").ExportToWkt())
    raster_crs, layer, canvas = map(
        QgsCoordinateReferenceSystem, ("EPSG:32650", layer_crs, project_crs or "EPSG:32650")
    )
    to_canvas, layer_to_canvas = (
        QgsCoordinateTransform(item, canvas, context.transformContext()) for item in (raster_crs, layer)
    )
    lines = ["x,y,class"]
    for index in range(5):
        center = to_canvas.transform(WEST + 2 * index + 1.0, NORTH - 2 * index - 1.0)
        position = layer_to_canvas.transform(center, Qgis.TransformDirection.Reverse)
        lines.append(f"{position.x()},{position.y()},{codes[index, index]}")
    (path := tmp_path / "points.csv").write_text("\n".join(lines))
    reference = f"delimitedtext://{path.as_uri()}?xField=x&yField=y&crs={layer_crs}"
    results = run_algorithm(
        "accuracy",
        INPUT=classified,
        REFERENCE=reference,
        CLASS_FIELD="class",
        OUTPUT_HTML=tmp_path / "a.html",
    )
    assert results["KAPPA"] == 1
