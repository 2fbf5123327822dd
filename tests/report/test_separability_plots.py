from dataclasses import replace

import pytest
from support import FEW_TEXTURES, create_layer

from hyperveg.core.api import measure_separability, write_textures
from hyperveg.core.report.separability_plots import build_texture_figure, collect_distances


def measure_textures(synthetic_scene, path, **settings):
    write_textures(synthetic_scene.pan, path, settings=replace(FEW_TEXTURES, **settings))
    return measure_separability(path, create_layer(synthetic_scene.rows))


def test_collect_distances_sorts_windows_by_size_and_matches_records(noisy_scene, tmp_path):
    result = measure_textures(noisy_scene, tmp_path / "a.tif", windows=(11, 3))
    windows, distances = collect_distances(result, "window", result.pairs)
    assert windows == [3, 11]
    for window, actual in zip(windows, distances.T):
        expected = [item["jm_corrected"] for item in result.records() if item["group"] == f"window {window}"]
        assert actual == pytest.approx(expected)


@pytest.mark.parametrize(
    ("average_directions", "expected"),
    [(False, ["J-M by window", "J-M by direction"]), (True, ["J-M by window"])],
)
def test_build_texture_figure_plots_each_varied_setting(
    synthetic_scene, tmp_path, average_directions, expected
):
    result = measure_textures(synthetic_scene, tmp_path / "a.tif", average_directions=average_directions)
    (figure,) = build_texture_figure(result, result.pairs)
    assert [plot.title for plot in figure.plots] == expected
    assert figure.plots[0].render().startswith(b"\x89PNG")
