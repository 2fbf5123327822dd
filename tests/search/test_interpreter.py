import sys

import pytest

from hyperveg.core.runtime.worker.interpreter import find_python

VERSIONED_NAME = "python{}.{}".format(*sys.version_info)


@pytest.mark.parametrize(
    ("program", "prefix", "expected", "alternative"),
    [
        ("bin/qgis-bin.exe", "apps/Python312", "apps/Python312/python.exe", "bin/python.exe"),
        ("bin/qgis-bin.exe", "apps/Python312", "apps/Python312/python.exe", "bin/python3.exe"),
        ("MacOS/QGIS", "MacOS", "MacOS/bin/python3", "MacOS/python"),
        ("MacOS/QGIS", "Frameworks", f"MacOS/{VERSIONED_NAME}", "MacOS/python3"),
        ("usr/bin/qgis", "usr", f"usr/bin/{VERSIONED_NAME}", "usr/bin/python3"),
        ("venv/bin/python", "usr", "venv/bin/python", f"usr/bin/{VERSIONED_NAME}"),
    ],
)
def test_find_python_selects_interpreter_of_installation(
    tmp_path, monkeypatch, program, prefix, expected, alternative
):
    for name in (program, expected, alternative):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    monkeypatch.setattr(sys, "executable", str(tmp_path / program))
    monkeypatch.setattr(sys, "exec_prefix", str(tmp_path / prefix))
    monkeypatch.setattr(sys, "base_exec_prefix", str(tmp_path / prefix))
    assert find_python() == tmp_path / expected
