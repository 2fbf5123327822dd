"""Call the kernels of the worker process."""

from __future__ import annotations

import tempfile
from contextlib import ExitStack, suppress
from typing import IO, cast

import numpy as np

from ...i18n import tr
from ..run import Run
from .process import start_worker
from .protocol import read_message, write_message


class WorkerError(Exception):
    """The worker process failed to start, or exited."""


class KernelWorker:
    """One process that serves any number of kernel calls, one at a time. Use with `contextlib.closing`."""

    def __init__(self, run: Run) -> None:
        self._run = run
        try:
            with ExitStack() as stack:
                self._log_file = stack.enter_context(tempfile.TemporaryFile())
                self._process = start_worker(self._log_file)
                stack.pop_all()
        except OSError as error:
            raise WorkerError(str(error)) from error
        self._request_stream = cast(IO[bytes], self._process.stdin)
        self._reply_stream = cast(IO[bytes], self._process.stdout)

    def call_kernel(self, name: str, /, **arrays: np.ndarray) -> dict[str, np.ndarray]:
        """Return the result of the function `name` of `core/kernels`, such as "forest.score_masks".

        An omitted argument keeps its value from the previous call of that kernel, so constant data is
        sent once. After WorkerError or Cancelled, the worker can only be closed.
        """
        return self._run.call_cancellable(lambda: self.send_request(name, arrays))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):  # Flushing an incomplete request fails on the broken pipe.
            self._request_stream.close()
        self._reply_stream.close()
        self._log_file.close()

    def send_request(self, name: str, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Do what `call_kernel` does, from any thread and without polling for cancellation."""
        with suppress(OSError):  # The exit code and the log are more informative than a broken pipe.
            write_message(self._request_stream, name, arrays)
        with suppress(EOFError):
            return read_message(self._reply_stream)[1]
        exit_code = self._process.wait()
        self._log_file.seek(0)
        output = self._log_file.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise WorkerError(
            tr(
                "The Numba worker exited with code {code}. Last output: {output}",
                code=exit_code,
                output=output,
            )
        )
