"""Edge-aware smoothing: values flow between pairs of pixels that are similar in a guide image."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

# Two indices into the pixel axes, as tuples of slices or of arrays without repeats.
PixelPairs = tuple[tuple[Any, ...], tuple[Any, ...]]

# With a uniform guide, a pass is the mean of three pixels.
MAX_CONDUCTANCE = 1 / 3


def diffuse(values: np.ndarray, guide: np.ndarray, passes: Iterable[PixelPairs]) -> None:
    """Smooth float32 `values` of shape (plane_count, ...) in place, conserving each plane's sum.

    The conductance of a pair falls as exp(-squared distance in `guide`). A pixel that is NaN in `guide`
    exchanges nothing, and must be finite in `values`.
    """
    for first, second in passes:
        squared_distances = compute_squared_distances(guide, (first, second))
        # fmin replaces NaN, and keeps the exponential out of the slow subnormal range.
        conductance = np.fmin(squared_distances, 20)
        np.exp(np.negative(conductance, out=conductance), out=conductance)
        conductance *= MAX_CONDUCTANCE
        conductance *= squared_distances < 20
        flux = np.empty_like(conductance)
        for plane in values:
            np.subtract(plane[second], plane[first], out=flux)
            flux *= conductance
            plane[first] += flux
            plane[second] -= flux


def compute_squared_distances(guide: np.ndarray, pairs: PixelPairs) -> np.ndarray:
    first, second = pairs
    total = np.square(guide[0][second] - guide[0][first])
    difference = np.empty_like(total)
    for plane in guide[1:]:
        np.subtract(plane[second], plane[first], out=difference)
        total += np.square(difference, out=difference)
    return total


def compute_typical_distance(squared_distances: np.ndarray) -> float:
    """Return the median of the distances that are neither 0 nor NaN, or 1 if there are none."""
    positive = squared_distances[squared_distances > 0]
    return float(np.sqrt(np.median(positive))) if positive.size else 1.0


def list_window_pairs(strides: Iterable[int]) -> Iterator[PixelPairs]:
    """Yield the horizontal, then the vertical pairs of a (rows, cols) plane at each stride."""
    for stride in strides:
        yield np.s_[:, :-stride], np.s_[:, stride:]
        yield np.s_[:-stride, :], np.s_[stride:, :]
