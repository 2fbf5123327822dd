"""A first-use scenario for the QGIS desktop. It writes observations.json and screenshots."""

import faulthandler
import json
import os
import sys
import traceback
from pathlib import Path

import processing
import qgis.utils
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from processing.modeler.ModelerUtils import ModelerUtils
from processing.tools.dataobjects import createContext
from qgis.core import QgsApplication, QgsProject
from qgis.gui import QgsModelDesignerDialog
from qgis.PyQt.QtCore import QEvent, QEventLoop, QTimer
from qgis.PyQt.QtWidgets import QApplication, QDockWidget, QTextEdit

OUTPUT_DIRECTORY = Path(os.environ["HYPERVEG_SCENARIO_DIRECTORY"])
window, project = qgis.utils.iface.mainWindow(), QgsProject.instance()
registry = QgsApplication.processingRegistry()
observations = {"dialog_class_fields": {}, "ran_in_task": {}}


def process_events(seconds=0.3):
    loop = QEventLoop()
    QTimer.singleShot(int(1000 * seconds), loop.quit)
    loop.exec()


def save_screenshot(widget, name):
    process_events()
    widget.grab().save(str(OUTPUT_DIRECTORY / f"{name}.png"))


def read_log(dialog):
    return dialog.findChild(QTextEdit, "txtLog").toPlainText()


def get_layer(name):
    return project.mapLayersByName(name)[0]


def run_dialog(name, parameters, cancel_on_log_text=None):
    dialog = processing.createAlgorithmDialog(f"hyperveg:{name}", parameters)
    dialog.resize(900, 720)
    dialog.show()
    save_screenshot(dialog, f"{name}-dialog")
    observations["dialog_class_fields"][name] = dialog.createProcessingParameters().get("CLASS_FIELD")
    dialog.runButton().click()
    # On the main thread, the algorithm would have finished before `click` returned.
    observations["ran_in_task"][name] = not dialog.runButton().isEnabled()
    while not dialog.runButton().isEnabled():
        process_events(0.05)
        if cancel_on_log_text and cancel_on_log_text in read_log(dialog):
            dialog.cancelButton().click()
    save_screenshot(dialog, f"{name}-log")
    log = read_log(dialog)
    dialog.close()
    return log


def get_renderer_types():
    return {layer.name(): layer.renderer().type() for layer in project.mapLayers().values()}


def get_legend():
    return {entry.label: entry.color.name() for entry in get_layer("Vegetation map").renderer().classes()}


def create_map():
    run_dialog("samplescene", {"SIZE": 24})
    save_screenshot(window, "scene")
    scene = {
        "INPUT": get_layer("Synthetic cube").id(),
        "TEXTURE_SOURCE": get_layer("Synthetic pan band").id(),
        "TRAINING": get_layer("Synthetic samples").id(),
    }
    observations["log"] = run_dialog(
        "mapvegetation",
        {**scene, "TREES": 9, "SAMPLES_PER_CLASS": 50, "OUTPUT_CONFIDENCE": "TEMPORARY_OUTPUT"},
    )
    observations["renderers"] = get_renderer_types()
    observations["legend"] = get_legend()
    project.removeMapLayer(get_layer("Confidence"))
    process_events(1)
    save_screenshot(window, "map")
    project.removeMapLayer(get_layer("Vegetation map"))
    return scene


def run_batch(scene):
    dialog = BatchAlgorithmDialog(registry.createAlgorithmById("hyperveg:glcmtexture"), window)
    panel = dialog.mainWidget()
    panel.addRow(2 - panel.batchRowCount())
    for row in range(2):
        for wrapper in filter(None, panel.wrappers[row]):
            value = {"INPUT": scene["TEXTURE_SOURCE"], "WINDOWS": ("3", "3,5")[row]}.get(
                wrapper.parameterDefinition().name()
            )
            if value:
                wrapper.setParameterValue(value, createContext())
        panel.tblParameters.cellWidget(row + 1, panel.parameter_to_column["OUTPUT"]).setValue(
            str(OUTPUT_DIRECTORY / f"batch{row}.tif")
        )
    dialog.show()
    save_screenshot(dialog, "batch")
    dialog.runAlgorithm()
    while not dialog.runButton().isEnabled():
        process_events()
    dialog.close()


def find_plugin_menus():
    return [
        action.menu() for action in qgis.utils.iface.pluginMenu().actions() if action.text() == "HyperVeg"
    ]


def open_model():
    find_plugin_menus()[0].actions()[0].trigger()
    (modeler,) = (
        widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QgsModelDesignerDialog)
    )
    modeler.resize(1500, 850)
    save_screenshot(modeler, "modeler")
    observations["model_steps"] = sorted(modeler.model().childAlgorithms())
    observations["model_is_valid"] = modeler.model().validate()[0]
    modeler.model().toFile(str(Path(ModelerUtils.modelsFolders()[0], "copy.model3")))
    modeler.close()
    # The event loop that would delete the closed dialog is blocked until the scenario ends.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    observations["saved_model_count"] = len(registry.providerById("model").algorithms())


def reload_plugin():
    qgis.utils.unloadPlugin("hyperveg")
    observations["unloaded"] = registry.providerById("hyperveg") is None and not find_plugin_menus()
    qgis.utils.loadPlugin("hyperveg")
    qgis.utils.startPlugin("hyperveg")
    observations["algorithms_after_reload"] = len(registry.providerById("hyperveg").algorithms())


def run_scenario():
    # QGIS would show an exception in a dialog, and wait.
    sys.excepthook = lambda *error: observations.update(error="".join(traceback.format_exception(*error)))
    try:
        window.resize(1400, 860)
        toolbox = window.findChild(QDockWidget, "ProcessingToolbox")
        toolbox.show()
        toolbox.searchBox.setText("hyperveg")
        scene = create_map()
        observations["cancelled_log"] = run_dialog(
            "classify", {**scene, "ITERATIONS": 100_000}, cancel_on_log_text="feature sets a second"
        )
        observations["map_after_cancel"] = "Vegetation map" in get_renderer_types()
        run_dialog("paperworkflow", {**scene, "ITERATIONS": 2})
        observations["model_renderers"] = get_renderer_types()
        observations["model_legend"] = get_legend()
        run_batch(scene)
        open_model()
        reload_plugin()
    except Exception:
        observations["error"] = traceback.format_exc()
    (OUTPUT_DIRECTORY / "observations.json").write_text(json.dumps(observations, indent=1))
    # A normal exit would ask whether to save the project.
    os._exit(0)


faulthandler.dump_traceback_later(240, exit=True, file=2)
QTimer.singleShot(500, run_scenario)
