"""Numba's compilation options, and a counter-based random number generator."""

from __future__ import annotations

import numpy as np
from numba import njit

# The kernels allocate nothing, so reference counting, which costs time in every call, is turned off.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
entry_point = njit(cache=True, **_OPTIONS)
kernel = njit(no_cpython_wrapper=True, **_OPTIONS)


@kernel
def draw_random_bits(key: np.uint64, index: int) -> np.uint64:
    """Return element `index` of the SplitMix64 stream `key`. The result is itself a valid key."""
    bits = key + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def draw_random_index(key: np.uint64, index: int, limit: int) -> np.uint32:
    high_bits = draw_random_bits(key, index) >> np.uint64(32)
    return np.uint32((high_bits * np.uint64(limit)) >> np.uint64(32))
