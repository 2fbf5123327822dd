import ast
import runpy
import sys

import pytest
from support import ROOT


def test_package_init_parses_on_python_3_7():
    assert ast.parse((ROOT / "__init__.py").read_bytes(), feature_version=(3, 7)).body


@pytest.mark.parametrize("minor_version", [7, 10])
def test_import_rejects_python_below_3_11(monkeypatch, minor_version):
    expected = f"requires Python 3.11 or later, but this is Python 3.{minor_version}\\."
    with pytest.raises(ImportError, match=expected), monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, minor_version, 4, "final", 0))
        runpy.run_path(str(ROOT / "__init__.py"))
