"""How `map_vegetation` uses the finer image and extra images."""

import numpy as np
import pytest
from osgeo import gdal
from support import create_layer, format_box, format_point, read_raster, write_raster

from hyperveg.core.api import HyperVegError, MapFiles, Run, Scene, apply_model, map_vegetation


def list_used_inputs(result):
    return [item.key for item in result.selection.inputs if item.is_used]


@pytest.fixture(scope="module")
def height_scene(synthetic_scene, tmp_path_factory):
    """The cube cannot tell class 1 from class 2. Height can, and is nodata over class 0."""
    directory, rng = tmp_path_factory.mktemp("height"), np.random.RandomState(0)
    cube = rng.normal(1000 + 500 * (synthetic_scene.class_indices == 0), 40, (4, 36, 36)).astype(np.float32)
    classes = synthetic_scene.class_indices.repeat(2, 0).repeat(2, 1)
    height = np.where(classes == 0, -9999, rng.normal(10 * classes)).astype(np.float32)
    noise = write_raster(directory / "noise.tif", rng.normal(size=(12, 12)).astype(np.float32), 90)
    extra_images = [noise, write_raster(directory / "height.tif", height, 15, nodata=-9999)]
    scene = synthetic_scene.create_scene(
        image=write_raster(directory / "cube.tif", cube), extra_images=extra_images, validation_share=0
    )
    files = MapFiles(directory / "map.tif", directory / "probability.tif", model=directory / "model.hvmodel")
    return scene, files, map_vegetation(scene, files)


def test_map_vegetation_uses_extra_image_with_gaps(synthetic_scene, height_scene):
    _, files, result = height_scene
    assert "EXTRA_IMAGES[2]" in list_used_inputs(result)
    assert (read_raster(files.map) == synthetic_scene.class_indices + 1).mean() > 0.97


def test_apply_model_reproduces_probabilities_with_extra_images_in_small_tiles(height_scene, tmp_path):
    scene, trained_files, _ = height_scene
    files = MapFiles(tmp_path / "map.tif", tmp_path / "probability.tif")
    apply_model(
        trained_files.model, scene.image, files, run=Run(tile_size=17), extra_images=scene.extra_images
    )
    np.testing.assert_array_equal(read_raster(files.probability), read_raster(trained_files.probability))


def test_apply_model_maps_from_cube_beyond_extra_image(synthetic_scene, height_scene, tmp_path):
    scene, files, _ = height_scene
    gdal.Translate(str(tmp_path / "half.tif"), scene.extra_images[1], srcWin=[0, 0, 72, 36])
    extra_images = [scene.extra_images[0], tmp_path / "half.tif"]
    apply_model(files.model, scene.image, MapFiles(tmp_path / "map.tif"), extra_images=extra_images)
    # Class 0 had all the gaps in training, yet a gap must not become class 0.
    assert ((read_raster(tmp_path / "map.tif") == 1) == (synthetic_scene.class_indices == 0))[
        18:
    ].mean() > 0.95


def test_apply_model_names_missing_extra_image(height_scene, tmp_path):
    scene, files, _ = height_scene
    with pytest.raises(HyperVegError, match="EXTRA_IMAGES"):
        apply_model(files.model, scene.image, MapFiles(tmp_path / "map.tif"))


def test_map_vegetation_follows_edges_in_color_of_finer_image(tmp_path):
    rng = np.random.RandomState(0)
    # Stripes of 7 fine pixels do not align with the cube's 4, and differ only in the second band.
    expected = np.tile(np.arange(84) // 7 % 2, (84, 1))
    fine = rng.normal([np.full((84, 84), 1000), 800 + 400 * expected], 40).astype(np.float32)
    cube = fine.reshape(2, 21, 4, 21, 4).mean(axis=(2, 4)).repeat(2, 0) + rng.normal(0, 80, (4, 21, 21))
    rows = [
        (format_box(4, 7 * stripe, 20, 7, size=7.5), stripe % 2 + 1, str(stripe // 2)) for stripe in range(12)
    ]
    cube, fine = write_raster(tmp_path / "cube.tif", cube), write_raster(tmp_path / "fine.tif", fine, 7.5)
    result = map_vegetation(
        Scene(cube, create_layer(rows), fine, validation_share=0), MapFiles(tmp_path / "map.tif")
    )
    assert list_used_inputs(result) == ["TEXTURE_SOURCE"]
    assert (read_raster(tmp_path / "map.tif") == expected + 1).mean() > 0.99


def test_map_vegetation_drops_finer_image_of_noise(noisy_scene, tmp_path):
    noise = write_raster(tmp_path / "noise.tif", np.random.RandomState(0).normal(100, 10, (3, 72, 72)), 15)
    scene = noisy_scene.create_scene(texture_image=noise, validation_share=0, finest=False)
    assert list_used_inputs(map_vegetation(scene, MapFiles(tmp_path / "map.tif"))) == []


def test_map_vegetation_trains_on_twenty_pixels(synthetic_scene, tmp_path):
    rows = [(format_point(row, col), label + 1) for row, col, label in synthetic_scene.polygon_origins[:20]]
    map_vegetation(synthetic_scene.create_scene(training=create_layer(rows)), MapFiles(tmp_path / "map.tif"))
    assert (read_raster(tmp_path / "map.tif") == synthetic_scene.class_indices + 1).mean() > 0.95


def test_map_vegetation_separates_sixty_classes(tmp_path):
    rng = np.random.RandomState(0)
    parcels = rng.permutation(180).reshape(12, 15) % 60
    expected = parcels.repeat(3, 0).repeat(3, 1)
    cube = write_raster(
        tmp_path / "cube.tif", rng.normal(rng.uniform(1000, 3000, (12, 60))[:, expected], 100)
    )
    rows = [
        (format_box(3 * row, 3 * col, 2, 2), int(label) + 1, f"{row} {col}")
        for (row, col), label in np.ndenumerate(parcels)
    ]
    map_vegetation(Scene(cube, create_layer(rows), validation_share=0), MapFiles(tmp_path / "map.tif"))
    assert (read_raster(tmp_path / "map.tif") == expected + 1).mean() > 0.97
