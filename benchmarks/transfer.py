"""Unknown cover, and a saved model on other bands. Parts: unclassified, bands."""

import sys
from dataclasses import replace

import numpy as np
from measurement import print_header, print_row
from osgeo import gdal
from scenes import (
    DATA,
    LANDSAT,
    PINES,
    POTSDAM,
    SceneFiles,
    create_directory,
    create_synthetic_scene,
    read_raster,
)

from hyperveg.core import api
from hyperveg.core.model.model import Model
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.settings.scene import MAPPING_PIXELS_PER_CLASS
from hyperveg.core.workflows.training import prepare_training_data
from hyperveg.core.workflows.training_inputs import TrainingInputs
from hyperveg.core.workflows.training_spectra import SpectraTable

SEEDS = range(20, 25)
CLOUD_REFLECTANCE = 0.4, 0.8


def select_classes(scene, *labels):
    features = [item for item in scene.training.features if item.label in labels]
    return replace(scene, training=replace(scene.training, features=features))


def list_unclassified_cases():
    """Yield each scene with the stored value of a reflectance of 1; None where it holds no reflectance."""
    potsdam = POTSDAM.create_scene()
    yield POTSDAM.name, potsdam, 1
    yield "Potsdam, three classes", select_classes(potsdam, "Tree", "Low vegetation", "Soil"), 1
    berlin = SceneFiles(
        "", DATA / "berlin/cube.tif", None, DATA / "berlin/landcover_detailed.gpkg"
    ).create_scene()
    yield "Berlin, four classes", select_classes(berlin, "Tree", "Low vegetation", "Roof", "Pavement"), 1e4
    for files, unit in [
        (SceneFiles(PINES.name, PINES.cube, None, DATA / "indian_pines/fields.gpkg"), None),
        *(
            (SceneFiles(f"NEON {path.name[5:].upper()}", path / "cube.tif", None, path / "samples.gpkg"), 1e4)
            for path in sorted(DATA.glob("neon_*"))
        ),
        (LANDSAT, None),
        (create_synthetic_scene(60)._replace(name="Synthetic", pan=None), 1),
    ]:
        yield files.name, files.create_scene(), unit


def measure_unclassified(scene, unit):
    """Return the percentage flagged of held-out pixels, all pixels, simulated cloud and Potsdam's water."""
    run = api.Run()
    data = prepare_training_data(TrainingInputs(scene, run, fuses_inputs=True), MAPPING_PIXELS_PER_CLASS, run)
    # The area of applicability does not depend on the classifier, so none is trained.
    model = Model("", data.inputs.samples.classes, data.features, [])
    spectra, cube = SpectraTable(data, data.table, run).add_to_model(model).training_spectra, data.stack.cube
    planes = cube.read(cube.grid.window, [cube.get_band(number) for number in spectra.band_numbers])
    values = planes.reshape(len(planes), -1)
    levels = np.linspace(*CLOUD_REFLECTANCE, 200)
    # Without reflectance, the 99th percentile of each band stands for a reflectance of 0.3.
    cloud = np.outer(
        np.full(len(values), unit) if unit else np.nanpercentile(values, 99, axis=1) / 0.3, levels
    )
    plane = spectra.applicability.compute_dissimilarity(values).reshape(planes.shape[1:])
    groups = [plane[tuple(data.split.validation.mask.to_pixels()[0])], plane]
    groups.append(spectra.applicability.compute_dissimilarity(cloud))
    if scene.image == POTSDAM.cube and len(model.classes) == 3:
        groups.append(plane[read_raster(DATA / "enmap_potsdam/labels.tif") == 6])
    return [100 * (group[~np.isnan(group)] > 1).mean() for group in groups]


def benchmark_unclassified():
    print_header("Scene", "Held-out pixels", "Whole scene", "Simulated cloud", "Water without samples")
    for name, scene, unit in list_unclassified_cases():
        rows = [measure_unclassified(replace(scene, seed=seed, validation_share=50), unit) for seed in SEEDS]
        cells = [
            dict.fromkeys(f"{value:.1f}" for value in (min(column), max(column))) for column in zip(*rows)
        ]
        print_row(name, *[*map(" to ".join, cells), ""][:4])


def write_cube(path, values, wavelengths, fwhms, grid):
    dataset = gdal.GetDriverByName("GTiff").Create(str(path), *values.shape[::-1], gdal.GDT_Float32)
    dataset.SetGeoTransform(grid.transform)
    dataset.SetProjection(grid.crs)
    dataset.WriteArray(values)
    for number, (wavelength, fwhm) in enumerate(zip(wavelengths, fwhms), 1):
        dataset.GetRasterBand(number).SetMetadata({"wavelength": str(wavelength), "fwhm": str(fwhm)})
    return path


def list_band_cases():
    """Yield Potsdam's bands, wavelengths and widths, changed in each way."""
    cube = RasterReader(POTSDAM.cube)
    values = cube.read(cube.grid.window, cube.bands)
    bands = [band for band, plane in zip(cube.bands, values) if not np.isnan(plane).all()]
    values = values[[band.number - 1 for band in bands]]
    centers, fwhms = np.array([(band.wavelength, band.metadata["fwhm"]) for band in bands], float).T
    for seed in SEEDS[:3]:
        rng = np.random.RandomState(seed)
        for name, indices in (
            ("Three random bands removed", rng.permutation(len(bands))[:3]),
            ("Three adjacent bands removed", rng.randint(len(bands) - 2) + np.arange(3)),
        ):
            yield name, [np.delete(array, indices, axis=0) for array in (values, centers, fwhms)]
    for shift in (-3, 3):
        weights = np.exp(-4 * np.log(2) * ((centers[:, None] + shift - centers) / fwhms[:, None]) ** 2)
        weights /= weights.sum(axis=1, keepdims=True)
        yield "Gaussian responses 3 nm off", [np.tensordot(weights, values, 1), centers + shift, fwhms]


def benchmark_bands():
    directory, grid, agreements = create_directory(), RasterReader(POTSDAM.cube).grid, {}
    files = api.MapFiles(directory / "trained.tif", model=directory / "model.hvmodel")
    api.map_vegetation(POTSDAM.create_scene(seed=SEEDS[0]), files)
    expected = read_raster(files.map)
    for name, arrays in list_band_cases():
        image = write_cube(directory / "cube.tif", *arrays, grid)
        api.apply_model(files.model, image, api.MapFiles(directory / "map.tif"))
        is_equal = read_raster(directory / "map.tif") == expected
        agreements.setdefault(name, []).append(100 * is_equal[expected != 255].mean())
    print_header("Change", "Agreement with the original map")
    for name, values in agreements.items():
        print_row(name, f"{min(values):.1f} to {max(values):.1f}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("unclassified", "bands"):
        {"unclassified": benchmark_unclassified, "bands": benchmark_bands}[part]()
