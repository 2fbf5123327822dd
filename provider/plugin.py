"""The object that QGIS loads."""

import traceback
from collections.abc import Callable
from typing import Any

from qgis.core import QgsApplication, QgsMessageLog

from .provider import HyperVegProvider
from .translation import install_translation


class HyperVegPlugin:
    def __init__(self, iface: Any) -> None:
        self._iface = iface
        # Held so that Python does not collect the provider while QGIS uses it.
        self._provider: HyperVegProvider | None = None
        self._cleanup_callbacks: list[Callable[[], object]] = []

    def initProcessing(self) -> None:
        """Register the provider. `qgis_process` calls only this method."""
        self.unload()
        self._install_optional(install_translation)
        provider = self._provider = HyperVegProvider()
        registry = QgsApplication.processingRegistry()
        if registry.addProvider(provider):
            # By id, because QGIS may have deleted the provider when it shuts down.
            self._cleanup_callbacks.append(lambda: registry.removeProvider(HyperVegProvider.ID))
            provider.refreshAlgorithms()

    def initGui(self) -> None:
        self.initProcessing()
        self._install_optional(self._install_actions)

    def unload(self) -> None:
        while self._cleanup_callbacks:
            self._cleanup_callbacks.pop()()
        self._provider = None

    def _install_actions(self) -> Callable[[], object]:
        from .actions import register_actions

        return register_actions(self._iface)

    def _install_optional(self, install: Callable[[], Callable[[], object]]) -> None:
        """Call `install` and log a failure: an exception would make QGIS discard the whole plugin."""
        try:
            self._cleanup_callbacks.append(install())
        except Exception:
            QgsMessageLog.logMessage(traceback.format_exc(), "HyperVeg")
