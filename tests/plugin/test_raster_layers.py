"""Raster layer settings and source strings."""

import math

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException, QgsRasterLayer, QgsRasterRange
from support import read_raster, write_raster

VALUES = np.arange(1, 13).reshape(3, 4)
BOUNDS = QgsRasterRange.BoundsType


@pytest.mark.parametrize(("dtype", "scale"), [("int16", None), ("float32", None), ("int16", -0.5)])
@pytest.mark.parametrize(
    "limits",
    [
        (math.nan, 3, BOUNDS.IncludeMinAndMax),
        (-3, math.nan, BOUNDS.IncludeMinAndMax),
        (9, math.nan, BOUNDS.Exclusive),
        (math.nan, -3, BOUNDS.Exclusive),
        (2, 5, BOUNDS.IncludeMin),
        (-math.inf, 3, BOUNDS.IncludeMax),
    ],
)
def test_user_nodata_range_matches_qgis(run_algorithm, project, tmp_path, dtype, scale, limits):
    layer = QgsRasterLayer(write_raster(tmp_path / "a.tif", VALUES.astype(dtype), scale=scale), "a")
    nodata_range = QgsRasterRange(*limits)
    layer.dataProvider().setUserNoDataValue(1, [nodata_range])
    output = run_algorithm("stackfeatures", LAYERS=[project.addMapLayer(layer)], OUTPUT=tmp_path / "b.vrt")[
        "OUTPUT"
    ]
    expected = [nodata_range.contains(float(value * (scale or 1))) for value in VALUES.flat]
    assert np.isnan(read_raster(output)).ravel().tolist() == expected


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
def test_open_options_are_applied(run_algorithm, tmp_path, suffix):
    path = write_raster(tmp_path / "a.tif", np.ones((8, 8), "int16"))
    dataset = gdal.Open(path, gdal.GA_Update)
    dataset.BuildOverviews("NEAREST", [2])
    dataset.GetRasterBand(1).GetOverview(0).Fill(7)
    del dataset
    output = run_algorithm(
        "stackfeatures", LAYERS=[f"{path}|option:OVERVIEW_LEVEL=0"], OUTPUT=tmp_path / f"b.{suffix}"
    )
    np.testing.assert_array_equal(read_raster(output["OUTPUT"]), np.full((4, 4), 7))


def test_classify_accepts_open_options(run_algorithm, classify_parameters, synthetic_scene):
    output = run_algorithm(
        "classify", **{**classify_parameters, "INPUT": f"{synthetic_scene.cube}|option:NUM_THREADS=1"}
    )["OUTPUT"]
    np.testing.assert_array_equal(read_raster(output), synthetic_scene.class_indices + 1)


@pytest.mark.parametrize("suffix", ["tif", "vrt"])
@pytest.mark.parametrize("template", ['NETCDF:"{path}":Band{number}', "NETCDF:{path}:Band{number}"])
def test_stackfeatures_accepts_netcdf_subdatasets(run_algorithm, synthetic_scene, tmp_path, suffix, template):
    path = str(tmp_path / "a.nc")
    gdal.Translate(path, synthetic_scene.cube, format="netCDF")
    layers = [template.format(path=path, number=number) for number in (2, 3)]
    output = run_algorithm("stackfeatures", LAYERS=layers, OUTPUT=tmp_path / f"b.{suffix}")["OUTPUT"]
    np.testing.assert_array_equal(read_raster(output), synthetic_scene.cube_values[1:3])


@pytest.mark.parametrize("template", ['NETCDF:"{path}":reflectance', "{path}"])
def test_stackfeatures_accepts_a_netcdf_cube(run_algorithm, synthetic_scene, tmp_path, template):
    path, cube = str(tmp_path / "a.nc"), gdal.Translate("", synthetic_scene.cube, format="MEM")
    cube.SetMetadataItem("NETCDF_DIM_EXTRA", "{wavelength}")
    cube.SetMetadataItem("NETCDF_DIM_wavelength_DEF", "{6,6}")
    cube.SetMetadataItem("NETCDF_DIM_wavelength_VALUES", "{450,550,650,850,1650,2200}")
    for number, wavelength in enumerate(synthetic_scene.WAVELENGTHS, 1):
        metadata = {"NETCDF_VARNAME": "reflectance", "NETCDF_DIM_wavelength": str(wavelength)}
        cube.GetRasterBand(number).SetMetadata(metadata)
    gdal.Translate(path, cube, format="netCDF")
    layers = [template.format(path=path), synthetic_scene.cube]
    output = run_algorithm("stackfeatures", LAYERS=layers, OUTPUT=tmp_path / "b.tif")["OUTPUT"]
    np.testing.assert_array_equal(read_raster(output), np.tile(synthetic_scene.cube_values, (2, 1, 1)))


def test_stackfeatures_rejects_a_vector_layer(run_algorithm, synthetic_scene, tmp_path):
    with pytest.raises(QgsProcessingException, match="samples.gpkg.*raster"):
        run_algorithm("stackfeatures", LAYERS=[synthetic_scene.samples], OUTPUT=tmp_path / "b.tif")
