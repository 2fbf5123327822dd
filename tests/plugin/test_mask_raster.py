import numpy as np
import pytest
from support import read_raster, write_raster


@pytest.mark.parametrize("name", ["classify", "mapvegetation"])
def test_mask_raster_leaves_pixels_out_of_map(
    run_algorithm, classify_parameters, synthetic_scene, tmp_path, name
):
    quality = np.full((72, 72), 4, np.uint8)
    quality[:13, :12], quality[71, 71] = 9, 3
    mask = write_raster(tmp_path / "quality.tif", quality, 15)
    results = run_algorithm(name, **classify_parameters, MASK_RASTER=mask, MASK_VALUES="3,8-10")
    expected = np.zeros((36, 36), bool)
    expected[:7, :6] = expected[35, 35] = True
    np.testing.assert_array_equal(read_raster(results["OUTPUT"]) == 255, expected)
