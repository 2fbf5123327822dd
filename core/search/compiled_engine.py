"""The fitness engine that calls the Numba forest in the worker process."""

from __future__ import annotations

import numpy as np

from ..runtime.run import Run
from ..runtime.worker.client import KernelWorker
from .binning import bin_features
from .problem import SearchProblem

KERNEL_NAME = "forest.score_masks"


class CompiledEngine:
    name = "compiled"

    def __init__(self, problem: SearchProblem, run: Run) -> None:
        """Send the samples and compile the kernel, so that the timing of the first batch excludes both."""
        tasks = problem.create_fold_tasks()
        index_arrays = [indices for task in tasks for indices in (task.train, task.test)]
        self._tree_counts = np.array([task.tree_count for task in tasks])
        self._test_count = problem.test_count
        self._worker = KernelWorker(run)
        try:
            self._worker.call_kernel(
                KERNEL_NAME,
                masks=np.eye(1, problem.features.shape[1], dtype=bool),
                bins=bin_features(problem.features, run),
                labels=problem.labels,
                fold_indices=np.concatenate(index_arrays),
                fold_offsets=np.cumsum([len(indices) for indices in index_arrays[:-1]]),
                tree_counts=np.zeros_like(self._tree_counts),
                seeds=np.array([task.seed for task in tasks]),
                thread_count=np.array(run.threads),
            )
        except BaseException:
            self.close()
            raise

    def score_masks(self, masks: np.ndarray) -> np.ndarray:
        reply = self._worker.call_kernel(KERNEL_NAME, masks=masks, tree_counts=self._tree_counts)
        return reply["correct_counts"] / self._test_count

    def close(self) -> None:
        self._worker.close()
