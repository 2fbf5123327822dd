"""The main loop of the worker process."""

from __future__ import annotations

import os
import sys
import threading
from collections import defaultdict
from importlib import import_module
from queue import Queue
from typing import IO, Any

from .protocol import read_message, write_message
from .shared_buffer import resolve_shared_arrays


def serve_requests() -> None:
    """Call the kernel that each request names, and reply with its arrays. An exception ends the process."""
    # On Windows, loading a library hangs while standard input is being read, so a duplicate is read.
    request_stream, reply_stream = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # Library output goes to standard error, where it cannot corrupt a reply.
    sys.stdout.flush()
    os.dup2(2, 1)
    request_queue: Queue[Any] = Queue()
    threading.Thread(target=_read_requests, args=(request_stream, request_queue), daemon=True).start()
    arguments_by_kernel: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    while True:
        kernel_name, arrays = request_queue.get()
        arguments_by_kernel[kernel_name] |= resolve_shared_arrays(arrays)
        module_name, function_name = kernel_name.split(".")
        function = getattr(import_module(f"...kernels.{module_name}", __package__), function_name)
        write_message(reply_stream, kernel_name, function(**arguments_by_kernel[kernel_name]))


def _read_requests(stream: IO[bytes], request_queue: Queue[Any]) -> None:
    """Queue requests until the parent exits and the pipe closes, then exit, even during a kernel call."""
    try:
        while True:
            request_queue.put(read_message(stream))
    finally:
        os._exit(0)
