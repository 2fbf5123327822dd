"""Limit BLAS to one thread, since a run has its own thread pool and rounding depends on the thread count.

QGIS for Windows lacks threadpoolctl, and a map must not depend on whether it is installed.
"""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

# Extension modules that are linked to each package's BLAS.
LINKED_MODULES = ("numpy.linalg._umath_linalg", "scipy.linalg.cython_blas")
# The getter and the setter of the thread count. Wheels rename OpenBLAS's symbols.
THREAD_FUNCTIONS = [
    (f"{prefix}openblas_get_num_threads{suffix}", f"{prefix}openblas_set_num_threads{suffix}")
    for prefix in ("", "scipy_")
    for suffix in ("", "64_")
] + [("MKL_Get_Max_Threads", "MKL_Set_Num_Threads")]

_lock = threading.Lock()
_limits = ExitStack()
_active_runs: list[None] = []


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Limit the loaded BLAS libraries for the whole process, until the last concurrent run exits."""
    with _lock:
        for library in _open_libraries():
            for getter, setter in THREAD_FUNCTIONS:
                if hasattr(library, setter):
                    _limits.callback(getattr(library, setter), getattr(library, getter)())
                    getattr(library, setter)(1)
        _active_runs.append(None)
    try:
        yield
    finally:
        with _lock:
            _active_runs.pop()
            if not _active_runs:
                _limits.close()


def _open_libraries() -> Iterator[ctypes.CDLL]:
    for name in LINKED_MODULES:
        if module_file := getattr(sys.modules.get(name), "__file__", None):
            yield ctypes.CDLL(module_file)
            # Windows does not look up symbols in a module's dependencies, which a wheel keeps here.
            library_directory = Path(module_file).parents[1].with_suffix(".libs")
            yield from (ctypes.CDLL(str(path)) for path in library_directory.glob("*openblas*.dll"))
