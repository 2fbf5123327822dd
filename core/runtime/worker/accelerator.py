"""Call a kernel in the worker when it is available, and its NumPy equivalent otherwise."""

from __future__ import annotations

import threading
import time
import weakref
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from importlib.util import find_spec

import numpy as np

from ...i18n import tr
from ..run import Run
from .client import KernelWorker, WorkerError
from .shared_buffer import SharedBuffer

BUFFER_BYTES = 16 << 20
# A caller that asks for only a few samples of a large scene never starts the worker.
SAMPLES_BEFORE_START = 2**14
# Enough for a start with cached code, which the fallback would only slow down by competing for the cores.
START_TIMEOUT_SECONDS = 1.0

Arrays = dict[str, np.ndarray]


class Accelerator:
    """A thread-safe function of `values`, of shape (feature_count, sample_count).

    The kernel and `fallback` have one signature and identical results, whose first axis is the sample.
    `fallback` serves during a slow start, such as the first compilation, and after the worker fails.
    The worker exits when this object is released.
    """

    def __init__(
        self, kernel_name: str, fallback: Callable[..., Arrays], constants: Mapping[str, np.ndarray], run: Run
    ) -> None:
        self._fallback, self._constants = fallback, constants
        self._session = _KernelSession(kernel_name, run)
        self._sample_count = 0
        weakref.finalize(self, self._session.close)

    def call(self, values: np.ndarray, **arrays: np.ndarray) -> Arrays:
        """Return the result for `values`, the constants and the small `arrays`."""
        session = self._session
        self._sample_count += values.shape[1]
        if self._sample_count >= SAMPLES_BEFORE_START:
            session.start({**self._constants, **arrays, "values": values[:, :1].copy()})
        if values.size and session.ready.wait(max(0, session.start_deadline - time.monotonic())):
            try:
                return session.call(values, arrays)
            except WorkerError as error:
                session.report_failure(error)
        return self._fallback(values=values, **self._constants, **arrays)


class _KernelSession:
    """The worker and its buffer. It is separate so that the start-up thread does not keep its owner alive."""

    def __init__(self, kernel_name: str, run: Run) -> None:
        self._kernel_name, self._run = kernel_name, run
        self._lock, self._resources = threading.Lock(), ExitStack()
        self._is_started = self._is_closed = False
        self.ready = threading.Event()
        self.start_deadline = 0.0

    def start(self, arguments: Arrays) -> None:
        """Start the worker, at most once, and compile the kernel in the background by a first call."""
        with self._lock:
            is_started, self._is_started = self._is_started, True
            if is_started or not find_spec("numba"):
                return
            try:
                self._buffer = self._resources.enter_context(closing(SharedBuffer(BUFFER_BYTES)))
                self._worker = self._resources.enter_context(closing(KernelWorker(self._run)))
            except (OSError, WorkerError) as error:
                self.report_failure(error)
                return
            self.start_deadline = time.monotonic() + START_TIMEOUT_SECONDS
        threading.Thread(target=self._compile_kernel, args=(arguments,), daemon=True).start()

    def call(self, values: np.ndarray, arrays: Arrays) -> Arrays:
        batch_size, replies = BUFFER_BYTES // values[:, 0].nbytes, []
        for start in range(0, values.shape[1], batch_size):
            with self._lock:
                reference = self._buffer.share_array("values", values[:, start : start + batch_size])
                replies.append(self._worker.send_request(self._kernel_name, arrays | reference))
        return {key: np.concatenate([reply[key] for reply in replies]) for key in replies[0]}

    def report_failure(self, error: Exception) -> None:
        self.ready.clear()
        message = tr(
            "Numba is unavailable ({reason}). NumPy gives the same result more slowly.", reason=error
        )
        self._run.queue_warning(message, is_routine=True)

    def close(self) -> None:
        self._is_closed = True
        self._resources.close()

    def _compile_kernel(self, arguments: Arrays) -> None:
        try:
            self._worker.send_request(self._kernel_name, arguments)
            self.ready.set()
        except (WorkerError, ValueError) as error:  # `close` makes the streams raise ValueError.
            if not self._is_closed:
                self.report_failure(error)
