import io

import numpy as np
from matplotlib.image import imread
from support import create_layer, format_box, write_raster

from hyperveg.core.api import RasterSource, assess_map
from hyperveg.core.report.map_sections import build_color_advice, build_maps_figure


def assess_colored_map(tmp_path, class_colors):
    path = write_raster(tmp_path / "map.tif", np.array([[1, 1, 2, 2, 0]], np.uint8), nodata=0)
    source = RasterSource(str(path), class_names={1: "Tree", 2: "Water"}, class_colors=class_colors)
    return assess_map(
        source, create_layer([(format_box(0, 0, 1, 2), "Tree"), (format_box(0, 2, 1, 2), "Water")])
    )


def test_build_maps_figure_draws_assessed_map_in_its_own_colors(tmp_path):
    result = assess_colored_map(tmp_path, {1: "#ff00ff", 2: "#ffff00"})
    figure = build_maps_figure({"map": result.summary}, result.classes)
    assert figure.legend == [("Tree", "#ff00ff"), ("Water", "#ffff00"), ("No data", "#ffffff")]
    actual = imread(io.BytesIO(figure.plots[0].render()))[0, ::2]
    assert actual.tolist() == [[1, 0, 1, 1], [1, 1, 0, 1], [0, 0, 0, 0]]
    assert build_color_advice(result.classes) == []


def test_build_color_advice_names_classes_with_similar_colors(tmp_path):
    (advice,) = build_color_advice(assess_colored_map(tmp_path, {1: "#208040", 2: "#228444"}).classes)
    assert "Tree / Water" in advice.text


def test_assess_map_colors_unstyled_map_by_class_name(tmp_path):
    assert [item.color for item in assess_colored_map(tmp_path, {}).classes] == ["#1d6b35", "#2b72c4"]
