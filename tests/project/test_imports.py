import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest
from support import ROOT

# A package may import only itself and the packages of earlier rows.
LAYERS = [
    "core.i18n",
    "core.errors",
    "core.dependencies core.settings",
    "core.runtime core.kernels",
    "core.raster core.estimators",
    "core.sensors core.features core.output",
    "core.samples core.transfer",
    "core.model core.search core.assessment",
    "core.fractions",
    "core.results",
    "core.report core.synthetic",
    "core.workflows",
    "core.api",
    "algorithms",
    "provider",
]
LEVELS = {package: level for level, layer in enumerate(LAYERS) for package in layer.split()}
FORBIDDEN_IN_CORE = ("qgis", "PyQt", "processing", "multiprocessing", "pickle")


def parse_imports(source, package):
    """Return the absolute names imported anywhere in `source`, including "module.attribute" names."""
    names = set()
    for node in ast.walk(ast.parse(source, feature_version=(3, 11))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names |= {f"{module}.{alias.name}" for alias in node.names}
    return names


def get_package(name):
    parts = name.split(".")
    return ".".join(parts[1:3] if parts[1] == "core" else parts[1:2])


def find_violations(imports):
    violations = []
    for module, names in imports.items():
        package = get_package(module)
        if package not in LEVELS:
            violations.append(f"{module} has no level")
            continue
        for name in sorted(names - {"hyperveg.__version__"}):
            if name.startswith("hyperveg."):
                target = get_package(name)
                is_allowed = target == package or LEVELS.get(target, len(LAYERS)) < LEVELS[package]
            elif LEVELS[package] <= LEVELS["core.settings"]:
                is_allowed = name.partition(".")[0] in sys.stdlib_module_names
            else:
                is_allowed = True
            if not is_allowed or (package.startswith("core.") and name.startswith(FORBIDDEN_IN_CORE)):
                violations.append(f"{module} imports {name}")
    return violations


def check_acyclic(imports):
    graph = {
        module: {name if name in imports else name.rpartition(".")[0] for name in names}
        for module, names in imports.items()
    }
    TopologicalSorter(graph).prepare()


@pytest.fixture(scope="module")
def imports():
    names_by_module = {}
    for directory in ("algorithms", "core", "provider"):
        for path in (ROOT / directory).rglob("*.py"):
            parts = ("hyperveg", *path.relative_to(ROOT).with_suffix("").parts)
            module = ".".join(parts).removesuffix(".__init__")
            names_by_module[module] = parse_imports(path.read_bytes(), ".".join(parts[:-1]))
    assert not names_by_module.pop("hyperveg.core")
    assert "hyperveg.core.i18n.tr" in names_by_module["hyperveg.core.errors"]
    return names_by_module


def test_packages_import_only_lower_levels(imports):
    assert find_violations(imports) == []


def test_modules_have_no_import_cycle(imports):
    check_acyclic(imports)


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("core.kernels.forest", "from ..search.problem import FoldTask"),
        ("core.kernels.forest", "from ..runtime import run"),
        ("core.model.model", "def load():\n    from .. import search"),
        ("core.i18n", "from .errors import Cancelled"),
        ("core.settings.scene", "import numpy"),
        ("core.raster.grid", "from qgis.core import QgsPoint"),
        ("core.api", "import hyperveg.algorithms.classify"),
        ("algorithms.classify", "from ..provider import plugin"),
        ("core.unlisted.module", ""),
    ],
)
def test_find_violations_reports_forbidden_import(module, source):
    module = f"hyperveg.{module}"
    (violation,) = find_violations({module: parse_imports(source, module.rpartition(".")[0])})
    assert violation.startswith(module)


def test_check_acyclic_detects_cycle():
    sources = {"package.a": "from . import c, b", "package.b": "from .a import function"}
    with pytest.raises(CycleError):
        check_acyclic({module: parse_imports(source, "package") for module, source in sources.items()})


@pytest.mark.qgis
def test_provider_imports_no_scientific_library():
    script = "import sys, qgis.core; preloaded = set(sys.modules); import hyperveg.provider.plugin"
    script += "; print(*set(sys.modules) - preloaded)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "hyperveg.algorithms.classify" in modules
    assert not modules & {"numpy", "scipy", "sklearn", "osgeo", "matplotlib", "jinja2", "numba"}


def test_workflows_without_training_do_not_import_scikit_learn():
    names = "apply_model, assess_map, mnf, sample_scene, separability, split_samples, stack, texture"
    script = f"import sys; from hyperveg.core.workflows import {names}; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
