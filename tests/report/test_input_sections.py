"""Each class differs from a flat spectrum in one known range, or in an extra image alone."""

import json
import re

import numpy as np
import pytest
from support import create_layer, format_box, write_raster

from hyperveg.core.api import MapFiles, Scene, map_vegetation

WAVELENGTHS = list(range(420, 2400, 40))
CLASS_NAMES = ["edge", "low", "moist", "<tall>"]


def map_scene(directory, wavelengths):
    rng = np.random.RandomState(0)
    parcels = (np.arange(6)[:, None] + 2 * np.arange(6) + np.arange(6) // 2) % 4
    class_indices = parcels.repeat(4, 0).repeat(4, 1)
    spectra = np.full((len(WAVELENGTHS), 4), 2000.0)
    spectra[[WAVELENGTHS.index(700), WAVELENGTHS.index(740)], 0] += 600
    spectra[WAVELENGTHS.index(1500) : WAVELENGTHS.index(1780), 2] -= 500
    cube = write_raster(
        directory / "cube.tif", rng.normal(spectra[:, class_indices], 50), wavelengths=wavelengths
    )
    height = write_raster(directory / "height.tif", rng.normal(20.0 * (class_indices == 3), 1))
    rows = [
        (format_box(4 * row, 4 * col, 4, 4), CLASS_NAMES[label], f"{row} {col}")
        for (row, col), label in np.ndenumerate(parcels)
    ]
    files = MapFiles(directory / "map.tif", html=directory / "report.html", json=directory / "result.json")
    map_vegetation(Scene(cube, create_layer(rows), extra_images=[height]), files)
    page = files.html.read_text(encoding="utf-8")
    table = page[page.index("What identifies each class") :].partition("</table>")[0]
    cells = [re.findall(r">([^<>\n]*)</t[hd]>", row) for row in table.split("<tr>")[2:]]
    return {name: values for name, *values in cells}, page, json.loads(files.json.read_bytes())


@pytest.mark.smoke
def test_report_names_planted_ranges_and_input(tmp_path):
    rows, page, document = map_scene(tmp_path, WAVELENGTHS)
    assert rows["edge"] == ["red edge", ""]
    assert rows["moist"] == ["leaf water", ""]
    assert rows["&lt;tall&gt;"][1].startswith("height.tif (+")
    assert "red edge (700–740 nm): chlorophyll content" in page
    assert "Wavelength (nm)" in page
    (red_edge,) = (item for item in document["spectral_ranges"] if item["name"] == "red edge")
    assert red_edge["bands"] == [8, 9]
    assert red_edge["f1"]["edge"] == 1
    assert red_edge["f1"]["moist"] < 0.6
    assert document["input_contributions"][0]["recall_gain"]["<tall>"] > 0.1


def test_report_names_band_numbers_without_wavelengths(tmp_path):
    rows, page, _ = map_scene(tmp_path, ())
    assert rows["edge"][0] == "bands 8–14"
    assert "red edge" not in page


def test_report_omits_input_of_noise_and_its_candidates(synthetic_scene, tmp_path):
    noise = write_raster(tmp_path / "noise.tif", np.random.RandomState(0).normal(size=(36, 36)))
    files = MapFiles(tmp_path / "map.tif", html=tmp_path / "report.html")
    map_vegetation(synthetic_scene.create_scene(extra_images=[noise]), files)
    inputs_text, _, candidates_text = files.html.read_text(encoding="utf-8").partition("<h2>Candidate models")
    assert "Not used, for lack of a significant gain: noise.tif." in inputs_text
    assert "LDA on spectra" in candidates_text
    assert "noise.tif" not in candidates_text.partition("</table>")[0]
