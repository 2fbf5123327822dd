"""Write failures caused by the operating system's file size limit."""

import signal
from contextlib import contextmanager

import pytest


@contextmanager
def limit_file_size(byte_count):
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}
