"""A missing library is reported by the check that precedes a run."""

import sys

import numpy as np
import pytest
import sklearn
from support import read_raster

from hyperveg.core.dependencies import SCIKIT_LEARN

pytestmark = pytest.mark.smoke


@pytest.fixture
def check_parameters(application, context, classify_parameters):
    def check_values(name, **overrides):
        algorithm = application.processingRegistry().createAlgorithmById(f"hyperveg:{name}")
        parameters = {key: str(value) for key, value in {**classify_parameters, **overrides}.items()}
        return algorithm.checkParameterValues(parameters, context)

    return check_values


@pytest.mark.parametrize("name", ["classify", "comparemethods", "paperworkflow"])
def test_check_reports_missing_scikit_learn(check_parameters, monkeypatch, name):
    monkeypatch.setitem(sys.modules, "sklearn.tree", None)
    is_valid, message = check_parameters(name)
    assert not is_valid
    assert message.endswith(f"python -m pip install --upgrade scikit-learn numpy=={np.__version__}")


@pytest.mark.parametrize(
    ("version", "expected"), [("0.24.2", False), ("1.1.3", False), ("1.2.0", True), ("1.10.0rc1", True)]
)
def test_check_compares_versions_numerically(check_parameters, monkeypatch, version, expected):
    monkeypatch.setattr(sklearn, "__version__", version)
    is_valid, message = check_parameters("classify")
    assert is_valid == expected
    assert (version in message) != expected


def test_check_requires_jinja_only_for_html_output(check_parameters, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "jinja2", None)
    assert check_parameters("classify")[0]
    is_valid, message = check_parameters("classify", OUTPUT_HTML=tmp_path / "report.html")
    assert not is_valid
    assert "jinja2" in message


def test_check_never_recommends_replacing_gdal(check_parameters, monkeypatch):
    monkeypatch.setitem(sys.modules, "osgeo.gdal", None)
    _, message = check_parameters("mnf")
    assert "gdal" in message
    assert "pip install" not in message


def test_applymodel_runs_without_scikit_learn(run_algorithm, classify_parameters, monkeypatch, tmp_path):
    trained = run_algorithm("classify", **classify_parameters, OUTPUT_MODEL=tmp_path / "site.hvmodel")
    for module_name in [name for name in sys.modules if name.partition(".")[0] == "sklearn"]:
        monkeypatch.setitem(sys.modules, module_name, None)
    applied = run_algorithm(
        "applymodel",
        MODEL=trained["OUTPUT_MODEL"],
        INPUT=classify_parameters["INPUT"],
        OUTPUT=tmp_path / "b.tif",
    )
    np.testing.assert_array_equal(read_raster(applied["OUTPUT"]), read_raster(trained["OUTPUT"]))


def test_only_the_papers_method_requires_scikit_learn(application):
    algorithms = application.processingRegistry().providerById("hyperveg").algorithms()
    names = {item.name() for item in algorithms if SCIKIT_LEARN in getattr(item, "LIBRARIES", ())}
    assert names - {"paperworkflow"} == {"classify", "comparemethods"}
