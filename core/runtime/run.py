"""The context of a computation: logging, progress, cancellation and the thread pool."""

from __future__ import annotations

import copy
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from ..errors import Cancelled
from ..i18n import format_text_table, tr
from ..settings.validation import validate_values

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 1024
POLL_INTERVAL_SECONDS = 0.1
SECONDS_BEFORE_ESTIMATE = 3.0


class Listener:
    """Receives the events of a run. The base class ignores them."""

    def info(self, text: str) -> None:
        """Log a line."""

    def table(self, title: str, rows: list[list[str]]) -> None:
        """Log a table. The first row is its header."""
        self.info(format_text_table(title, rows))

    def warn(self, text: str) -> None:
        """Report a condition that affects the validity of the result."""

    def status(self, text: str) -> None:
        """Show the current stage and its remaining time."""

    def progress(self, fraction: float) -> None:
        """Show the completed fraction of the whole run, from 0 to 1."""

    def cancelled(self) -> bool:
        return False


def count_available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """One run, or one stage of it.

    `threads` = 0 uses every core and `tile_size` = 0 fits tiles to memory. Neither changes a result.
    """

    def __init__(self, listener: Listener | None = None, threads: int = 0, tile_size: int = 0) -> None:
        validate_values(Run.__init__, listener=listener, threads=threads, tile_size=tile_size)
        self.tile_size = tile_size
        self.listener = listener or Listener()
        self.threads = min(threads, count_available_cores() * 4) if threads > 0 else count_available_cores()
        self.warnings: list[str] = []
        self.routine_warnings: set[str] = set()
        self._queued_warnings: deque[tuple[str, bool]] = deque()
        self._fraction_range = (0.0, 1.0)
        self._label = ""
        self._start_time = time.monotonic()
        self._next_estimate_seconds = SECONDS_BEFORE_ESTIMATE

    def create_stage(self, start: float, end: float, label: str = "") -> Run:
        """Return the stage from fraction `start` to `end` of this run, and start its timer."""
        self.raise_if_cancelled()
        stage = copy.copy(self)
        stage._fraction_range = (self._to_overall_fraction(start), self._to_overall_fraction(end))
        stage._label = label or self._label
        stage._start_time = time.monotonic()
        stage._next_estimate_seconds = SECONDS_BEFORE_ESTIMATE
        if label:
            self.listener.status(label)
        return stage

    def split_into_stages(self, count: int) -> Iterator[Run]:
        """Yield `count` consecutive stages of equal length."""
        return (self.create_stage(index / count, (index + 1) / count) for index in range(count))

    def info(self, text: str) -> None:
        self.listener.info(text)

    def warn(self, text: str, is_routine: bool = False) -> None:
        """Log a warning once, and keep it for the reports. A routine one needs no action."""
        if is_routine:
            self.routine_warnings.add(text)
        if text not in self.warnings:
            self.warnings.append(text)
            self.listener.warn(text)

    def queue_warning(self, text: str, is_routine: bool = False) -> None:
        """Warn from any thread. The listener is not thread-safe, so `map` logs the text on its own thread."""
        self._queued_warnings.append((text, is_routine))

    def raise_if_cancelled(self) -> None:
        if self.listener.cancelled():
            raise Cancelled

    def report_progress(self, fraction: float) -> None:
        """Report the completed fraction of this stage, and raise Cancelled if the user has cancelled."""
        self.raise_if_cancelled()
        self.listener.progress(self._to_overall_fraction(fraction))
        elapsed = time.monotonic() - self._start_time
        if self._label and 0 < fraction < 1 and elapsed >= self._next_estimate_seconds:
            # QGIS also logs each status, so the interval between estimates grows.
            self._next_estimate_seconds = elapsed + min(elapsed, 60)
            remaining_time = format_duration(elapsed * (1 - fraction) / fraction)
            self.listener.status(tr("{stage}: about {time} left", stage=self._label, time=remaining_time))

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], report: bool = True
    ) -> Iterator[Result]:
        """Yield `function(item)` in order, with at most `threads` + 1 tasks pending."""
        executor = ThreadPoolExecutor(self.threads, thread_name_prefix="hyperveg")
        pending: deque[Future[Result]] = deque()
        try:
            for index in range(len(items)):
                for item in items[index + len(pending) : index + self.threads + 1]:
                    pending.append(executor.submit(function, item))
                while not wait([pending[0]], POLL_INTERVAL_SECONDS).done:
                    self.raise_if_cancelled()
                while self._queued_warnings:
                    self.warn(*self._queued_warnings.popleft())
                yield pending.popleft().result()
                self.raise_if_cancelled()
                if report:
                    self.report_progress((index + 1) / len(items))
        finally:
            executor.shutdown(wait=not pending, cancel_futures=True)
            # Short tasks can close their files; a long task must not delay cancellation.
            wait([future for future in pending if not future.cancelled()], timeout=1)

    def call_cancellable(self, function: Callable[[], Result]) -> Result:
        """Call the uninterruptible `function` on a thread, while polling for cancellation."""
        (result,) = self.map(lambda task: task(), [function], report=False)
        return result

    def _to_overall_fraction(self, fraction: float) -> float:
        return self._fraction_range[0] + fraction * (self._fraction_range[1] - self._fraction_range[0])


def format_duration(seconds: float) -> str:
    if seconds < 120:
        return tr("{count:.0f} s", count=max(seconds, 1))
    return tr("{count:.0f} min", count=seconds / 60)
