"""The interface of the fitness engines."""

from typing import Protocol

import numpy as np


class Engine(Protocol):
    """Scores feature masks with random forests. Each forest has its own seed, so scores are deterministic."""

    name: str

    def score_masks(self, masks: np.ndarray) -> np.ndarray:
        """Return the overall accuracy (0 to 1) of each non-empty bool mask of (mask_count, feature_count)."""

    def close(self) -> None:
        """Stop any running computation."""
