import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from support import write_raster

from hyperveg.core.api import Run
from hyperveg.core.features.spectral_fit import fit_spectral_spec
from hyperveg.core.raster.reader import RasterReader


def compute_features(path, values):
    raster = RasterReader(write_raster(path, values))
    spec = fit_spectral_spec("INPUT", raster, raster.bands, Run())
    source = spec.create_source({"INPUT": raster}, Run())
    return spec, *source.read_pixels(raster.grid.window.to_pixels(), range(spec.feature_count))


def test_principal_components_match_scikit_learn(noisy_scene, tmp_path):
    spec, features, _ = compute_features(tmp_path / "cube.tif", noisy_scene.cube_values)
    expected = PCA().fit_transform(StandardScaler().fit_transform(noisy_scene.cube_values.reshape(6, -1).T))
    np.testing.assert_allclose(
        np.abs(features[spec.list_feature_groups()["PCA"]]), np.abs(expected.T), atol=3e-3
    )


def test_shape_components_ignore_brightness(noisy_scene, tmp_path):
    spec, *_ = compute_features(tmp_path / "cube.tif", noisy_scene.cube_values)
    spectra, indices = noisy_scene.cube_values[:, 0].astype(np.float32), spec.list_feature_groups()["shape"]
    differences = (spec.project(2 * spectra) - spec.project(spectra))[indices]
    np.testing.assert_allclose(differences[:-1], 0, atol=0.02)
    np.testing.assert_allclose(differences[-1], np.log(2), atol=1e-3)


@pytest.mark.parametrize("band_count", [1, 2, 40])
@pytest.mark.parametrize("contrast", [0, 1])
def test_spectral_features_are_finite_for_noise_free_cube_with_black_pixels(tmp_path, band_count, contrast):
    values = np.float32(np.multiply.outer(np.arange(band_count) + 1, np.indices((33, 5))[0] // 8) * contrast)
    values[-1, 2, 2] = np.nan
    _, features, valid_mask = compute_features(tmp_path / "cube.tif", values)
    assert np.flatnonzero(~valid_mask).tolist() == [12]
    assert np.isfinite(features[:, valid_mask]).all()
