"""The manual as HTML in the user's profile, since browsers do not render the Markdown that the plugin ships.

Each algorithm has a file of its own, because Windows drops the fragment of a file URL that it opens.
"""

import re
from pathlib import Path
from typing import Any

from qgis.core import QgsApplication

from ...core.i18n import tr
from .manual_html import render_markdown
from .parameter_table import format_parameter_rows, format_table

DOCS_DIRECTORY = Path(__file__).resolve().parents[2] / "docs"
# The pages and sections of docs/ that explain each algorithm.
TOPICS = {
    "importscene": ("sensors.md",),
    "samplescene": ("walkthrough.md", "methods.md#the-synthetic-scene"),
    "importsamples": ("field-data.md",),
    "separability": ("methods.md#separability",),
    "splitsamples": ("methods.md#samples-and-splits",),
    "mapvegetation": ("walkthrough.md", "preparing-data.md", "reports.md", "methods.md#map-vegetation"),
    "applymodel": ("transfer.md", "model-format.md"),
    "applymodeltoscenes": ("many-scenes.md", "transfer.md"),
    "mapfractions": ("fractions.md",),
    "suggestsamples": ("labeling.md",),
    "generalizemap": ("generalizing.md",),
    "designsample": ("assessment.md#probability-samples",),
    "accuracy": ("assessment.md", "methods.md#accuracy"),
    "classify": ("methods.md#feature-search", "methods.md#departures-from-the-paper"),
    "comparemethods": ("methods.md#feature-search", "methods.md#accuracy"),
    "paperworkflow": ("methods.md#departures-from-the-paper",),
    "glcmtexture": ("methods.md#texture",),
    "mnf": ("methods.md#minimum-noise-fraction",),
    "stackfeatures": ("preparing-data.md#rasters",),
}


def write_help_page(algorithm: Any) -> str:
    """Write the page of `algorithm` and the outdated pages of the manual. Return the former's URL."""
    output_directory = Path(QgsApplication.qgisSettingsDirPath()).resolve() / "hyperveg-manual"
    help_path = output_directory / f"algorithm-{algorithm.name()}.html"
    try:
        output_directory.mkdir(parents=True, exist_ok=True)
        for source in DOCS_DIRECTORY.glob("*.md"):
            target = output_directory / f"{source.stem}.html"
            if not target.exists() or target.stat().st_mtime <= source.stat().st_mtime:
                _write_page(target, source.read_text(encoding="utf-8"))
        _write_page(help_path, _format_algorithm_page(algorithm))
    except OSError:
        # QGIS asks for the URL when it opens a dialog, which a read-only profile must not prevent.
        return (DOCS_DIRECTORY / "reference.md").as_uri()
    return help_path.as_uri()


def _write_page(path: Path, markdown: str) -> None:
    contents = " · ".join(_format_link(source.name) for source in sorted(DOCS_DIRECTORY.glob("*.md")))
    page = render_markdown(f"{markdown}\n\n## {tr('The manual')}\n\n{contents}\n", DOCS_DIRECTORY)
    path.write_text(page, encoding="utf-8")


def _format_algorithm_page(algorithm: Any) -> str:
    links = " · ".join(map(_format_link, TOPICS.get(algorithm.name(), ("walkthrough.md",))))
    return "\n\n".join(
        [
            f"# {algorithm.displayName()}",
            *algorithm.shortHelpString().splitlines(),
            tr("Read more: {links}", links=links),
            f"## {tr('Parameters')}",
            tr("In scripts and `qgis_process`, this algorithm is `{id}`.", id=f"hyperveg:{algorithm.name()}"),
            format_table(list(format_parameter_rows(algorithm).values())),
        ]
    )


def _format_link(target: str) -> str:
    """Return a Markdown link that is named for the page and the section of `target`."""
    file_name, _, anchor = target.partition("#")
    title = re.sub(r"^# ", "", (DOCS_DIRECTORY / file_name).read_text(encoding="utf-8").partition("\n")[0])
    return f"[{title}: {anchor.replace('-', ' ')}]({target})" if anchor else f"[{title}]({target})"
