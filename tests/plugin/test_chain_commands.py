"""The chain from import to assessment through `qgis_process`, on the EnMAP scene of Potsdam."""

import json

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis_process_runner import QgisProcessRunner
from support import create_crs, get_real_data_path, read_raster, write_raster

POINT_COUNT, SUGGESTION_COUNT, MIN_AREA = 300, 15, 0.25


def read_features(path):
    dataset = ogr.Open(str(path))
    return list(dataset.GetLayer())


def write_plot_table(path, polygons):
    """Write a point in each polygon, with semicolons and decimal commas."""
    lines = ["Plot;Class;Longitude;Latitude"]
    for index, polygon in enumerate(polygons):
        point = polygon.geometry().PointOnSurface()
        point.AssignSpatialReference(create_crs())
        point.TransformTo(create_crs("EPSG:4326"))
        lines.append(f"{index};{polygon['class']};{point.GetX():.7f};{point.GetY():.7f}".replace(".", ","))
    path.write_text("\n".join(lines))


def label_points(path, reference_names, transform):
    """Fill in the field class from the array `reference_names`, in place of the analyst."""
    dataset = ogr.Open(str(path), update=1)
    layer = dataset.GetLayer()
    layer.StartTransaction()
    for feature in list(layer):
        col, row = gdal.ApplyGeoTransform(gdal.InvGeoTransform(transform), *feature.geometry().GetPoint_2D())
        feature["class"] = str(reference_names[int(row), int(col)])
        layer.SetFeature(feature)
    layer.CommitTransaction()


def test_qgis_process_runs_chain_on_real_scene(tmp_path):
    labels = gdal.Open(get_real_data_path("enmap_potsdam/labels.tif"))
    reference = read_features(get_real_data_path("enmap_potsdam/landcover.gpkg"))
    name_by_code = {0: "", **{polygon["code"]: polygon["class"] for polygon in reference}}
    reference_names = np.array([name_by_code[code] for code in sorted(name_by_code)])[labels.ReadAsArray()]
    # Points are drawn only where the reference can label them.
    is_unlabeled, transform = reference_names == "", labels.GetGeoTransform()
    write_raster(tmp_path / "mask.tif", is_unlabeled.astype(np.uint8), transform=transform)
    write_plot_table(tmp_path / "plots.csv", reference[::2])
    runner = QgisProcessRunner(tmp_path)

    def run_algorithm(name, **parameters):
        return runner.run_algorithm(name, parameters)

    inputs = {"INPUT": "cube.vrt", "TRAINING": "samples.gpkg", "CLASS_FIELD": "class"}
    run_algorithm("importscene", INPUT=get_real_data_path("enmap_potsdam/cube.tif"), OUTPUT="cube.vrt")
    run_algorithm("importsamples", INPUT="plots.csv", OUTPUT="samples.gpkg")
    run_algorithm("mapvegetation", **inputs, OUTPUT="first.tif", OUTPUT_MODEL="first.hvmodel")
    run_algorithm(
        "suggestsamples",
        **inputs,
        MODEL="first.hvmodel",
        MASK_RASTER="mask.tif",
        COUNT=SUGGESTION_COUNT,
        OUTPUT="next.gpkg",
    )
    label_points(tmp_path / "next.gpkg", reference_names, transform)
    gdal.VectorTranslate(
        str(tmp_path / "samples.gpkg"),
        str(tmp_path / "next.gpkg"),
        options="-append -unsetFid -t_srs EPSG:4326 -nln samples next",
    )
    samples = read_features(tmp_path / "samples.gpkg")
    assert len(samples) == len(reference[::2]) + SUGGESTION_COUNT
    run_algorithm("mapvegetation", **inputs, OUTPUT="map.tif", OUTPUT_CONFIDENCE="confidence.tif")
    run_algorithm(
        "generalizemap",
        INPUT="map.tif",
        MIN_AREA=MIN_AREA,
        CONFIDENCE="confidence.tif",
        OUTPUT="final.tif",
        OUTPUT_POLYGONS="final.gpkg",
    )
    run_algorithm(
        "designsample",
        INPUT="final.tif",
        MASK_RASTER="mask.tif",
        SAMPLE_SIZE=POINT_COUNT,
        MIN_PER_CLASS=20,
        OUTPUT="points.gpkg",
    )
    label_points(tmp_path / "points.gpkg", reference_names, transform)
    run_algorithm(
        "accuracy",
        INPUT="final.tif",
        REFERENCE="points.gpkg",
        CLASS_FIELD="class",
        MASK_RASTER="mask.tif",
        OUTPUT_HTML="accuracy.html",
        OUTPUT_JSON="accuracy.json",
    )

    final_map = gdal.Open(str(tmp_path / "final.tif"))
    assert final_map.GetGeoTransform() == transform
    codes, table = final_map.ReadAsArray(), final_map.GetRasterBand(1).GetDefaultRAT()
    map_names = np.full(codes.shape, "", object)
    for row in range(table.GetRowCount()):
        map_names[codes == table.GetValueAsInt(row, 0)] = table.GetValueAsString(row, 1)
    assert (codes != read_raster(tmp_path / "first.tif")).any()
    polygons = read_features(tmp_path / "final.gpkg")
    for name in {polygon["class"] for polygon in reference}:
        hectares = sum(polygon["hectares"] for polygon in polygons if polygon["class"] == name)
        assert hectares == pytest.approx(0.09 * (map_names == name).sum(), rel=0.002)

    # The oracle is the census of all reference pixels, from which the sample was drawn.
    is_scored = ~is_unlabeled & (map_names != "")
    census_accuracy = np.mean(map_names[is_scored] == reference_names[is_scored])
    content = json.loads((tmp_path / "accuracy.json").read_bytes())
    assert census_accuracy > 0.55  # The largest class has 0.36 of the reference.
    # About three standard errors of 300 points.
    assert content["overall_accuracy"] == pytest.approx(census_accuracy, abs=0.07)
    assert sum(content["area_adjusted"]["hectares"]) == pytest.approx(0.09 * is_scored.sum(), rel=0.002)
