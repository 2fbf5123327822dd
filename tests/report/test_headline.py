"""The rating, the unreliable classes and the warnings at the top of a report."""

import numpy as np
import pytest
from support import create_layer, format_point, write_raster

from hyperveg.core.api import MapFiles, RasterSource, Run, assess_map, classify

NAMES = ("Tree", "Roof", "<Soil>")


@pytest.fixture
def render_top(tmp_path):
    """Return a function from a confusion matrix to the report's HTML before its first section."""

    def render_top(matrix):
        mapped, reference = np.divmod(np.repeat(np.arange(9), np.ravel(matrix)), 3)
        path = write_raster(tmp_path / "map.tif", np.uint8(mapped[None] + 1))
        layer = create_layer(
            [(format_point(0, col), NAMES[label], col) for col, label in enumerate(reference)]
        )
        assess_map(RasterSource(path, class_names=dict(enumerate(NAMES, 1))), layer, html=tmp_path / "a.html")
        return (tmp_path / "a.html").read_text("utf-8").split("<body>")[1].split("<h2>")[0]

    return render_top


@pytest.mark.parametrize(
    ("matrix", "expected_rating"),
    [
        (np.diag([30, 30, 30]), "good"),
        (np.diag([2, 2, 2]), "unknown"),
        (np.diag([30, 30, 30]) + 4, "fair"),
        (np.diag([5, 5, 5]) + 10, "poor"),
    ],
)
def test_headline_is_green_only_for_a_confirmed_good_map(render_top, matrix, expected_rating):
    assert f'class="headline {expected_rating}"' in render_top(matrix)


def test_headline_names_failed_class_despite_high_overall_accuracy(render_top):
    top = render_top([[90, 0, 1], [0, 90, 8], [0, 0, 1]])
    assert 'class="headline fair"' in top
    assert top.index("Do not rely on these classes: &lt;Soil&gt;.") < top.index("Overall accuracy is 95.3 %")
    assert "10.0 % of it is mapped correctly, and 80.0 % as Roof." in top
    assert "Add training samples of &lt;Soil&gt; where the map shows Roof." in top


def test_headline_suggests_merging_mutually_confused_classes(render_top):
    assert "Check the labels of Tree and Roof." in render_top([[10, 9, 0], [9, 10, 0], [0, 0, 20]])


def test_routine_warnings_follow_the_sections(synthetic_scene, tmp_path):
    run = Run()
    run.warn("A warning that needs action.")
    files = MapFiles(tmp_path / "map.tif", html=tmp_path / "map.html")
    classify(synthetic_scene.create_scene(exclude_bands="2"), files, None, run=run)
    top, sections = files.html.read_text("utf-8").split("<h2>", 1)
    assert "needs action" in top
    assert ("Bands 2 of" in top, "Bands 2 of" in sections) == (False, True)
    assert any(text.startswith("Bands 2 of") for text in run.warnings)
