import re
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlparse
from urllib.request import url2pathname

import pytest
from qgis.core import QgsProcessingParameterDefinition

from hyperveg.algorithms.shared.manual import DOCS_DIRECTORY
from hyperveg.algorithms.shared.manual_html import render_markdown


def get_path(url):
    assert urlparse(url).scheme == "file"
    return Path(url2pathname(urlparse(url).path))


@pytest.fixture
def algorithms(application):
    return application.processingRegistry().providerById("hyperveg").algorithms()


@pytest.mark.smoke
def test_help_url_opens_html_page_of_algorithm(algorithms):
    for algorithm in algorithms:
        url = algorithm.helpUrl()
        assert url.endswith(".html")
        page = get_path(url).read_text(encoding="utf-8")
        assert f"<title>{algorithm.displayName()} - HyperVeg</title>" in page
        expected = [
            item.name()
            for item in algorithm.parameterDefinitions()
            if not item.flags() & QgsProcessingParameterDefinition.Flag.FlagHidden
        ]
        assert re.findall(r"<tr>\s*<td>\s*<p[^>]*><span[^>]*>([\w:]+)<", page) == ["Name", *expected]


def test_help_page_links_reach_existing_files_and_sections(algorithms):
    (directory,) = {get_path(item.helpUrl()).parent for item in algorithms}
    assert {path.stem for path in DOCS_DIRECTORY.glob("*.md")} < {path.stem for path in directory.iterdir()}
    broken_links = []
    for path in directory.glob("algorithm-*"):
        for link in set(re.findall(r'(?:href|src)="(?!https:)([^"]+)"', path.read_text(encoding="utf-8"))):
            url, anchor = urldefrag(urljoin(path.as_uri(), link))
            target = get_path(url)
            is_html = anchor and target.suffix == ".html"
            if not target.exists() or (is_html and f'id="{anchor}"'.encode() not in target.read_bytes()):
                broken_links.append((path.name, link))
    assert broken_links == []


def test_render_markdown_keeps_absolute_links_and_escapes_code(application, tmp_path):
    page = render_markdown("# 帮助\n\n[a](https://example.invalid/a.md) [b](b.md#c) `<script>`", tmp_path)
    assert re.findall(r'href="([^"]+)"', page) == ["https://example.invalid/a.md", "b.html#c"]
    assert "&lt;script&gt;" in page
    assert "<title>帮助" in page
