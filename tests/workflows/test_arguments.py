import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest

from hyperveg.core import api
from hyperveg.core.api import HyperVegError, MapFiles, RasterSource, Run, Scene, VectorSource

MAX_SEED = 2**31 - 1
LAYER = VectorSource("samples", "", [])
REQUIRED_ARGUMENTS = {
    "scene": Scene("cube.tif", LAYER),
    "files": MapFiles("map.tif"),
    "training": LAYER,
    "layer": LAYER,
    "layers": ["cube.tif"],
    "features": [],
    "fraction_fields": ["cover"],
    "scenes": ["cube.tif"],
}
UNCHECKED_NAMES = ("Cancelled", "Extent", "HyperVegError", "Listener")
PARAMETERS = [
    (name, parameter)
    for name in api.__all__
    if name not in UNCHECKED_NAMES
    for parameter in inspect.signature(getattr(api, name)).parameters
]


def call_api(name, /, **arguments):
    """Call with arguments of a valid type for the other required parameters. No file exists."""
    function = getattr(api, name)
    required = {
        key: REQUIRED_ARGUMENTS.get(key, "missing.tif")
        for key, parameter in inspect.signature(function).parameters.items()
        if parameter.default is parameter.empty
    }
    if name == "map_fractions":
        required["scene"] = api.FractionScene("cube.tif", LAYER)
    return function(**{**required, **arguments})


@pytest.mark.parametrize(("name", "parameter"), PARAMETERS)
def test_api_rejects_wrong_type_for_every_parameter(name, parameter):
    with pytest.raises(HyperVegError, match=rf"{name}\({parameter}\).*Ellipsis"):
        call_api(name, **{parameter: ...})


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("Scene", "trees", "100"),
        ("Scene", "finest", "False"),
        ("Scene", "seed", 1.5),
        ("compare_methods", "optimizers", "MPA"),
        ("stack_rasters", "layers", "cube.tif"),
        ("stack_rasters", "layers", ["cube.tif", 3]),
        ("map_vegetation", "files", "map.tif"),
        ("write_mnf", "image", np.zeros((2, 2))),
    ],
)
def test_api_rejects_plausible_wrong_type(name, parameter, value):
    with pytest.raises(HyperVegError, match=rf"{name}\({parameter}\)"):
        call_api(name, **{parameter: value})


def test_scene_suggests_read_vector_when_training_is_path():
    with pytest.raises(HyperVegError, match=r"training.*'file\.gpkg'.*read_vector"):
        Scene("cube.tif", "file.gpkg")


def test_area_rejects_text_coordinates():
    with pytest.raises(HyperVegError, match="x_max"):
        api.Area(api.Extent(0, 0, "1", 1))


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1])
@pytest.mark.parametrize("name", [name for name, parameter in PARAMETERS if parameter == "seed"])
def test_api_rejects_invalid_seed_before_opening_inputs(name, seed):
    with pytest.raises(HyperVegError, match=rf"seed.*{seed}"):
        call_api(name, seed=seed)


def test_settings_accept_numpy_values_lists_and_paths(synthetic_scene, tmp_path):
    texture = api.TextureSettings(windows=[np.int64(3)], directions=range(1), symmetric=np.True_)
    scene = synthetic_scene.create_scene(
        image=Path(synthetic_scene.cube),
        texture_image=RasterSource(synthetic_scene.pan),
        texture=texture,
        trees=np.int64(5),
        seed=np.int32(1),
        finest=0,
    )
    files = MapFiles(tmp_path / "a.tif", model=tmp_path / "a.hvmodel")
    result = api.classify(scene, files, None, run=Run(threads=np.int64(1)))
    summary = api.apply_model(
        files.model, synthetic_scene.cube, MapFiles(tmp_path / "b.tif"), synthetic_scene.pan
    )
    assert summary.pixels == result.summary.pixels


def test_compare_methods_accepts_maximum_seed_with_repeats(synthetic_scene):
    comparison = api.compare_methods(synthetic_scene.create_scene(seed=MAX_SEED), optimizers=[], repeats=2)
    assert len(comparison.as_json()["methods"][0]["repeats"]) == 2


def test_api_functions_pickle():
    assert pickle.loads(pickle.dumps(api.classify)) is api.classify
