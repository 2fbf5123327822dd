import numpy as np
import pytest
from support import get_real_data_path, read_raster, write_raster

from hyperveg.core.api import HyperVegError, MapFiles, Scene, apply_model, map_vegetation, read_vector
from hyperveg.core.raster.reader import RasterReader


def test_apply_model_transfers_to_other_bands_and_rejects_other_units(tmp_path):
    image, samples = (get_real_data_path(f"enmap_potsdam/{name}") for name in ("cube.tif", "landcover.gpkg"))
    files = MapFiles(tmp_path / "trained.tif", model=tmp_path / "a.hvmodel")
    map_vegetation(Scene(image, read_vector(samples, "class"), samples_per_class=200), files)
    cube, expected = RasterReader(image), read_raster(files.map)
    bands = sorted((band for band in cube.bands if not 130 <= band.number <= 135), key=lambda b: b.wavelength)
    values, centers = cube.read(cube.grid.window, bands), np.array([band.wavelength for band in bands])

    def measure_agreement(values, wavelengths=centers):
        path = write_raster(tmp_path / "new.tif", values.astype(np.float32), wavelengths=list(wavelengths))
        apply_model(files.model, path, MapFiles(tmp_path / "map.tif"))
        return (read_raster(tmp_path / "map.tif") == expected)[expected != 255].mean()

    removed = [50, 100, 150]
    assert measure_agreement(np.delete(values, removed, 0), np.delete(centers, removed)) >= 0.93
    weights = np.array([np.interp(centers + 3, centers, row) for row in np.eye(len(centers))]).T
    assert measure_agreement(np.tensordot(weights, values, 1), centers + 3) >= 0.93
    for factor, scale in ((0.1, "10"), (1 / np.pi, "3.14")):
        with pytest.raises(HyperVegError, match=f"INPUT_SCALE to {scale};"):
            measure_agreement(values * factor)
    with pytest.raises(HyperVegError, match="offset"):
        measure_agreement(values + 0.1)
    values[:, 30:] = 0.6
    assert measure_agreement(values) > 0.1
