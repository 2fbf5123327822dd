"""Both mapping algorithms on real scenes, through `qgis_process`."""

import json

import pytest
from qgis_process_runner import QgisProcessRunner
from support import get_real_data_path, read_raster

SEARCH_PARAMETERS = {"OPTIMIZER": 1, "POPULATION": 6, "ITERATIONS": 2}


@pytest.mark.parametrize("algorithm", ["mapvegetation", "classify"])
@pytest.mark.parametrize(("scene", "samples"), [("indian_pines", "training"), ("enmap_potsdam", "landcover")])
def test_qgis_process_maps_real_scene(tmp_path, algorithm, scene, samples):
    results = QgisProcessRunner(tmp_path).run_algorithm(
        algorithm,
        {
            "INPUT": get_real_data_path(f"{scene}/cube.tif"),
            "TRAINING": get_real_data_path(f"{scene}/{samples}.gpkg"),
            "CLASS_FIELD": "class",
            "TREES": 25,
            "SAMPLES_PER_CLASS": 60,
            "OUTPUT": tmp_path / "map.tif",
            "OUTPUT_JSON": tmp_path / "result.json",
            **(SEARCH_PARAMETERS if algorithm == "classify" else {}),
        },
    )
    content = json.loads((tmp_path / "result.json").read_bytes())
    assert (
        read_raster(results["OUTPUT"]).shape == read_raster(get_real_data_path(f"{scene}/labels.tif")).shape
    )
    assert content["overall_accuracy"] > 0.4  # Chance is 1/8 and 1/6.
    if algorithm == "classify":
        assert content["search"]["engine"] == "compiled"
