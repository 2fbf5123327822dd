"""Accuracy metrics of a confusion matrix. Rows are map classes and columns are reference classes."""

from __future__ import annotations

import numpy as np

Metrics = dict[str, np.ndarray]


def divide_or_nan(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """Divide elementwise; NaN where `denominator` is 0."""
    return numerator / np.where(denominator == 0, np.nan, denominator)


def compute_metrics(matrix: np.ndarray) -> Metrics:
    """Compute metrics from counts or fractions of shape (..., class_count, class_count).

    Producer's accuracy, user's accuracy and F1 have shape (..., class_count); the others are scalar per
    matrix.
    """
    return compute_marginal_metrics(np.diagonal(matrix, 0, -2, -1), matrix.sum(axis=-1), matrix.sum(axis=-2))


def compute_marginal_metrics(correct: np.ndarray, mapped: np.ndarray, reference: np.ndarray) -> Metrics:
    """Compute metrics from a matrix's diagonal, row sums and column sums, each (..., class_count)."""
    total = reference.sum(axis=-1)
    overall = divide_or_nan(correct.sum(axis=-1), total)
    chance_agreement = (
        divide_or_nan(mapped, total[..., None]) * divide_or_nan(reference, total[..., None])
    ).sum(axis=-1)
    return {
        "overall_accuracy": overall,
        "kappa": divide_or_nan(overall - chance_agreement, 1 - chance_agreement),
        "quantity_disagreement": divide_or_nan(np.abs(mapped - reference).sum(axis=-1) / 2, total),
        "allocation_disagreement": divide_or_nan(
            (np.minimum(mapped, reference) - correct).sum(axis=-1), total
        ),
        "producers_accuracy": divide_or_nan(correct, reference),
        "users_accuracy": divide_or_nan(correct, mapped),
        "f1": divide_or_nan(2 * correct, mapped + reference),
    }


def compute_kappa_variance(matrix: np.ndarray) -> float:
    """Return the large-sample variance of kappa, valid only for a simple random sample of pixels."""
    fractions = matrix / matrix.sum()
    mapped, reference = fractions.sum(axis=1), fractions.sum(axis=0)
    # The thetas are those of the delta method; q_i = 1 - theta_i.
    q_1, theta_2 = 1 - np.trace(fractions), mapped @ reference
    theta_3 = np.diag(fractions) @ (mapped + reference)
    theta_4 = (fractions * (reference[:, None] + mapped) ** 2).sum()
    q_2 = 1 - theta_2 if theta_2 < 1 else np.nan
    variance = (1 - q_1) * q_1 / q_2**2 + 2 * q_1 * (2 * (1 - q_1) * theta_2 - theta_3) / q_2**3
    return float((variance + q_1**2 * (theta_4 - 4 * theta_2**2) / q_2**4) / matrix.sum())
