"""The adapter from a run's log, progress and cancellation to QgsProcessingFeedback."""

from html import escape

from qgis.core import QgsProcessingFeedback

from ...core.i18n import format_text_table
from ...core.runtime.run import Listener


class FeedbackListener(Listener):
    def __init__(self, feedback: QgsProcessingFeedback) -> None:
        self._feedback = feedback

    def info(self, text: str) -> None:
        self._feedback.pushInfo(text)

    def table(self, title: str, rows: list[list[str]]) -> None:
        if not hasattr(self._feedback, "pushFormattedMessage"):  # before QGIS 3.36
            super().table(title, rows)
            return
        body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
        html = f'<b>{escape(title)}</b><table border="1" cellspacing="0" cellpadding="2">{body}</table>'
        self._feedback.pushFormattedMessage(html, format_text_table(title, rows))

    def warn(self, text: str) -> None:
        self._feedback.pushWarning(text)

    def status(self, text: str) -> None:
        self._feedback.setProgressText(text)

    def progress(self, fraction: float) -> None:
        self._feedback.setProgress(100 * fraction)

    def cancelled(self) -> bool:
        return self._feedback.isCanceled()
