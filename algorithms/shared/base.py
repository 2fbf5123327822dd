"""The base class of the algorithms."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputDefinition,
)
from qgis.PyQt.QtGui import QIcon

from ...core.dependencies import GDAL, NUMPY, REPORT_LIBRARIES, Library, require_libraries
from ...core.errors import Cancelled, HyperVegError
from ...core.i18n import tr
from ...core.runtime.run import Run
from .feedback import FeedbackListener
from .groups import get_group_title, get_icon_path
from .manual import write_help_page
from .parameter_builder import ParameterBuilder
from .parameter_reader import ParameterReader

Results = dict[str, Any]
Job = Callable[[Run], Results | None]


class BaseAlgorithm(QgsProcessingAlgorithm):
    """`prepare_job` runs on the main thread and reads the layers. The job it returns may run on any thread.

    Jobs import core when they start, so that loading the provider is fast and cannot fail.
    """

    NAME = ""
    GROUP = ""
    LIBRARIES: tuple[Library, ...] = ()

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        raise NotImplementedError

    def prepare_job(self, reader: ParameterReader) -> Job:
        raise NotImplementedError

    @classmethod
    def check_libraries(cls, writes_report: bool) -> None:
        """Raise HyperVegError if a library that this algorithm needs cannot be imported."""
        require_libraries(NUMPY, GDAL, *cls.LIBRARIES, *(REPORT_LIBRARIES if writes_report else ()))

    def name(self) -> str:
        return self.NAME

    def groupId(self) -> str:
        return self.GROUP

    def group(self) -> str:
        return get_group_title(self.GROUP)

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return get_icon_path(self.GROUP)

    def helpUrl(self) -> str:
        return write_help_page(self)

    def createInstance(self) -> BaseAlgorithm:
        return type(self)()

    def initAlgorithm(self, configuration: Any = None) -> None:
        def add_definition(definition: Any) -> None:
            is_output = isinstance(definition, QgsProcessingOutputDefinition)
            (self.addOutput if is_output else self.addParameter)(definition)

        self.declare_parameters(ParameterBuilder(add_definition))

    def checkParameterValues(
        self, parameters: dict[str, Any], context: QgsProcessingContext
    ) -> tuple[bool, str]:
        try:
            reader = ParameterReader(self, parameters, context)
            self.check_libraries(writes_report=reader.has_value("OUTPUT_HTML"))
        except HyperVegError as error:
            return False, str(error)
        return super().checkParameterValues(reader.parameters, context)

    def prepareAlgorithm(
        self, parameters: dict[str, Any], context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> bool:
        # Raised here, an error would reach scripts only as "There were errors executing the algorithm".
        self._prepare_error: HyperVegError | None = None
        try:
            self._reader = ParameterReader(self, parameters, context)
            self._job = self.prepare_job(self._reader)
        except HyperVegError as error:
            self._prepare_error = error
        return True

    def processAlgorithm(
        self, parameters: dict[str, Any], context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Results:
        try:
            if self._prepare_error:
                raise self._prepare_error
            # A model runs its steps without calling checkParameterValues.
            self.check_libraries(writes_report="OUTPUT_HTML" in self._reader.output_paths)
            self._reader.set_context(context)
            thread_count = self._reader.read_integer("THREADS") if self.parameterDefinition("THREADS") else 0
            results = self._job(Run(FeedbackListener(feedback or QgsProcessingFeedback()), thread_count))
        except HyperVegError as error:
            raise QgsProcessingException(str(error)) from None
        except Cancelled:
            raise QgsProcessingException(tr("Canceled. No output was written.")) from None
        # An undefined metric is NaN, which JSON cannot represent.
        metrics = {key: None if value != value else value for key, value in (results or {}).items()}
        return {**self._reader.output_paths, **metrics}
