"""The area of applicability (after Meyer and Pebesma 2021), in a low-rank form that is cheap to map."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist

from ..estimators.batches import map_column_batches, multiply_batch
from ..estimators.validation import get_array

COMPONENT_COUNT, PROTOTYPE_COUNT, MIXTURE_COUNT, FOLD_COUNT = 11, 96, 1000, 3
# A prototype's radius is this multiple of this percentile of the distances of held-out groups.
RADIUS_FACTOR, RADIUS_PERCENTILE = 1.75, 99
MIN_CLASS_RADIUS = 0.5  # of the radius over all classes
MIN_RADIUS = 0.1  # standard deviations
MIN_BAND_STD = 0.05  # of the median band's; a nearly constant band must not dominate


@dataclass(frozen=True)
class Applicability:
    """Balls around prototypes, in the principal components of the standardized bands and their residual."""

    mean: np.ndarray  # (band_count,)
    scale: np.ndarray  # (band_count,)
    axes: np.ndarray  # (component_count, band_count), orthonormal
    prototypes: np.ndarray  # (prototype_count, component_count + 1)
    inverse_radii: np.ndarray  # (prototype_count,)

    def compute_dissimilarity(self, spectra: np.ndarray) -> np.ndarray:
        """Convert (band_count, pixel_count) to each pixel's least distance to a prototype over its radius.

        A value above 1 is outside the area of applicability. NaN marks nodata.
        """
        mean, scale, axes = (
            array.astype(np.float32) for array in (self.mean[:, None], self.scale[:, None], self.axes)
        )
        # One product with (point, |point|², 1) gives all squared distances.
        squared_norms = (self.prototypes**2).sum(axis=1)
        terms = np.column_stack([-2 * self.prototypes, np.ones_like(squared_norms), squared_norms])
        terms = (terms * self.inverse_radii[:, None] ** 2).astype(np.float32)

        def compute_batch(batch: np.ndarray) -> np.ndarray:
            batch -= mean
            batch *= scale
            points = _append_residuals(batch, multiply_batch(axes, batch))
            points = np.vstack([points, (points**2).sum(axis=0), np.ones_like(points[0])])
            return np.sqrt(np.maximum(multiply_batch(terms, points).min(axis=0, keepdims=True), 0))

        return map_column_batches(compute_batch, spectra, 1)[0]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], band_count: int) -> Self:
        """Restore and validate the result of `vars`."""
        axes = get_array(arrays, "axes", (None, band_count))
        prototypes = get_array(arrays, "prototypes", (None, len(axes) + 1))
        mean, scale = (get_array(arrays, key, (band_count,)) for key in ("mean", "scale"))
        return cls(mean, scale, axes, prototypes, get_array(arrays, "inverse_radii", (len(prototypes),)))


def fit_applicability(
    spectra: np.ndarray, labels: np.ndarray, groups: np.ndarray, rng: np.random.RandomState
) -> Applicability:
    """Fit to `spectra` of shape (sample_count, band_count), with each sample's class and group index."""
    mean, std = spectra.mean(axis=0, dtype=float), spectra.std(axis=0, dtype=float)
    min_std = MIN_BAND_STD * np.median(std[std > 0]) if std.any() else 1
    scale = 1 / (np.maximum(std, min_std) * np.sqrt(len(std)))
    standardized = (spectra - mean) * scale
    axes = np.linalg.eigh(standardized.T @ standardized)[1].T[::-1][:COMPONENT_COUNT].copy()
    points = _embed(standardized.T, axes).T

    def draw_mixtures(rows: np.ndarray) -> np.ndarray:
        members = rng.choice(rows, (3, MIXTURE_COUNT))
        abundances = rng.dirichlet([1, 1, 0.3], MIXTURE_COUNT).T
        return _embed(np.einsum("ij,ijk->kj", abundances, standardized[members]), axes).T

    def select_prototypes(rows: np.ndarray) -> np.ndarray:
        # Samples are purer than the pixels on the borders between them, which must stay classified.
        return _select_farthest_points(np.vstack([points[rows], draw_mixtures(rows)]))

    folds, distances = _assign_folds(labels, groups, rng), np.zeros(len(labels))
    for fold in np.unique(folds[folds >= 0]):
        fold_prototypes = select_prototypes(np.flatnonzero(folds != fold))
        distances[folds == fold] = cdist(points[folds == fold], fold_prototypes).min(axis=1)
    all_rows = np.arange(len(labels))
    prototypes = select_prototypes(all_rows)
    mixture_radius = _compute_radius(cdist(draw_mixtures(all_rows), prototypes).min(axis=1), 0)
    radius = _compute_radius(distances[folds >= 0], 1)
    class_radii = np.array(
        [
            _compute_radius(distances[(folds >= 0) & (labels == label)], radius)
            for label in range(labels.max() + 1)
        ]
    )
    class_radii = np.clip(class_radii, MIN_CLASS_RADIUS * radius, radius)
    radii = class_radii[labels[cdist(prototypes, points).argmin(axis=1)]]
    radii = RADIUS_FACTOR * np.maximum(radii, max(mixture_radius, MIN_RADIUS))
    return Applicability(mean, scale, axes, prototypes, 1 / radii)


def _embed(standardized: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Convert (band_count, pixel_count) to the components, followed by the norm of what they omit."""
    return _append_residuals(standardized, axes @ standardized)


def _append_residuals(standardized: np.ndarray, components: np.ndarray) -> np.ndarray:
    squared_residuals = np.einsum("ij,ij->j", standardized, standardized) - (components**2).sum(axis=0)
    return np.vstack([components, np.sqrt(np.maximum(squared_residuals, 0))])


def _select_farthest_points(points: np.ndarray) -> np.ndarray:
    """Return points that cover all of `points` within the least radius, by greedy k-center."""
    squared_norms = (points**2).sum(axis=1)
    indices, squared_distances = [squared_norms.argmin()], np.full(len(points), np.inf)
    for _ in range(PROTOTYPE_COUNT - 1):
        latest = squared_norms - 2 * (points @ points[indices[-1]]) + squared_norms[indices[-1]]
        indices.append(np.minimum(squared_distances, latest, out=squared_distances).argmax())
    return points[indices]


def _assign_folds(labels: np.ndarray, groups: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """Return each sample's fold. A class of one group gets -1: held out, it would look like unknown cover."""
    folds = np.full(len(labels), -1)
    for label in np.unique(labels):
        class_groups, group_indices = np.unique(groups[labels == label], return_inverse=True)
        if len(class_groups) > 1:
            folds[labels == label] = (rng.permutation(len(class_groups))[group_indices] + label) % FOLD_COUNT
    return folds


def _compute_radius(distances: np.ndarray, default: float) -> float:
    return float(np.percentile(distances, RADIUS_PERCENTILE)) if len(distances) else default
