"""The menu action that opens a copy of the shipped model. QGIS offers no Edit on a plugin's models.

It is in the Plugins menu because the API for Toolbox actions differs between QGIS versions.
"""

from collections.abc import Callable
from typing import Any

from qgis.core import QgsApplication
from qgis.PyQt.QtWidgets import QAction

from ..algorithms.paper_workflow import PaperWorkflowAlgorithm
from ..core.i18n import tr

MENU_TITLE = "HyperVeg"


def open_model_copy() -> None:
    from processing.modeler.ModelerDialog import ModelerDialog

    dialog = ModelerDialog.create(PaperWorkflowAlgorithm().create_editable_copy())
    dialog.destroyed.connect(_refresh_saved_models)
    dialog.show()


def register_actions(iface: Any) -> Callable[[], None]:
    """Add the action to the Plugins menu, and return the function that removes it."""
    action = QAction(
        QgsApplication.getThemeIcon("/processingModel.svg"),
        tr("Open a Copy of the Paper's Workflow in the Modeler"),
    )
    action.triggered.connect(open_model_copy)
    iface.addPluginToMenu(MENU_TITLE, action)
    return lambda: iface.removePluginMenu(MENU_TITLE, action)


def _refresh_saved_models() -> None:
    # The provider is already removed if the modeler closes because QGIS exits.
    if provider := QgsApplication.processingRegistry().providerById("model"):
        provider.refreshAlgorithms()
