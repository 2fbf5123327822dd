import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support import read_raster, write_raster

from hyperveg.core.api import HyperVegError, MapFiles, apply_model, classify, map_vegetation
from hyperveg.core.fractions.serialization import load_any_model

FORMAT_1_DIRECTORY = Path(__file__).parent / "version_1"


@pytest.fixture(scope="module")
def trained_files(noisy_scene, tmp_path_factory):
    directory = tmp_path_factory.mktemp("trained")
    files = MapFiles(directory / "map.tif", model=directory / "model.hvmodel")
    classify(noisy_scene.create_scene(texture_image=noisy_scene.pan), files, None)
    return files


def rewrite_model(source, target, modify):
    """`change` gets the JSON document and the arrays by entry name."""
    with zipfile.ZipFile(source) as archive:
        document = json.loads(archive.read("model.json"))
        arrays = {
            name: np.load(io.BytesIO(archive.read(name)))
            for name in archive.namelist()
            if name.endswith(".npy")
        }
    modify(document, arrays)
    with zipfile.ZipFile(target, "w") as archive:
        archive.writestr("model.json", json.dumps(document))
        for name, array in arrays.items():
            with archive.open(name, "w") as entry:
                np.save(entry, array)
    return target


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", ["classify", "map_vegetation"])
def test_apply_model_reproduces_map_and_probabilities(noisy_scene, tmp_path, method, seed):
    pan = noisy_scene.pan if seed else None
    scene = noisy_scene.create_scene(texture_image=pan, finest=seed == 1, seed=seed, samples_per_class=60)
    first = MapFiles(tmp_path / "a.tif", tmp_path / "ap.tif", model=tmp_path / "a.hvmodel")
    second = MapFiles(tmp_path / "b.tif", tmp_path / "bp.tif")
    classify(scene, first, None) if method == "classify" else map_vegetation(scene, first)
    apply_model(first.model, noisy_scene.cube, second, pan)
    np.testing.assert_array_equal(read_raster(first.map), read_raster(second.map))
    np.testing.assert_array_equal(read_raster(first.probability), read_raster(second.probability))


def test_apply_model_reproduces_format_1_map(tmp_path):
    """It has forests, SVMs, textures, components and smoothing. Its images are synthetic."""
    apply_model(
        FORMAT_1_DIRECTORY / "model.hvmodel",
        FORMAT_1_DIRECTORY / "cube.tif",
        MapFiles(tmp_path / "map.tif"),
        FORMAT_1_DIRECTORY / "pan.tif",
    )
    np.testing.assert_array_equal(
        read_raster(tmp_path / "map.tif"), read_raster(FORMAT_1_DIRECTORY / "map.tif")
    )
    assert [item.name for item in load_any_model(FORMAT_1_DIRECTORY / "model.hvmodel").classes] == [
        "crop",
        "grass",
        "枸杞",
    ]


def test_apply_model_applies_declared_scale(noisy_scene, trained_files, tmp_path):
    cube = write_raster(tmp_path / "cube.tif", noisy_scene.cube_values.astype("int32") * 10, scale=0.1)
    apply_model(trained_files.model, cube, MapFiles(tmp_path / "map.tif"), noisy_scene.pan)
    np.testing.assert_array_equal(read_raster(tmp_path / "map.tif"), read_raster(trained_files.map))


def test_apply_model_uses_stored_texture_range(noisy_scene, trained_files, tmp_path):
    values = noisy_scene.pan_values.copy()
    values[90:] *= 3
    apply_model(
        trained_files.model,
        noisy_scene.cube,
        MapFiles(tmp_path / "map.tif"),
        write_raster(tmp_path / "pan.tif", values, 10),
    )
    np.testing.assert_array_equal(read_raster(tmp_path / "map.tif")[:80], read_raster(trained_files.map)[:80])


@pytest.mark.parametrize(
    ("bands", "options", "difference"),
    [
        (5, {}, "Number of bands: 5 in the image, 6 in the model"),
        (6, {"wavelengths": (450, 600, 650, 850, 1650, 2200)}, "no usable bands at 550 nm"),
        (6, {"size": 14}, "Pixel size: 14 in the image, 30"),
        (6, {"scale": 1e-4}, "INPUT_SCALE"),
    ],
)
def test_apply_model_rejects_incompatible_image(
    noisy_scene, trained_files, tmp_path, bands, options, difference
):
    cube = write_raster(tmp_path / "cube.tif", noisy_scene.cube_values[:bands], **options)
    with pytest.raises(HyperVegError, match=difference):
        apply_model(trained_files.model, cube, MapFiles(tmp_path / "map.tif"), noisy_scene.pan)


def test_apply_model_requires_texture_source(noisy_scene, trained_files, tmp_path):
    with pytest.raises(HyperVegError, match="TEXTURE_SOURCE is required"):
        apply_model(trained_files.model, noisy_scene.cube, MapFiles(tmp_path / "map.tif"))


def test_load_model_rejects_newer_format(trained_files, tmp_path):
    with pytest.raises(HyperVegError, match="format version 3"):
        load_any_model(
            rewrite_model(
                trained_files.model, tmp_path / "a.hvmodel", lambda document, _: document.update(version=3)
            )
        )


@pytest.mark.parametrize(
    ("field", "value"), [("left", 10**6), ("right", 0), ("feature", 10**6), ("feature", -5), ("vote", 3)]
)
def test_load_model_rejects_index_out_of_range(trained_files, tmp_path, field, value):
    def corrupt(document, arrays):
        arrays[document["pipelines"][0]["estimator"]["arrays"][field]["array"]][0] = value

    with pytest.raises(HyperVegError, match=f"model: {field} "):
        load_any_model(rewrite_model(trained_files.model, tmp_path / "a.hvmodel", corrupt))


def test_load_model_rejects_pickled_array(trained_files, tmp_path):
    def corrupt(_, arrays):
        arrays["0.npy"] = np.array([{}])

    with pytest.raises(HyperVegError, match="damaged"):
        load_any_model(rewrite_model(trained_files.model, tmp_path / "a.hvmodel", corrupt))


@pytest.mark.parametrize("seed", range(10))
def test_load_model_rejects_truncated_or_corrupt_file(trained_files, tmp_path, seed):
    content = bytearray(trained_files.model.read_bytes())
    offset = np.random.RandomState(seed).randint(len(content) // 2)
    content[offset : None if seed % 2 else offset + 200] = bytes(200)
    (tmp_path / "a.hvmodel").write_bytes(content)
    with pytest.raises(HyperVegError, match="damaged"):
        load_any_model(tmp_path / "a.hvmodel")
