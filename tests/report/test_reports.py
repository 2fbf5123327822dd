import base64
import csv
import io
import re
from html.parser import HTMLParser

import pytest
from support import FEW_TEXTURES, create_layer, format_box

from hyperveg.core import api

SPECIAL_NAMES = ("<b>x</b>", "=1+1", "$a$", "枸杞")


class PageParser(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.texts.append(text.strip())

    def decode_files(self, mime_type):
        return [
            base64.b64decode(link.partition(",")[2])
            for link in self.links
            if link.startswith(f"data:{mime_type}")
        ]


def parse_csv_cells(content):
    return [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]


@pytest.fixture(scope="module")
def output_directory(noisy_scene, tmp_path_factory):
    """Write every report, with markup in the class and layer names. The last class has one polygon."""
    output_directory, synthetic_scene = tmp_path_factory.mktemp("reports"), noisy_scene
    samples = create_layer(
        [
            *synthetic_scene.create_labeled_rows(SPECIAL_NAMES),
            (format_box(0, 0, 1, 6), SPECIAL_NAMES[3], "one site"),
        ],
        name="<b>layer</b>",
    )
    scene, search = (
        synthetic_scene.create_scene(training=samples, texture_image=synthetic_scene.pan),
        api.SearchSettings(4, 3, engine="scikit-learn"),
    )
    api.classify(
        scene,
        api.MapFiles(output_directory / "map.tif", html=output_directory / "classify.html"),
        search=search,
    )
    api.map_vegetation(scene, api.MapFiles(output_directory / "best.tif", html=output_directory / "map.html"))
    api.compare_methods(
        scene,
        output_directory / "compare.html",
        output_directory / "compare.csv",
        optimizers=["GA"],
        search=search,
    )
    api.assess_map(
        output_directory / "map.tif",
        samples,
        output_directory / "accuracy.html",
        output_directory / "accuracy.csv",
    )
    api.write_textures(synthetic_scene.pan, output_directory / "textures.tif", settings=FEW_TEXTURES)
    api.measure_separability(
        output_directory / "textures.tif",
        samples,
        output_directory / "separability.html",
        output_directory / "separability.csv",
    )
    return output_directory


@pytest.mark.parametrize("name", ["classify", "map", "compare", "accuracy", "separability"])
def test_render_html_is_self_contained_and_escapes_names(output_directory, name):
    page = PageParser(output_directory / f"{name}.html")
    assert set(SPECIAL_NAMES) <= set(page.texts)
    assert not page.tags & {"b", "script", "link"}
    assert all(link.startswith("data:") for link in page.links)
    assert {png[:4] for png in page.decode_files("image/png")} == {b"\x89PNG"}
    assert not re.search(r"\bnan\b|None", " ".join(page.texts))
    tables = [cell for table in page.decode_files("text/csv") for cell in parse_csv_cells(table)]
    assert "'=1+1" in tables
    assert not any(cell.startswith("=") for cell in tables)


@pytest.mark.parametrize("name", ["compare", "accuracy", "separability"])
def test_write_csv_escapes_formulas_and_preserves_chinese(output_directory, name):
    cells = parse_csv_cells((output_directory / f"{name}.csv").read_bytes())
    assert any("枸杞" in cell for cell in cells)
    assert any("=1+1" in cell for cell in cells)
    assert not any(cell.startswith("=") or cell == "nan" for cell in cells)


def test_build_map_report_shows_unscored_class_as_undefined(output_directory):
    page = PageParser(output_directory / "classify.html")
    assert "n/a" in page.texts
    assert any("This covers 3 of 4 classes." in text for text in page.texts)


def test_build_map_report_has_all_sections(output_directory):
    assert {
        "Confusion matrix",
        "Map (rows) / reference (columns)",
        "Search curve",
        "Wavelength (nm)",
        "Importance of the textures by window and direction",
        "Samples to check",
        "SEED",
        "scikit-learn",
    } <= set(PageParser(output_directory / "classify.html").texts)


def test_build_map_report_shows_candidates_and_refit_note(output_directory):
    texts = PageParser(output_directory / "map.html").texts
    assert {"Ensemble", "Kernel ridge on MNF"} <= set(texts)
    assert any("Each sample was scored once" in text for text in texts)
