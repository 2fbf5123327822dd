import os

from reference import format_reference
from support import ROOT


def test_reference_page_matches_algorithms(application):
    """To rewrite the page: HYPERVEG_REWRITE=1 scripts/test -k reference_page"""
    page = ROOT / "docs" / "reference.md"
    text = format_reference(application.processingRegistry().providerById("hyperveg").algorithms())
    if os.environ.get("HYPERVEG_REWRITE"):
        page.write_text(text, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == text
