"""The function that optimizers maximize. It caches mask scores and tracks the best position."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

THRESHOLD = 0.5
# Small enough to only break ties, even with 10,000 features and millions of test samples.
COST_PER_FEATURE = 1e-12
# Finite, since GA's weights and ASO's masses do arithmetic on it.
EMPTY_FITNESS = -1.0


class Objective:
    """Fitness of positions in [0, 1]^D: higher accuracy wins, then fewer features."""

    def __init__(
        self,
        score_masks: Callable[[np.ndarray], np.ndarray],
        raise_if_cancelled: Callable[[], None] = lambda: None,
    ) -> None:
        self._score_masks = score_masks
        self.raise_if_cancelled = raise_if_cancelled  # for optimizers with slow update steps
        self._accuracies: dict[bytes, float] = {}
        self._best_fitness = -np.inf
        self.best_position = np.empty(0)
        self.best_accuracy = 0.0
        self.calls = 0

    @property
    def best_mask(self) -> np.ndarray:
        return self.best_position > THRESHOLD

    @property
    def evaluations(self) -> int:
        """Return the number of distinct masks scored."""
        return len(self._accuracies)

    def __call__(self, positions: np.ndarray) -> np.ndarray:
        """Return the fitness, shape (agent_count,), of `positions` of shape (agent_count, feature_count)."""
        accuracies = self.compute_accuracies(positions)
        fitness = accuracies - COST_PER_FEATURE * np.sum(positions > THRESHOLD, axis=1)
        self.calls += len(positions)
        if len(positions) and fitness.max() > self._best_fitness:
            best_index = fitness.argmax()
            self._best_fitness = fitness[best_index]
            self.best_position = positions[best_index].copy()
            self.best_accuracy = float(accuracies[best_index])
        return fitness

    def compute_accuracies(self, positions: np.ndarray) -> np.ndarray:
        """Score the uncached masks in one batch, without updating `calls` or `best_position`."""
        masks = positions > THRESHOLD
        keys = [np.packbits(mask).tobytes() for mask in masks]
        uncached_masks = {
            key: mask for key, mask in zip(keys, masks) if key not in self._accuracies and mask.any()
        }
        if uncached_masks:
            self._accuracies.update(
                zip(uncached_masks, self._score_masks(np.array(list(uncached_masks.values()))))
            )
        return np.array([self._accuracies.get(key, EMPTY_FITNESS) for key in keys])


def create_initial_population(agent_count: int, feature_count: int, rng: np.random.Generator) -> np.ndarray:
    """Draw uniform positions. One with an empty mask is mirrored, so that a best mask always exists."""
    positions = rng.random((agent_count, feature_count))
    is_empty = ~np.any(positions > THRESHOLD, axis=1)
    positions[is_empty] = 1 - positions[is_empty]
    return positions
