"""Equal slots of bytes, in memory if they are few, and otherwise in a temporary file."""

from __future__ import annotations

import mmap
import shutil
import tempfile
import threading
import weakref

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr

MAX_MEMORY_BYTES = 64 << 20
MAX_FILE_BYTES = 4 << 30
MAX_FREE_SPACE_FRACTION = 0.1


class MemoryStorage:
    def __init__(self, slot_count: int, slot_bytes: int) -> None:
        self.slot_count, self._slots = slot_count, np.empty((slot_count, slot_bytes), np.uint8)

    def write(self, slot_index: int, offset: int, values: np.ndarray) -> None:
        self._slots[slot_index, offset : offset + values.nbytes] = values.ravel().view(np.uint8)

    def get_bytes(self, slot_index: int, byte_count: int) -> np.ndarray:
        return self._slots[slot_index, :byte_count]


class FileStorage:
    """The operating system caches the file, and deletes it even if the process is killed."""

    def __init__(self, slot_count: int, slot_bytes: int) -> None:
        self.slot_count, self._lock = slot_count, threading.Lock()
        self._slot_bytes = -(-slot_bytes // mmap.ALLOCATIONGRANULARITY) * mmap.ALLOCATIONGRANULARITY
        self._file = tempfile.TemporaryFile(prefix="hyperveg-")  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def write(self, slot_index: int, offset: int, values: np.ndarray) -> None:
        try:
            with self._lock:
                self._file.seek(slot_index * self._slot_bytes + offset)
                self._file.write(values.data)
                self._file.flush()
        except OSError as error:
            raise HyperVegError(
                tr(
                    "Decoded pixels cannot be written to the temporary directory '{path}' ({reason}).",
                    path=tempfile.gettempdir(),
                    reason=error.strerror,
                )
            ) from error

    def get_bytes(self, slot_index: int, byte_count: int) -> np.ndarray:
        """Map the slot for the lifetime of the result, so that resident memory does not grow."""
        offset = slot_index * self._slot_bytes
        # On Windows, mapping moves the file position.
        with self._lock:
            mapping = mmap.mmap(self._file.fileno(), byte_count, access=mmap.ACCESS_READ, offset=offset)
        return np.frombuffer(mapping, np.uint8)


def create_storage(slot_count: int, slot_bytes: int) -> MemoryStorage | FileStorage:
    """Return storage with at least one and at most `slot_count` slots."""
    byte_limit = 0.0
    if slot_count * slot_bytes > MAX_MEMORY_BYTES:
        free_bytes = shutil.disk_usage(tempfile.gettempdir()).free
        byte_limit = min(MAX_FILE_BYTES, MAX_FREE_SPACE_FRACTION * free_bytes)
    if byte_limit > max(MAX_MEMORY_BYTES, slot_bytes):
        return FileStorage(min(slot_count, int(byte_limit // slot_bytes)), slot_bytes)
    return MemoryStorage(min(slot_count, max(MAX_MEMORY_BYTES // slot_bytes, 1)), slot_bytes)
