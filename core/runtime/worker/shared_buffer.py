"""Pass a large array to the worker through a memory-mapped temporary file, which is faster than the pipe.

The standard library's shared memory starts a process from `sys.executable`, which may be QGIS itself.
"""

from __future__ import annotations

import mmap
import os
import tempfile
from functools import cache

import numpy as np

_REFERENCE_SUFFIX = ".shared"


class SharedBuffer:
    """Holds one array of at most `byte_count` bytes at a time. The file is deleted on closing."""

    def __init__(self, byte_count: int) -> None:
        self._file = tempfile.NamedTemporaryFile(prefix="hyperveg-")  # noqa: SIM115
        # With a sparse file, a full disk would raise SIGBUS later instead of OSError here.
        self._file.write(bytes(byte_count))
        self._file.flush()
        self._memory = mmap.mmap(self._file.fileno(), byte_count)

    def share_array(self, name: str, array: np.ndarray) -> dict[str, np.ndarray]:
        """Copy `array` to the buffer, and return the request arguments that refer to it as `name`."""
        np.ndarray(array.shape, array.dtype, self._memory)[...] = array
        return {
            name + _REFERENCE_SUFFIX: np.array([self._file.name, array.dtype.str, *map(str, array.shape)])
        }

    def close(self) -> None:
        self._memory.close()
        self._file.close()


def resolve_shared_arrays(arguments: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Return `arguments` with each reference from `share_array` replaced by a view of its array."""
    resolved = {}
    for key, array in arguments.items():
        if key.endswith(_REFERENCE_SUFFIX):
            path, dtype, *shape = array.tolist()
            array = np.ndarray(tuple(map(int, shape)), dtype, _map_file(path))
        resolved[key.removesuffix(_REFERENCE_SUFFIX)] = array
    return resolved


@cache
def _map_file(path: str) -> mmap.mmap:
    # Windows opens a file that is deleted on closing only with the same flag.
    with open(os.open(path, os.O_RDWR | getattr(os, "O_TEMPORARY", 0)), "r+b") as file:
        return mmap.mmap(file.fileno(), 0)
