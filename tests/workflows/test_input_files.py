import pytest
from support import write_vector

from hyperveg.core import api


@pytest.fixture(scope="module")
def model_path(synthetic_scene, tmp_path_factory):
    directory = tmp_path_factory.mktemp("trained")
    files = api.MapFiles(directory / "map.tif", model=directory / "a.hvmodel")
    api.classify(synthetic_scene.create_scene(trees=3), files, None)
    return files.model


@pytest.mark.parametrize("workflow", ["apply_model", "write_mnf", "measure_separability"])
def test_workflow_rejects_output_that_is_the_mask(synthetic_scene, model_path, tmp_path, workflow):
    mask_path = tmp_path / "mask.json"
    write_vector(mask_path, synthetic_scene.rows[:1], "GeoJSON")
    expected, area = mask_path.read_bytes(), api.Area(mask=api.read_vector(mask_path))
    arguments = {
        "apply_model": (model_path, synthetic_scene.cube, api.MapFiles(tmp_path / "map.tif", json=mask_path)),
        "write_mnf": (synthetic_scene.cube, tmp_path / "mnf.tif", 1, mask_path),
        "measure_separability": (
            synthetic_scene.cube,
            api.read_vector(synthetic_scene.samples, "class"),
            mask_path,
        ),
    }[workflow]
    with pytest.raises(api.HyperVegError, match="is also an input"):
        getattr(api, workflow)(*arguments, area=area)
    assert mask_path.read_bytes() == expected
