import configparser
import sys

import pytest
from qgis.core import QgsProcessingParameterDefinition
from support import ROOT

import hyperveg

pytestmark = pytest.mark.smoke
Flag = QgsProcessingParameterDefinition.Flag
MASK_KEYS = {"MASK", "MASK_RASTER", "MASK_VALUES"}
# For each algorithm id, the terms that its help must contain.
HELP_TERMS = {
    "mapvegetation": ("cross-validation", "validation samples"),
    "mapfractions": ("spectral library", "held-out"),
    "classify": ("Shuai", "random forest"),
    "comparemethods": ("optimizer", "significant"),
    "applymodel": ("wavelength", "units"),
    "applymodeltoscenes": ("mosaic", "paired by name"),
    "paperworkflow": ("Shuai", "640 MB"),
    "importscene": ("cloud mask", "radiance"),
    "glcmtexture": ("co-occurrence", "160 bands"),
    "mnf": ("Green", "noise"),
    "stackfeatures": (".vrt", "wavelengths"),
    "separability": ("Jeffries-Matusita", "held-out"),
    "accuracy": ("confusion matrix", "not trained on"),
    "importsamples": ("plot table", "label raster"),
    "generalizemap": ("minimum mapping unit", "Nodata"),
    "designsample": ("random pixels", "map hidden"),
    "suggestsamples": ("uncertain between", "unlike any sample"),
    "splitsamples": ("whole polygons", "seed"),
    "samplescene": ("synthetic", "no real place"),
}


@pytest.fixture
def algorithms(application):
    return {
        item.name(): item for item in application.processingRegistry().providerById("hyperveg").algorithms()
    }


def test_provider_lists_all_algorithms_in_order_of_work(algorithms):
    assert set(algorithms) == set(HELP_TERMS)
    names = ["importscene", "importsamples", "mapvegetation", "accuracy", "classify", "mnf"]
    titles = [algorithms[name].group() for name in names]
    assert titles == sorted(set(titles))
    assert titles[2] == "3. Map vegetation"


@pytest.mark.parametrize("name", HELP_TERMS)
def test_algorithm_has_icon_tags_help_and_few_basic_parameters(algorithms, name):
    algorithm = algorithms[name]
    assert not algorithm.icon().pixmap(16).isNull()
    assert len(algorithm.tags()) > 2
    assert [term for term in HELP_TERMS[name] if term not in algorithm.shortHelpString()] == []
    visible_parameters = [
        item for item in algorithm.parameterDefinitions() if not item.flags() & Flag.FlagHidden
    ]
    assert [item.name() for item in visible_parameters if not item.help()] == []
    inputs = [item for item in visible_parameters if not item.isDestination()]
    basic_keys = {item.name() for item in inputs if not item.flags() & Flag.FlagAdvanced}
    assert len(basic_keys - MASK_KEYS) <= 7
    assert basic_keys & MASK_KEYS == (MASK_KEYS if algorithm.parameterDefinition("MASK") else set())


def test_init_gui_registers_provider_when_actions_fail(plugin, application, monkeypatch):
    monkeypatch.setitem(sys.modules, "hyperveg.provider.actions", None)
    messages = []
    log_signal = application.messageLog().messageReceived
    connection = log_signal.connect(lambda message, *_: messages.append(message))
    plugin.unload()
    assert application.processingRegistry().providerById("hyperveg") is None
    plugin.initGui()
    log_signal.disconnect(connection)
    provider = application.processingRegistry().providerById("hyperveg")
    assert {algorithm.name() for algorithm in provider.algorithms()} == set(HELP_TERMS)
    assert any("hyperveg.provider.actions" in message for message in messages)


def test_metadata_version_matches_package():
    metadata = configparser.ConfigParser()
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    assert metadata["general"]["version"] == hyperveg.__version__
