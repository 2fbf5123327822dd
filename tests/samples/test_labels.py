import pytest
from support import create_layer, format_point

from hyperveg.core.api import HyperVegError, Run
from hyperveg.core.samples.labeled_geometries import load_labeled_geometries


def load_labels(labels, run=None):
    return load_labeled_geometries(
        create_layer([(format_point(0, 20 * index), label) for index, label in enumerate(labels)]),
        run or Run(),
    )


def build_legend(labels, run=None):
    return [(map_class.code, map_class.name) for map_class in load_labels(labels, run).classes]


def test_build_classes_uses_integers_as_codes():
    assert build_legend([70000, 0, -3, 2.0, "2"]) == [(-3, "-3"), (0, "0"), (2, "2"), (70000, "70000")]


def test_build_classes_numbers_text_in_sorted_order():
    assert (
        build_legend(["枸杞", "b", "Ä"])
        == build_legend(["Ä", "枸杞", "b"])
        == [(1, "b"), (2, "Ä"), (3, "枸杞")]
    )


def test_build_classes_merges_spellings_with_warning():
    run = Run()
    assert build_legend(["Grass", "grass ", "Grass", "shrub"], run) == [(1, "Grass"), (2, "shrub")]
    assert '"Grass", "grass "' in run.warnings[0]


def test_load_labeled_geometries_counts_missing_labels():
    assert load_labels(["a", None, "", "  ", float("nan"), "b"]).skipped_count == 4


def test_build_classes_rejects_fractional_label():
    with pytest.raises(HyperVegError, match=r"CLASS_FIELD.* 1\.5 .*feature 2"):
        load_labels([1.0, 1.5])


def test_build_classes_rejects_too_many_classes():
    with pytest.raises(HyperVegError, match="CLASS_FIELD.* 300 .* 100"):
        load_labels(range(300))
