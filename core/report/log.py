"""Rendering of a report to the log."""

from ..runtime.run import Listener
from .elements import Report, Table, Text

MAX_LOG_ROWS = 20


def log_report(report: Report, listener: Listener) -> None:
    """Log the elements marked `in_log`. The summary is last, so that it is visible when the run ends."""
    for element in (element for section in report.sections for element in section.elements):
        if isinstance(element, Text) and element.in_log:
            listener.info(element.text)
        elif isinstance(element, Table) and element.in_log:
            rows = [
                [cell.text for cell in row] for row in element.cells[: min(MAX_LOG_ROWS, element.max_rows)]
            ]
            ellipsis = [["..."] * len(element.header)] if len(rows) < len(element.rows) else []
            listener.table(element.title, [list(element.header), *rows, *ellipsis])
    if report.headline.table:
        for name, *cells in report.headline.table.cells[: report.headline.table.max_rows]:
            listener.info(f"{name.text}: {' '.join(cell.text for cell in cells)}")
    if report.headline.verdict:
        listener.info(report.headline.verdict)
    listener.info(report.summary)
