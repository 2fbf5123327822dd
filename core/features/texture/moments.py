"""The six measures that follow from window sums of one term per pair.

Every sum is an exact integer, so a value does not depend on the block that it was computed in.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import numpy as np

from ...settings.texture import MAX_LEVELS
from .pairs import Measure, PixelPairs, SummedArea, WindowShape

# Homogeneity is summed in fixed point. This is the largest scale at which the largest window fits int32.
_SCALE = 2**19
_HOMOGENEITY_WEIGHTS = np.rint(_SCALE / (1.0 + np.arange(MAX_LEVELS) ** 2)).astype(np.int32)

_TERMS: dict[str, Callable[[PixelPairs], np.ndarray]] = {
    "homogeneity": lambda pairs: pairs.mask_terms(_HOMOGENEITY_WEIGHTS.take(pairs.difference, mode="wrap")),
    "contrast": lambda pairs: _square(pairs.difference),
    "dissimilarity": lambda pairs: pairs.difference,
    "i": lambda pairs: pairs.first,
    "i squared": lambda pairs: _square(pairs.first),
    "j": lambda pairs: pairs.second,
    "j squared": lambda pairs: _square(pairs.second),
    "both": lambda pairs: pairs.first + pairs.second,
    "both squared": lambda pairs: _square(pairs.first) + _square(pairs.second),
    "image": lambda pairs: pairs.block.gray_levels,
    "image squared": lambda pairs: _square(pairs.block.gray_levels),
}


class MarginalSums(NamedTuple):
    """The sum of the n gray levels i (or j) of a window's pairs, and n^2 times their variance."""

    total: np.ndarray
    scaled_variance: np.ndarray


class MomentCalculator:
    """Mean, variance, homogeneity, contrast, dissimilarity and correlation of one block and direction.

    `marginal_cache` starts empty and is shared by all directions of the block.
    """

    def __init__(self, pairs: PixelPairs, marginal_cache: dict[WindowShape, MarginalSums]) -> None:
        self._pairs = pairs
        self._marginal_cache = marginal_cache
        self._tables: dict[str, SummedArea] = {}

    def compute_measures(
        self, window: WindowShape, names: Collection[str], count: np.ndarray, divisor: np.ndarray
    ) -> Iterator[Measure]:
        """Yield the supported measures in `names`. `count` and `divisor` are from `count_pairs`."""
        pairs = self._pairs
        if "homogeneity" in names:
            yield Measure("homogeneity", self._sum_term("homogeneity", window), divisor * np.float32(_SCALE))
        if "dissimilarity" in names:
            yield Measure("dissimilarity", self._sum_term("dissimilarity", window), divisor)
        if "contrast" in names or "correlation" in names:
            contrast = self._sum_term("contrast", window)
        if "contrast" in names:
            yield Measure("contrast", contrast, divisor)
        if not {"mean", "variance", "correlation"}.intersection(names):
            return

        if (pairs.copies * window.area * (pairs.block.levels - 1)) ** 2 >= 2**30:
            count = count.astype(np.int64)
        if pairs.symmetric:
            count, divisor = count * 2, divisor + divisor
        first = self._get_marginal_sums("i", window, count)
        if "mean" in names:
            yield Measure("mean", first.total, divisor)
        if "variance" in names:
            yield Measure("variance", first.scaled_variance, divisor * divisor)
        if "correlation" in names:
            second = first if pairs.symmetric else self._get_marginal_sums("j", window, count)
            covariance, scale = _compute_correlation(first, second, contrast * (count * pairs.copies))
            if pairs.valid is not None:
                scale += divisor - divisor  # NaN where there is no result
            yield Measure("correlation", covariance, scale)

    def _sum_term(self, term: str, window: WindowShape) -> np.ndarray:
        if term not in self._tables:
            self._tables[term] = SummedArea(_TERMS[term](self._pairs), self._pairs.block.stride)
        margin = 0 if term.startswith("image") else self._pairs.get_corner_index(window)
        return self._tables[term].compute_sums(window, margin)

    def _get_marginal_sums(self, term: str, window: WindowShape, count: np.ndarray) -> MarginalSums:
        pairs, block = self._pairs, self._pairs.block
        if pairs.symmetric or pairs.valid is not None:
            return self._compute_marginal_sums("both" if pairs.symmetric else term, window, count)
        # Without nodata, both marginals of every direction are windows of the same image.
        if window not in self._marginal_cache:
            self._marginal_cache[window] = self._compute_marginal_sums("image", window, count)
        start = block.start - block.get_center_offset(window) + (pairs.shift if term == "j" else 0)
        return MarginalSums(*(sums[start : start + block.length] for sums in self._marginal_cache[window]))

    def _compute_marginal_sums(self, term: str, window: WindowShape, count: np.ndarray) -> MarginalSums:
        total = self._sum_term(term, window).astype(count.dtype, copy=False)
        scaled_variance = self._sum_term(f"{term} squared", window).astype(count.dtype, copy=False)
        scaled_variance *= count
        scaled_variance -= total * total
        return MarginalSums(total, scaled_variance)


def _square(levels: np.ndarray) -> np.ndarray:
    return np.square(levels, dtype=np.int32)


def _compute_correlation(
    first: MarginalSums, second: MarginalSums, contrast: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return Pearson's r as a fraction, from 2 cov(i, j) = var(i) + var(j) - var(i - j), times n^2."""
    covariance = first.total - second.total
    covariance *= covariance
    covariance -= contrast
    covariance += first.scaled_variance
    covariance += second.scaled_variance
    scale = np.multiply(first.scaled_variance, second.scaled_variance, dtype=np.float32)
    np.sqrt(scale, out=scale)
    scale += scale
    if scale.min() == 0:
        # A constant marginal gives 0 / 0, which is defined as 1.
        constant_mask = scale == 0
        covariance += constant_mask
        scale += constant_mask
    return covariance, scale
