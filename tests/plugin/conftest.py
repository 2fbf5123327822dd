"""Real QGIS, in this process and as `qgis_process`."""

import pytest
from qgis.core import QgsApplication, QgsProcessingContext, QgsProcessingFeedback, QgsProject

import hyperveg


@pytest.fixture(scope="session")
def plugin():
    return hyperveg.classFactory(None)


@pytest.fixture(scope="session")
def application(plugin, tmp_path_factory):
    application = QgsApplication([], True, str(tmp_path_factory.mktemp("profile")))
    application.initQgis()
    plugin.initProcessing()
    yield application
    plugin.unload()


@pytest.fixture
def project(application):
    yield QgsProject.instance()
    QgsProject.instance().clear()


@pytest.fixture
def context(project):
    context = QgsProcessingContext()
    context.setProject(project)
    return context


@pytest.fixture
def run_algorithm(context):
    """Return a function that calls `processing.run` and raises on failure."""
    import processing

    def run_algorithm(name, **parameters):
        parameters = {
            key: str(value) if hasattr(value, "stem") else value for key, value in parameters.items()
        }
        return processing.run(f"hyperveg:{name}", parameters, None, QgsProcessingFeedback(), context, True)

    return run_algorithm


@pytest.fixture
def classify_parameters(synthetic_scene, tmp_path):
    """Return the parameters of a fast `classify` run without a search."""
    return {
        "INPUT": synthetic_scene.cube,
        "TRAINING": synthetic_scene.samples,
        "CLASS_FIELD": "class",
        "OPTIMIZER": 0,
        "TREES": 15,
        "OUTPUT": str(tmp_path / "map.tif"),
    }
