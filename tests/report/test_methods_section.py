import base64
import csv
import io
import re

import numpy as np
import pytest
from osgeo import ogr
from support import create_layer, format_box, write_raster

from hyperveg.core import api
from hyperveg.core.report.accuracy_methods import build_assessment_methods
from hyperveg.core.report.methods_section import build_methods_section
from hyperveg.core.settings.search import FITNESS_MODES


def read_methods(result, build_section=build_methods_section):
    paragraph, *references = (item.text for item in build_section(result).elements)
    cited = set(re.findall(r"([A-Z][a-z]+)(?: et al\.| & \w+)? (\d{4})\b", paragraph))
    assert cited == {re.match(r"(\w+),.*?\((\d{4})\)", text).groups() for text in references}
    return paragraph, {author for author, _ in cited}


@pytest.fixture
def scene_arguments(tmp_path):
    """Return two classes in a checkerboard, whose pixels have two values, 10 below and above the mean."""
    parcels = (np.arange(4)[:, None] + np.arange(4)) % 2
    means = np.array([[100, 300], [200, 250], [400, 150]])[:, parcels.repeat(4, 0).repeat(4, 1)]
    cube = write_raster(
        tmp_path / "cube.tif", means + np.resize([10.0, -10.0], 16), wavelengths=[450, 660, 850]
    )
    rows = [
        (format_box(4 * row, 4 * col, 4, 4), ["Tree", "Water"][label], f"{row} {col}")
        for (row, col), label in np.ndenumerate(parcels)
    ]
    return {"image": cube, "training": create_layer(rows, name="plots")}


def test_map_vegetation_report_has_methods_and_spectra_csv(scene_arguments, tmp_path):
    noise = write_raster(tmp_path / "noise.tif", np.random.RandomState(0).normal(size=(16, 16)))
    scene = api.Scene(**scene_arguments, seed=7, leave_unclassified=False, extra_images=[noise])
    files = api.MapFiles(tmp_path / "map.tif", html=tmp_path / "map.html")
    result = api.map_vegetation(scene, files)
    paragraph, authors = read_methods(result)
    assert authors == {"Green", "Caruana", "Hinton", "Rubin"}
    for expected in ("2 classes from 3 bands", "450 to 850 nm", "'plots', with random seed 7", "5 folds"):
        assert expected in paragraph
    assert "noise.tif" not in paragraph
    page = files.html.read_text(encoding="utf-8")
    assert "doi:10.1109/36.3001" in page
    content = base64.b64decode(re.search(r'download="Class spectra.csv" href="[^,]+,([^"]+)', page)[1])
    records = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [record.pop("class") for record in records] == ["Tree"] * 3 + ["Water"] * 3
    expected_values = [[1, 450, 100, 10], [2, 660, 200, 10], [3, 850, 400, 10], [1, 450, 300, 10]]
    assert np.allclose([list(map(float, record.values())) for record in records[:4]], expected_values)


def test_classify_methods_describe_forest_and_holdout(scene_arguments, tmp_path):
    scene = api.Scene(**scene_arguments, trees=7, validation_share=25)
    paragraph, authors = read_methods(api.classify(scene, api.MapFiles(tmp_path / "map.tif"), None))
    assert authors == {"Breiman", "Rubin"}
    assert "of 7 trees" in paragraph
    assert "About 25 %" in paragraph


def test_classify_methods_call_search_score_optimistic(synthetic_scene, tmp_path):
    search = api.SearchSettings(4, 2, engine="scikit-learn", fitness=FITNESS_MODES[1])
    result = api.classify(
        synthetic_scene.create_scene(texture_image=synthetic_scene.pan),
        api.MapFiles(tmp_path / "a.tif"),
        "PSO",
        search,
    )
    paragraph, authors = read_methods(result)
    assert {"Haralick", "Shuai", "Breiman"} <= authors
    assert "Rubin" not in authors
    assert f"PSO optimizer selected {len(result.features)} of" in paragraph
    assert "population of 4 in 2 iterations" in paragraph
    assert "optimistic" in paragraph


@pytest.mark.parametrize(("probability_sample", "expected"), [(False, {"Rubin"}), (True, {"Olofsson"})])
def test_build_assessment_methods_cites_estimator_in_use(tmp_path, probability_sample, expected):
    path = write_raster(tmp_path / "map.tif", np.array([[1, 2] * 4], np.uint8))
    points = [
        (ogr.CreateGeometryFromWkt(format_box(0, col, 1, 1)).Centroid().ExportToWkt(), 1 + col % 2, col)
        for col in range(8)
    ]
    result = api.assess_map(path, create_layer(points, name="points"), probability_sample=probability_sample)
    paragraph, authors = read_methods(result, build_assessment_methods)
    assert authors == expected
    assert "'map.tif' with 'points' at 8 pixels" in paragraph
