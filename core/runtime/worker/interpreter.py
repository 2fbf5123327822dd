"""Find the Python interpreter that belongs to the running program, which may be QGIS itself."""

from __future__ import annotations

import os
import sys
from pathlib import Path


def find_python() -> Path | None:
    """Return the first interpreter of this installation. PATH is ignored: it may hold another version."""
    versioned_name = "python{}.{}".format(*sys.version_info)
    program = Path(sys.executable or "")
    candidates = [program] if program.name.lower().startswith("python") else []
    # The prefix comes first: OSGeo4W has the interpreter in apps/Python3xx, and only a launcher beside QGIS.
    prefixes = [Path(sys.exec_prefix), Path(sys.base_exec_prefix)]
    directories = [
        directory for prefix in prefixes for directory in (prefix, prefix / "bin", prefix / "Scripts")
    ]
    # A macOS bundle has it in the directory of QGIS, or in its bin subdirectory.
    directories += [program.parent, program.parent / "bin"]
    for name in (versioned_name, "python3", "python.exe", "python"):
        candidates += [directory / name for directory in directories if directory.is_absolute()]
    return next((path for path in candidates if path.is_file() and os.access(path, os.X_OK)), None)
