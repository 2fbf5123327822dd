"""The message format of both requests and replies: a header line, then named arrays as NPZ."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import IO, Any

import numpy as np

HEADER_PREFIX = b"hyperveg-message "


def write_message(stream: IO[bytes], kernel_name: str, arrays: Mapping[str, Any]) -> None:
    payload = io.BytesIO()
    np.savez(payload, **arrays)
    stream.write(b"\n%b%b %d\n" % (HEADER_PREFIX, kernel_name.encode(), payload.tell()))
    stream.write(payload.getbuffer())
    stream.flush()


def read_message(stream: IO[bytes]) -> tuple[str, dict[str, np.ndarray]]:
    """Return the kernel name and the arrays, or raise EOFError if the stream ends first.

    Text before the header is skipped, since Python's start-up scripts may print to standard output.
    """
    for line in stream:
        if line.startswith(HEADER_PREFIX):
            _, kernel_name, byte_count = line.split()
            if len(payload := stream.read(int(byte_count))) == int(byte_count):
                return kernel_name.decode(), dict(np.load(io.BytesIO(payload), allow_pickle=False))
    raise EOFError
