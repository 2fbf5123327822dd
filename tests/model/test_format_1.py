"""Model files of format 1. Those in version_1/kinds, with their maps and probabilities, were written by
HyperVeg 0.1.0 under scikit-learn 1.2.1 from the synthetic images beside them. Never regenerate them."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support import read_raster

from hyperveg.core.api import HyperVegError, MapFiles, apply_model
from hyperveg.core.fractions.serialization import load_any_model
from hyperveg.core.model.serialization import save_model

FIXTURES = Path(__file__).parent / "version_1" / "kinds"
MODEL_NAMES = [
    "ensemble_finest_edge_aware",
    "forest",
    "forest_mnf_lda",
    "forest_selected_features",
    "forest_textures_coarsest",
    "forest_textures_finest",
    "svm",
    "svm_lda",
    "svm_local_means_edge_aware",
    "svm_mnf_gaussian",
]


def read_entries(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_entries(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def assert_reproduces_released_outputs(model_path, name, directory):
    files = MapFiles(directory / "map.tif", directory / "probabilities.tif")
    apply_model(model_path, FIXTURES / "cube.tif", files, FIXTURES / "pan.tif")
    with np.load(FIXTURES / f"{name}.npz") as expected:
        np.testing.assert_array_equal(read_raster(files.map), expected["map"])
        np.testing.assert_allclose(read_raster(files.probability), expected["probabilities"], atol=1e-5)


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_apply_model_reproduces_released_map_and_probabilities(tmp_path, name):
    assert_reproduces_released_outputs(FIXTURES / f"{name}.hvmodel", name, tmp_path)


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_save_model_keeps_converted_model_whole(tmp_path, name):
    save_model(load_any_model(FIXTURES / f"{name}.hvmodel"), tmp_path / "copy.hvmodel")
    assert_reproduces_released_outputs(tmp_path / "copy.hvmodel", name, tmp_path)


def test_save_model_writes_format_2_keys(tmp_path):
    save_model(load_any_model(FIXTURES / "ensemble_finest_edge_aware.hvmodel"), tmp_path / "copy.hvmodel")
    document = json.loads(read_entries(tmp_path / "copy.hvmodel")["model.json"])
    steps = [
        step
        for pipeline in document["pipelines"]
        for step in (*pipeline["transformers"], pipeline["estimator"], pipeline["calibrator"])
        if step
    ]
    assert {
        "document": " ".join(document),
        **{key: " ".join(document[key][0]) for key in ("classes", "inputs", "pipelines")},
        "smoothing": " ".join(document["smoothing"]),
        **{spec["kind"]: " ".join(spec) for spec in document["features"]},
        **{step["kind"]: " ".join(step["arrays"]) for step in steps},
    } == {
        "document": "format version written_by name classes inputs finest features pipelines smoothing "
        "diffusion calibrator training_spectra training_hashes",
        "classes": "code name color",
        "inputs": "name band_numbers pixel_size magnitude wavelengths textures fwhms",
        "pipelines": "feature_indices transformers estimator calibrator",
        "smoothing": "sigma edge_scale guide_indices",
        "bands": "kind input band_numbers",
        "texture": "kind input band_numbers windows directions measures distance levels range_min range_max "
        "symmetric average_directions",
        "mnf": "kind input band_numbers mean vectors eigenvalues sigmas",
        "discriminants": "axes keep_inputs",
        "forest": "starts left right feature threshold vote class_count importance",
        "svm": "mean scale support support_class coefficients intercepts",
        "temperature": "inverse_temperature",
    }


def test_load_model_counts_each_reference_to_an_array(tmp_path):
    entries, stream = read_entries(FIXTURES / "forest.hvmodel"), io.BytesIO()
    np.save(stream, np.zeros(1 << 20, np.int8))
    document = {**json.loads(entries["model.json"]), "padding": [{"array": "large.npy"}] * 1024}
    entries |= {"model.json": json.dumps(document), "large.npy": stream.getvalue()}
    with pytest.raises(HyperVegError, match="1 GiB"):
        load_any_model(write_entries(tmp_path / "a.hvmodel", entries))


@pytest.mark.parametrize("shape", [(10**9,), (10**12, 0), (2**62, 4)])
def test_load_model_rejects_array_header_with_false_shape(tmp_path, shape):
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(stream, {"descr": "<f8", "fortran_order": False, "shape": shape})
    entries = {**read_entries(FIXTURES / "forest.hvmodel"), "0.npy": stream.getvalue()}
    with pytest.raises(HyperVegError, match=rf"{shape[0]}.*0\.npy"):
        load_any_model(write_entries(tmp_path / "a.hvmodel", entries))


def test_load_model_rejects_oversized_document(tmp_path):
    entries = read_entries(FIXTURES / "forest.hvmodel")
    entries["model.json"] += b" " * (16 << 20)
    with pytest.raises(HyperVegError, match="16 MiB"):
        load_any_model(write_entries(tmp_path / "a.hvmodel", entries))
