"""Every value that an API function returns is frozen and picklable."""

import dataclasses
import inspect
import pickle

import numpy as np
import pytest
from sensor_products import write_desis
from support import FEW_TEXTURES, create_layer, write_vector

from hyperveg.core import api

pytestmark = pytest.mark.xdist_group("return_values")
FUNCTION_NAMES = [name for name in api.__all__ if inspect.isfunction(getattr(api, name))]


@pytest.fixture(scope="module")
def return_values(synthetic_scene, tmp_path_factory):
    directory, layer = tmp_path_factory.mktemp("return_values"), create_layer(synthetic_scene.rows)
    scene = synthetic_scene.create_scene(
        texture_image=synthetic_scene.pan, finest=False, trees=3, samples_per_class=20
    )
    search = api.SearchSettings(population=4, iterations=1, engine="scikit-learn")
    files = api.MapFiles(directory / "map.tif", model=directory / "map.hvmodel")
    write_vector(directory / "samples.gpkg", synthetic_scene.rows)
    return {
        "map_vegetation": api.map_vegetation(scene, files),
        "classify": api.classify(scene, api.MapFiles(directory / "classify.tif"), "GA", search),
        "compare_methods": api.compare_methods(scene, optimizers=["GA"], search=search),
        "apply_model": api.apply_model(
            files.model, synthetic_scene.cube, api.MapFiles(directory / "a.tif"), synthetic_scene.pan
        ),
        "find_scenes": api.find_scenes(synthetic_scene.directory, "cube", "pan"),
        "assess_map": api.assess_map(directory / "classify.tif", layer),
        "design_sample": api.design_sample(files.map, directory / "points.gpkg"),
        "generalize_map": api.generalize_map(files.map, directory / "generalized.tif"),
        "import_samples": api.import_samples(directory / "samples.gpkg", class_field="class"),
        "import_scene": api.import_scene(write_desis(directory).path, directory / "imported.tif"),
        "map_fractions": api.map_fractions(
            api.FractionScene(synthetic_scene.cube, layer), api.MapFiles(directory / "fractions.tif")
        ),
        "apply_model_to_scenes": api.apply_model_to_scenes(
            files.model, [synthetic_scene.cube], directory / "maps"
        ),
        "read_plots": api.read_plots(directory / "samples.gpkg", ["class"]),
        "measure_separability": api.measure_separability(synthetic_scene.cube, layer),
        "read_vector": api.read_vector(directory / "samples.gpkg", "class"),
        "split_samples": api.split_samples(layer, 0.3, 0),
        "stack_rasters": api.stack_rasters(
            [synthetic_scene.cube, synthetic_scene.pan], directory / "stack.tif"
        ),
        "suggest_samples": api.suggest_samples(
            files.model, synthetic_scene.cube, count=3, texture_image=synthetic_scene.pan
        ),
        "write_mnf": api.write_mnf(synthetic_scene.cube, directory / "mnf.tif", 2),
        "write_sample_scene": api.write_sample_scene(directory / "cube.tif", directory / "pan.tif", 64),
        "write_textures": api.write_textures(
            synthetic_scene.pan, directory / "textures.tif", settings=FEW_TEXTURES
        ),
    }


def extract_state(value):
    """Convert objects to nested containers, which `np.testing.assert_equal` compares by value."""
    if isinstance(value, dict):
        return {key: extract_state(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [type(value), *map(extract_state, value)]
    if hasattr(value, "__dict__"):
        return [type(value), extract_state(vars(value))]
    return value


@pytest.mark.parametrize("name", FUNCTION_NAMES)
def test_return_value_survives_pickle_round_trip(return_values, name):
    expected = return_values[name]
    np.testing.assert_equal(extract_state(pickle.loads(pickle.dumps(expected))), extract_state(expected))


# `read_plots` returns a plain dict of frozen layers.
@pytest.mark.parametrize("name", [name for name in FUNCTION_NAMES if name != "read_plots"])
def test_return_value_is_frozen(return_values, name):
    value = return_values[name]
    if not isinstance(value, (int, tuple)):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(value, dataclasses.fields(value)[0].name, None)
