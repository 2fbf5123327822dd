import colorsys
from itertools import combinations

import pytest
from support import create_layer, format_box

from hyperveg.core.raster.class_colors import compute_color_distance, derive_class_color
from hyperveg.core.runtime.run import Run
from hyperveg.core.samples.labels import build_classes

GREEN, BLUE, RED = (65, 175), (180, 245), (-15, 15)


def get_hue_degrees(label):
    hue = colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(derive_class_color(label)[1:])))[0]
    return (360 * hue + 20) % 360 - 20


def build_colors(labels):
    layer = create_layer([(format_box(0, index, 1, 1), label) for index, label in enumerate(labels)])
    return {item.name: item.color for item in build_classes(layer, Run())}


@pytest.mark.parametrize(
    ("labels", "hue_range"),
    [
        (["Tree", "trees", "Low vegetation", "pine_forest", "Street trees", "林地", "杨树", "草地"], GREEN),
        (["Water", "deep water", "Lakes", "Water 2", "水体", "河流"], BLUE),
        (["Roof", "ROOFS", "屋顶"], RED),
    ],
)
def test_derive_class_color_follows_conventions(labels, hue_range):
    assert [label for label in labels if not hue_range[0] <= get_hue_degrees(label) <= hue_range[1]] == []


@pytest.mark.parametrize("label", ["water oak", "watermelon", "水杉", "水稻", "season"])
def test_derive_class_color_keeps_water_blue_from_plants(label):
    assert not 195 < get_hue_degrees(label) < 233


def test_derive_class_color_is_equal_across_spellings_and_languages():
    assert len(set(map(derive_class_color, ["Bare soil", "bare_soil ", "BARE-SOIL", "裸土"]))) == 1


@pytest.mark.parametrize(
    "labels",
    [
        ["Soil", "Pavement", "Low vegetation", "Tree", "Roof", "Water", "Other"],
        ["forest", "dense forest", "open forest", "dry forest", "wet forest", "mixed forest", "non-forest"],
        ["森林", "针叶林", "阔叶林", "灌丛", "草地", "草甸", "耕地", "建设用地", "裸地", "水体"],
        [f"forest {number}" for number in range(1, 6)],
        [f"type {letter}" for letter in "ABCDEFGH"],
        list(range(-1, 11)),
        list(range(10, 101, 10)),
    ],
)
def test_derive_class_color_separates_similar_classes(labels):
    colors = map(derive_class_color, labels)
    assert min(compute_color_distance(*pair) for pair in combinations(colors, 2)) > 40


@pytest.mark.parametrize("labels", [["Tree", "Acer rubrum", "oak forest", "Water", "?"], [7, 0, 2, -3, 40]])
def test_build_classes_colors_are_independent_of_other_classes(labels):
    expected = build_colors(labels)
    for subset in combinations(labels, 2):
        assert build_colors(subset).items() <= expected.items()
