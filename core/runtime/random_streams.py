"""Seeded random number generators, one stream for each purpose."""

from __future__ import annotations

from enum import IntEnum

import numpy as np


class RandomStream(IntEnum):
    """A value is part of every seeded result, so it never changes."""

    HOLDOUT = 1
    PIXEL_SAMPLING = 2
    FOLDS = 3
    FOREST = 4
    BOOTSTRAP = 5
    SYNTHETIC_PARCELS = 6
    SYNTHETIC_NOISE = 7
    LANDMARKS = 20
    NEIGHBORHOODS = 21
    DISTILLATION = 22
    NETWORK = 23
    TRAINING_SPECTRA = 40
    TRAINING_MIXTURES = 50
    TEST_MIXTURES = 51
    SUGGESTIONS = 60


def create_rng(seed: int, stream: RandomStream, *keys: int) -> np.random.RandomState:
    """Return the legacy generator, whose output NumPy guarantees to be the same in every version."""
    return np.random.RandomState([seed, stream, *keys])
