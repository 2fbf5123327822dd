"""Start the worker process."""

from __future__ import annotations

import hashlib
import os
import subprocess  # nosec B404
import sys
from pathlib import Path
from typing import IO

from ...i18n import tr
from .interpreter import find_python

# The plugin directory may have any name, so it is imported by path. The parent's sys.path
# replaces the worker's, because QGIS and its plugins add library directories at run time.
_BOOTSTRAP = """
import sys
package, *sys.path[:] = sys.argv[1:]
from importlib.util import module_from_spec, spec_from_file_location
sys.modules["scipy"] = None  # Numba would import it for linear algebra, which no kernel uses.
sys.modules["hyperveg"] = module_from_spec(spec_from_file_location("hyperveg", package))
from hyperveg.core.runtime.worker.server import serve_requests
serve_requests()
"""
_PACKAGE_DIRECTORY = Path(__file__).resolve().parents[3]


def start_worker(log_file: IO[bytes]) -> subprocess.Popen[bytes]:
    """Start the server with pipes for requests and replies, and with `log_file` as standard error."""
    python = find_python()
    if python is None:
        raise FileNotFoundError(
            tr("no Python interpreter was found beside {program}", program=sys.executable)
        )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(get_cache_directory()), "OPENBLAS_NUM_THREADS": "1"}
    if python != Path(sys.executable or "") and sys.prefix == sys.base_prefix:
        # A bundled interpreter may depend on QGIS for the location of its standard library.
        environment["PYTHONHOME"] = sys.prefix
    # Safe: QGIS's own Python runs the fixed code above, without a shell and with no input from the user.
    return subprocess.Popen(  # nosec B603
        [str(python), "-c", _BOOTSTRAP, str(_PACKAGE_DIRECTORY / "__init__.py"), *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log_file,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def get_cache_directory() -> Path:
    """Return the directory of compiled code, named by a hash of all kernel sources.

    Numba detects changes only in the file of a cached function, not in the files of its callees.
    """
    paths = sorted(_PACKAGE_DIRECTORY.glob("core/kernels/*.py"))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()
    return Path(os.environ.get("NUMBA_CACHE_DIR") or _get_user_cache_directory(), "hyperveg", digest[:12])


def _get_user_cache_directory() -> str:
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Caches")
    return os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
