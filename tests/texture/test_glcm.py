"""Textures compared with ENVI's output and with an explicit matrix per window."""

import json
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from hyperveg.core.features.texture.glcm import compute_pair_measures, compute_textures, quantize_values
from hyperveg.core.features.texture.pairs import GrayLevelBlock, PixelPairs, WindowShape
from hyperveg.core.settings.texture import DIRECTION_OFFSETS, MEASURES, Texture, TextureSettings


def pad_with_nodata(image, halo):
    return np.pad(np.asarray(image, np.int16), halo, constant_values=-1)


def create_gray_image(rng, shape, levels, nodata_fraction):
    """Return int16 noise over all levels, with a smooth region, a constant region and nodata."""
    image = rng.integers(0, levels, shape)
    image[: shape[0] // 2] = levels - 1 - rng.integers(0, 2, (shape[0] // 2, shape[1]))
    image[:, : shape[1] // 3] = rng.choice([0, levels - 1])
    image[rng.random(shape) < nodata_fraction] = -1
    return image.astype(np.int16)


def create_random_settings(rng):
    return TextureSettings(
        windows=tuple(int(size) for size in rng.choice([3, 5, 7, 9, 11, 13, 15, 17, 31, 63], 2)),
        directions=tuple(int(angle) for angle in rng.choice(list(DIRECTION_OFFSETS), 3)),
        distance=int(rng.choice([1, 1, 2, 5, 32])),
        levels=int(rng.choice([2, 8, 64, 129, 182, 255, 256])),
        symmetric=bool(rng.integers(2)),
        average_directions=bool(rng.integers(2)),
    )


def compute_expected_measures(gray_levels, row, col, window, direction, settings):
    """Return the eight measures from one window's explicit matrix, or None if it has no result."""
    graycoprops = pytest.importorskip("skimage.feature").graycoprops
    row_offset, col_offset = (settings.distance * step for step in DIRECTION_OFFSETS[direction])
    rows, cols = np.mgrid[:window, :window] - window // 2
    first, second = (
        gray_levels[row + rows, col + cols],
        gray_levels[row + rows + row_offset, col + cols + col_offset],
    )
    valid_mask = (first >= 0) & (second >= 0)
    if gray_levels[row, col] < 0 or not valid_mask.any():
        return None
    matrix = np.zeros((settings.levels, settings.levels))
    np.add.at(matrix, (first[valid_mask], second[valid_mask]), 1)
    if settings.symmetric:
        matrix = matrix + matrix.T
    i, j = np.nonzero(matrix)
    probabilities = matrix[i, j] / matrix.sum()
    values = {
        name: graycoprops(matrix[:, :, None, None], name).item()
        for name in ("homogeneity", "contrast", "dissimilarity", "correlation", "ASM")
    }
    values["second moment"] = values["ASM"]
    values["mean"] = probabilities @ i
    values["variance"] = probabilities @ (i - values["mean"]) ** 2
    values["entropy"] = -probabilities @ np.log(probabilities)
    # scikit-image's own test for a constant marginal fails from rounding at high gray levels.
    if np.ptp(i) == 0 or np.ptp(j) == 0:
        values["correlation"] = 1.0
    return [values[name] for name in MEASURES]


def test_quantize_values_bins_clips_and_marks_nodata():
    values = np.array([-np.inf, 9, 10, 12.4, 12.5, 19.9, 20, np.inf, np.nan], np.float32)
    gray_levels = quantize_values(values, 10, 20, 4)
    assert gray_levels.dtype == np.int16
    assert gray_levels.tolist() == [0, 0, 0, 0, 1, 3, 3, 3, -1]
    assert quantize_values(values, 10, 10, 4).tolist() == [0] * 8 + [-1]


def test_quantize_values_is_scale_invariant():
    counts = np.arange(641, dtype=np.float32)
    assert np.array_equal(
        quantize_values(counts, 0, 640, 64), quantize_values(counts * np.float32(1e-4), 0, 0.064, 64)
    )


@pytest.mark.skipif("HYPERVEG_DATA" not in os.environ, reason="HYPERVEG_DATA is not set")
def test_compute_pair_measures_matches_envi():
    envi = json.loads((Path(os.environ["HYPERVEG_DATA"]) / "envi_texture.json").read_text())
    block = GrayLevelBlock(pad_with_nodata(envi["image"], 8), 8, envi["levels"])
    assert len(envi["cases"]) == 3
    for case in envi["cases"]:
        window = WindowShape(case["window_rows"], case["window_cols"])
        pairs = PixelPairs(block, (case["shift_rows"], case["shift_cols"]), window, symmetric=False)
        measures = compute_pair_measures(pairs, {window: MEASURES}, {}, lambda: None)
        bands = {measure.name: block.divide(measure) for _, measure in measures}
        actual = [[bands[name][pixel["row"], pixel["col"]] for name in MEASURES] for pixel in case["pixels"]]
        np.testing.assert_allclose(actual, [pixel["values"] for pixel in case["pixels"]], rtol=0, atol=1e-4)


@pytest.mark.parametrize("seed", range(40))
def test_compute_textures_matches_explicit_matrix(seed):
    rng = np.random.default_rng(seed)
    settings = create_random_settings(rng)
    halo, shape = settings.halo, (14, 19)
    if seed % 2:
        gray_levels = pad_with_nodata(
            create_gray_image(rng, shape, settings.levels, rng.choice([0, 0.1, 0.7])), halo
        )
    else:
        gray_levels = create_gray_image(rng, (shape[0] + 2 * halo, shape[1] + 2 * halo), settings.levels, 0)
    textures = settings.list_textures()
    actual = compute_textures(gray_levels, settings, textures)
    for row, col in [(0, 0), (13, 18), *rng.integers(0, shape, (4, 2))]:
        expected = []
        for window, direction, _ in textures[:: len(MEASURES)]:
            directions = set(settings.directions) if direction is None else [direction]
            by_direction = [
                compute_expected_measures(gray_levels, row + halo, col + halo, window, angle, settings)
                for angle in directions
            ]
            by_direction = [values for values in by_direction if values is not None]
            expected.extend(np.mean(by_direction, axis=0) if by_direction else [np.nan] * len(MEASURES))
        np.testing.assert_allclose(actual[:, row, col], expected, rtol=1e-6, atol=2e-5)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("levels", [2, 64, 256])
def test_compute_textures_does_not_overflow(levels, symmetric):
    settings = TextureSettings((3, 11, 15, 17, 63), (0, 90), levels=levels, symmetric=symmetric)
    stripes = np.zeros((65, 65), np.int16)
    stripes[:, ::2] = levels - 1
    for gray_levels in (stripes, np.full_like(stripes, levels - 1)):
        actual = compute_textures(gray_levels, settings, settings.list_textures()).reshape(-1, len(MEASURES))
        expected = [
            compute_expected_measures(gray_levels, 32, 32, window, direction, settings)
            for window, direction, _ in settings.list_textures()[:: len(MEASURES)]
        ]
        np.testing.assert_allclose(actual, expected, rtol=1e-6, atol=2e-5)


@pytest.mark.parametrize("seed", range(12))
def test_compute_textures_is_independent_of_tile_subset_and_distant_nodata(seed):
    rng = np.random.default_rng(100 + seed)
    settings = create_random_settings(rng)
    border, textures = 2 * settings.halo, settings.list_textures()
    gray_levels = create_gray_image(rng, (30 + border, 60 + border), settings.levels, 0)
    gray_levels[:, :5] = -1
    gray_levels[: settings.halo + 2, : settings.halo + 2] = -1
    expected = compute_textures(gray_levels, settings, textures)
    for top, left, rows, cols in [
        (0, 0, 2, 2),
        (0, 0, 7, 9),
        (3, 24, 27, 20),
        (29, 59, 1, 1),
        (0, 17, 30, 1),
    ]:
        bands = rng.permutation(len(textures))[: rng.integers(1, len(textures))]
        tile = gray_levels[top : top + rows + border, left : left + cols + border]
        actual = compute_textures(tile, settings, [textures[band] for band in bands])
        assert actual.tobytes() == expected[bands, top : top + rows, left : left + cols].tobytes()


def test_compute_textures_is_independent_of_block_boundaries():
    settings = TextureSettings(windows=(3, 7), directions=(45,))
    gray_levels = pad_with_nodata(
        create_gray_image(np.random.default_rng(0), (300, 600), 64, 0), settings.halo
    )
    expected = compute_textures(gray_levels, settings, settings.list_textures())
    actual = compute_textures(gray_levels[100:208, 150:458], settings, settings.list_textures())
    assert actual.tobytes() == expected[:, 100:200, 150:450].tobytes()


def test_compute_textures_bounds_scratch_memory():
    settings = TextureSettings(tuple(range(33, 64, 2)), (45,), distance=32, levels=256)
    gray_levels = np.random.default_rng(0).integers(0, 256, (256 + 2 * settings.halo,) * 2, dtype=np.int16)
    tracemalloc.start()
    result = compute_textures(gray_levels, settings, settings.list_textures())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - result.nbytes < 150 * 2**20


def test_compute_textures_returns_nan_for_nodata_and_isolated_pixels():
    settings = TextureSettings(windows=(3,), directions=(0,))
    result = compute_textures(pad_with_nodata([[1, 2, -1, -1, 3]], 2), settings, settings.list_textures())
    assert np.isnan(result[:, 0]).tolist() == [[False, False, True, True, True]] * 8
    assert np.isnan(compute_textures(pad_with_nodata([[-1]], 2), settings, settings.list_textures())).all()


def test_compute_textures_writes_to_out():
    settings = TextureSettings(windows=(3,))
    stack = np.zeros((2, 1, 3), np.float32)
    compute_textures(pad_with_nodata([[0, 1, 3]], 2), settings, [Texture(3, 0, "contrast")], stack[1:])
    assert stack.tolist() == [[[0, 0, 0]], [[2.5, 2.5, 4]]]


def test_compute_textures_is_thread_safe():
    settings = TextureSettings()
    tiles = [create_gray_image(np.random.default_rng(seed), (60, 70), 64, 0.01 * seed) for seed in range(4)]

    def compute_bytes(tile):
        return compute_textures(tile, settings, settings.list_textures()).tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(compute_bytes, tiles)) == [compute_bytes(tile) for tile in tiles]


def test_compute_textures_propagates_cancellation():
    def cancel():
        raise InterruptedError

    settings = TextureSettings()
    with pytest.raises(InterruptedError):
        compute_textures(
            pad_with_nodata([[1]], settings.halo),
            settings,
            settings.list_textures(),
            raise_if_cancelled=cancel,
        )
