"""Accuracy against the sample scene's true abundances, and against real reference cover."""

import numpy as np
from fraction_scenes import write_table
from support import create_layer, get_real_data_path, read_raster

from hyperveg.core.api import FractionScene, MapFiles, map_fractions, read_plots, write_sample_scene
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.synthetic.ground import compute_abundances
from hyperveg.core.synthetic.parcels import Parcels
from hyperveg.core.synthetic.spectra import MATERIALS, WAVELENGTHS, build_material_spectra

PLANTS = ("wolfberry", "grass", "haloxylon", "poplar")


def test_map_fractions_recovers_abundances_of_sample_scene(tmp_path):
    size, cube, files = 40, tmp_path / "cube.tif", MapFiles(tmp_path / "fractions.tif")
    samples = write_sample_scene(cube, tmp_path / "pan.tif", size, seed=100)
    y, x = (np.indices((12 * size, 12 * size)).reshape(2, -1) + 0.5) * 2.5 - 15 * size
    abundances = compute_abundances(Parcels(30 * size, 100), x, y, np.random.RandomState(0))
    abundances = abundances.reshape(-1, size, 12, size, 12).mean(axis=(2, 4))
    expected = abundances[np.isin(MATERIALS, PLANTS)].sum(axis=0) / abundances.sum(axis=0)
    constant_error = np.abs(expected - expected.mean()).mean()

    rows = [
        ["green" if name in PLANTS else "rest", *row]
        for name, row in zip(MATERIALS, build_material_spectra())
    ]
    library = write_table(tmp_path / "library.csv", [["class", *WAVELENGTHS], *rows])
    map_fractions(FractionScene(cube, library=library), files)
    assert np.abs(read_raster(files.map)[0] - expected).mean() < constant_error / 3

    pixels = np.random.RandomState(0).permutation(np.indices((size, size)).reshape(2, -1).T)[:120]
    points = RasterReader(cube).grid.to_world(pixels[:, ::-1] + 0.5)
    plots = [(f"POINT ({x} {y})", float(expected[tuple(pixel)])) for (x, y), pixel in zip(points, pixels)]
    result = map_fractions(FractionScene(cube, plots={"green": create_layer(plots, wkt=samples.crs)}), files)
    error = np.abs(read_raster(files.map)[0] - expected).mean()
    assert error < constant_error / 5
    assert 0.75 * error < result.mean_absolute_error < 1.5 * error


def test_berlin_library_maps_vegetation_cover(tmp_path):
    cube, library = (get_real_data_path(f"berlin/{name}") for name in ("cube.tif", "library_berlin.sli"))
    files = MapFiles(tmp_path / "fractions.tif")
    map_fractions(FractionScene(cube, library=library, library_field="level_1"), files)
    reference = read_raster(get_real_data_path("berlin/fractions.tif"))
    assert np.abs(read_raster(files.map)[2] - reference[2] - reference[3])[reference[0] >= 0].mean() <= 0.105


def test_potsdam_plots_are_scored_on_held_out_blocks(tmp_path):
    plots = read_plots(
        get_real_data_path("enmap_potsdam/vegetation_fraction_points.gpkg"), ["vegetation_fraction"]
    )
    scene = FractionScene(get_real_data_path("enmap_potsdam/cube.tif"), plots=plots)
    # A linear regression on NDVI scores 0.168 in block cross-validation.
    assert 0.1 < map_fractions(scene, MapFiles(tmp_path / "fractions.tif")).mean_absolute_error < 0.16
