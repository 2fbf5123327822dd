"""Writing of a result to the log and to the requested HTML and JSON files."""

from __future__ import annotations

import platform
from typing import Any

from ... import __version__
from ..dependencies import JINJA, MATPLOTLIB, get_library_versions, require_libraries
from ..i18n import tr
from ..output.tables import write_json
from ..runtime.output_transaction import OutputTransaction, write_text
from ..runtime.run import Run
from ..settings.scene import FilePath
from .elements import Report, Section, Text
from .log import log_report
from .settings_section import build_settings_section


class ReportWriter:
    def __init__(
        self, transaction: OutputTransaction, html_path: FilePath | None, json_path: FilePath | None
    ) -> None:
        self._html_path, self._json_path = map(transaction.stage_optional_file, (html_path, json_path))
        if html_path:
            require_libraries(JINJA, MATPLOTLIB)

    def write(self, report: Report, content: dict[str, Any], run: Run) -> None:
        versions = {"hyperveg": __version__, "python": platform.python_version(), **get_library_versions()}
        if self._html_path:
            from .html import render_html

            warnings = [text for text in run.warnings if text not in run.routine_warnings]
            notes = [Text(text) for text in run.warnings if text in run.routine_warnings]
            appendices = [Section(tr("Notes"), notes), build_settings_section(report.settings, versions)]
            write_text(
                self._html_path, run.call_cancellable(lambda: render_html(report, warnings, appendices))
            )
        if self._json_path:
            write_json(self._json_path, {**content, "warnings": run.warnings, "versions": versions})
        log_report(report, run.listener)
