"""Label rasters as the reference of `assess_map`."""

import numpy as np
import pytest
from support import write_raster

from hyperveg.core.api import HyperVegError, RasterSource, assess_map

CODES = np.uint8([[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 3, 3]])
LABELS = CODES * np.uint8([1, 0, 0, 1])
NAMES = {1: "Tree", 2: "Soil", 3: "Water"}


@pytest.fixture
def assess(tmp_path):
    def assess(codes, labels, map_names=None, label_names=None):
        return assess_map(
            RasterSource(write_raster(tmp_path / "map.tif", codes), class_names=map_names or {}),
            RasterSource(write_raster(tmp_path / "labels.tif", labels), class_names=label_names or {}),
        ).as_json()

    return assess


@pytest.mark.parametrize("map_names", [{}, NAMES, {0: "Unclassified", **NAMES}])
@pytest.mark.parametrize("label_names", [{}, NAMES, {0: "Unclassified", **NAMES}, {0: "Background"}])
def test_zero_is_unlabeled_when_map_has_no_class_zero(assess, map_names, label_names):
    result = assess(CODES, LABELS, map_names, label_names)
    assert (result["overall_accuracy"], result["left_out"]["unlabeled_pixels"]) == (1, 6)


def test_zero_is_unlabeled_in_envi_classification(tmp_path):
    LABELS.tofile(tmp_path / "labels.dat")
    (tmp_path / "labels.hdr").write_text(
        "ENVI\nsamples = 4\nlines = 3\nbands = 1\ndata type = 1\nfile type = ENVI Classification\n"
        "classes = 4\nclass names = {Unclassified, Tree, Soil, Water}\n"
    )
    path = write_raster(tmp_path / "map.tif", 4 - CODES, transform=False, wkt="")
    named = RasterSource(path, class_names={4 - code: name for code, name in NAMES.items()})
    result = assess_map(named, tmp_path / "labels.dat")
    assert (result.overall_accuracy, result.accuracy.matrix.sum()) == (1, 6)


def test_zero_is_a_class_when_map_has_class_zero(assess):
    result = assess(CODES - 1, CODES - 1)
    assert (result["validation_pixels"], result["left_out"]["unlabeled_pixels"]) == (12, 0)


def test_named_zero_matches_map_class_of_another_code(assess):
    result = assess(CODES, CODES - 1, NAMES, {code - 1: name for code, name in NAMES.items()})
    assert (result["overall_accuracy"], result["validation_pixels"]) == (1, 12)


def test_names_match_across_codes_when_map_lacks_a_class(assess):
    result = assess(CODES, 4 - CODES, NAMES, {3: "tree", 2: "Soil", 1: "Reed"})
    assert (result["matched_by"], result["class_names"]) == ("name", ["Tree", "Soil", "Water", "Reed"])
    assert result["producers_accuracy"] == [1, 1, None, 0]


def test_unclassified_map_pixels_are_errors(assess):
    result = assess(LABELS, CODES, {0: "Unclassified", **NAMES}, {0: "Unclassified", **NAMES})
    assert result["overall_accuracy"] == 0.5


def test_reference_without_labels_is_rejected(assess):
    with pytest.raises(HyperVegError, match=r"REFERENCE_RASTER 'labels.tif' has no labeled pixel"):
        assess(CODES, 0 * CODES)
