"""Estimates of a whole sample's class that do not use its own label. A sample is one vector feature."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist

PRIOR_ERROR_RATE = 0.05
KERNEL_GAMMA, RIDGE = 0.5, 0.4  # gamma is over the mean distance
MAX_BATCH_SIZE = 600  # samples; the solve takes cubic time
MIN_CLASS_SIZE = 3  # samples
PSEUDO_COUNT = 0.1  # samples, in each cell of the confusion matrix


def sum_by_index(values: np.ndarray, indices: np.ndarray, count: int) -> np.ndarray:
    """Sum the rows of `values` that share an index, into shape (count, column_count)."""
    row_count = len(indices)
    return csr_matrix((np.ones(row_count), (indices, np.arange(row_count))), (count, row_count)) @ values


def predict_from_peers(
    X: np.ndarray, indices: np.ndarray, labels: np.ndarray, class_count: int
) -> np.ndarray:
    """Return leave-one-out kernel ridge scores of shape (sample_count, class_count), from mean features.

    Row i of `X` is a pixel of sample `indices[i]`. Each sample counts once, so small ones are compared with
    their like, which the map's model hardly sees. A sample without pixels or enough peers gets NaN.
    """
    scores = np.full((len(labels), class_count), np.nan)
    sample_indices, indices = np.unique(indices, return_inverse=True)
    valid_counts = sum_by_index(~np.isnan(X), indices, len(sample_indices))
    means = sum_by_index(np.nan_to_num(X), indices, len(sample_indices)) / np.maximum(valid_counts, 1)
    is_valid = valid_counts > 0
    means = (means - means.sum(axis=0) / np.maximum(is_valid.sum(axis=0), 1)) * is_valid
    means /= np.maximum(means.std(axis=0), 1e-30)
    order, batch_count = np.argsort(labels[sample_indices], kind="stable"), -(-len(means) // MAX_BATCH_SIZE)
    for batch in (order[start::batch_count] for start in range(batch_count)):
        distances = cdist(means[batch], means[batch], "cityblock")
        kernel = np.exp(-KERNEL_GAMMA * distances / max(distances.mean(), 1e-30))
        inverse = np.linalg.inv(kernel + RIDGE * np.eye(len(batch)))
        targets = np.eye(class_count)[labels[sample_indices[batch]]]
        predictions = targets - inverse @ (targets - targets.mean(axis=0)) / np.diag(inverse)[:, None]
        has_peers = targets @ targets.sum(axis=0) >= MIN_CLASS_SIZE
        scores[sample_indices[batch[has_peers]]] = predictions[has_peers]
    return scores


def predict_from_votes(votes: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Convert pixel counts by predicted class, (sample_count, class_count), to class probabilities.

    A prediction stands for the labels of other samples that got it, so a usual confusion is weak evidence.
    """
    fractions = votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)
    confusion = sum_by_index(fractions, labels, votes.shape[1]).T + PSEUDO_COUNT
    weights = fractions / (confusion.sum(axis=1) - fractions)
    probabilities = weights @ confusion
    probabilities[np.arange(len(labels)), labels] -= (weights * fractions).sum(axis=1)
    return probabilities


def compute_error_scores(probabilities: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the posterior of a wrong label, if PRIOR_ERROR_RATE of labels name another class at random."""
    label_probabilities = probabilities[np.arange(len(labels)), labels]
    wrong = PRIOR_ERROR_RATE / (probabilities.shape[1] - 1) * (1 - label_probabilities)
    return wrong / (wrong + (1 - PRIOR_ERROR_RATE) * label_probabilities)
