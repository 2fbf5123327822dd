"""A report as one self-contained HTML file."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..i18n import tr
from ..output.tables import encode_csv
from .elements import Report, Section


def render_html(report: Report, warnings: Sequence[str], appendices: Sequence[Section]) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        base64=lambda content: b64encode(content).decode(),
        csv=encode_csv,
        kind=lambda element: type(element).__name__,
    )
    return environment.get_template("page.html").render(
        report=report,
        sections=[section for section in (*report.sections, *appendices) if section.elements],
        warnings=warnings,
        language=tr("en"),
        warnings_title=tr("Warnings"),
        format_hidden_rows=lambda count: tr("{count} more rows are in the CSV.", count=count),
    )
