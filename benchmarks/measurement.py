"""Wall time and peak memory, measured in one way for every side."""

import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class ResourceUsage:
    seconds: float = 0.0
    peak_mib: float = 0.0  # of all child processes together

    def scale_time(self, factor):
        return ResourceUsage(self.seconds * factor, self.peak_mib)

    def __str__(self):
        seconds = f"{self.seconds:.3g}" if self.seconds < 1000 else f"{self.seconds:.0f}"
        return f"{seconds} s, {self.peak_mib:.0f} MiB" if self.peak_mib else f"{seconds} s"


@contextmanager
def measure_usage():
    """Of the processes started inside the block."""
    usage, done = ResourceUsage(), threading.Event()
    existing_children = set(psutil.Process().children(recursive=True))

    def sample_memory():
        while not done.wait(0.1):
            with suppress(psutil.Error):
                children = set(psutil.Process().children(recursive=True)) - existing_children
                usage.peak_mib = max(
                    usage.peak_mib, sum(child.memory_info().rss for child in children) / 2**20
                )

    threading.Thread(target=sample_memory, daemon=True).start()
    started = time.perf_counter()
    try:
        yield usage
    finally:
        usage.seconds = time.perf_counter() - started
        done.set()


def time_call(function, *arguments, **options):
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def print_header(*names):
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
