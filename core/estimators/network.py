"""A neural network with one hidden layer, trained with NumPy alone."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np

from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from .base import TrainableEstimator
from .batches import map_column_batches, multiply_batch
from .scaling import compute_mean_and_std, invert_scale
from .validation import get_array

MINIBATCH_SIZE = 256
LEARNING_RATE = 6e-3
FIRST_MOMENT_DECAY, SECOND_MOMENT_DECAY = 0.9, 0.99
INPUT_NOISE = 0.3  # standard deviations
# Minibatches take their noise from one table of this many rows, since drawing it costs more than a step.
NOISE_ROW_COUNT = 2048


class NeuralNetwork(TrainableEstimator):
    """ReLU units and a softmax, fitted by Adam on cross-entropy under Gaussian input noise.

    A feature that has NaN in training may have NaN later: it is imputed and gets a learned offset.
    """

    kind: ClassVar[str] = "network"

    hidden_weights_: np.ndarray  # (hidden_count, feature_count), on unstandardized features
    hidden_biases_: np.ndarray
    gap_weights_: np.ndarray  # (hidden_count, feature_count): what a NaN feature adds to each unit
    output_weights_: np.ndarray  # (class_count, hidden_count)
    output_biases_: np.ndarray

    def __init__(self, hidden_count: int = 64, step_count: int = 600, seed: int = 0) -> None:
        self.hidden_count, self.step_count, self.seed = hidden_count, step_count, seed

    def fit(self, X: np.ndarray, y: np.ndarray, *, run: Run) -> Self:
        """Fit to class indices, or to probabilities of shape (sample_count, class_count)."""
        targets = (np.eye(y.max() + 1)[y] if y.ndim == 1 else y).astype(np.float32)
        mean, std = compute_mean_and_std(X)
        scale, gap_mask = invert_scale(std), np.isnan(X)
        gap_indices = np.flatnonzero(gap_mask.any(axis=0))
        inputs = np.hstack([np.nan_to_num((X - mean) * scale), gap_mask[:, gap_indices]], dtype=np.float32)
        weights, biases, output_weights, self.output_biases_ = self._optimize(inputs, targets, run)
        self.output_weights_ = output_weights.T.copy()
        self.hidden_weights_ = np.ascontiguousarray(weights[: len(mean)].T * scale)
        self.hidden_biases_ = biases - self.hidden_weights_ @ mean
        self.gap_weights_ = np.zeros_like(self.hidden_weights_)
        imputed = self.hidden_weights_[:, gap_indices] * mean[gap_indices]
        self.gap_weights_[:, gap_indices] = imputed + weights[len(mean) :].T
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        gap_indices = np.flatnonzero(self.gap_weights_.any(axis=0))
        gap_weights = self.gap_weights_[:, gap_indices]

        def predict_batch(columns: np.ndarray) -> np.ndarray:
            gap_mask = np.isnan(columns[gap_indices])
            if has_gaps := gap_mask.any():
                columns[gap_indices] = np.nan_to_num(columns[gap_indices])
            hidden = multiply_batch(self.hidden_weights_, columns)
            if has_gaps:
                hidden += multiply_batch(gap_weights, gap_mask)
            hidden += self.hidden_biases_[:, None]
            np.maximum(hidden, 0, out=hidden)
            return _apply_softmax(multiply_batch(self.output_weights_, hidden) + self.output_biases_[:, None])

        return map_column_batches(predict_batch, X.T, len(self.output_biases_)).T

    def export_arrays(self) -> dict[str, np.ndarray]:
        return {
            "hidden_weights": self.hidden_weights_,
            "hidden_biases": self.hidden_biases_,
            "gap_weights": self.gap_weights_,
            "output_weights": self.output_weights_,
            "output_biases": self.output_biases_,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int) -> Self:
        def get_floats(key: str, *shape: int | None) -> np.ndarray:
            return np.ascontiguousarray(get_array(arrays, key, shape), np.float32)

        network = cls(len(get_floats("hidden_biases", None)))
        network.hidden_biases_ = get_floats("hidden_biases", None)
        network.hidden_weights_ = get_floats("hidden_weights", network.hidden_count, feature_count)
        network.gap_weights_ = get_floats("gap_weights", network.hidden_count, feature_count)
        network.output_weights_ = get_floats("output_weights", None, network.hidden_count)
        network.output_biases_ = get_floats("output_biases", len(network.output_weights_))
        return network

    def _optimize(self, X: np.ndarray, targets: np.ndarray, run: Run) -> list[np.ndarray]:
        """Return the hidden weights and biases, then the output weights and biases."""
        rng = create_rng(self.seed, RandomStream.NETWORK)
        input_count, hidden_count, class_count = X.shape[1], self.hidden_count, targets.shape[1]
        shapes = [(input_count, hidden_count), (hidden_count,), (hidden_count, class_count), (class_count,)]
        # All parameters are views of one vector, so an Adam step is a few array operations.
        stops = np.cumsum([np.prod(shape) for shape in shapes])
        vector, first_moment, second_moment = np.zeros((3, stops[-1]), np.float32)
        parameters = list(map(np.reshape, np.split(vector, stops[:-1]), shapes))
        for weights in parameters[::2]:
            weights[:] = rng.normal(0, 0.7 / np.sqrt(len(weights)), weights.shape)
        noise = rng.normal(0, INPUT_NOISE, (NOISE_ROW_COUNT + MINIBATCH_SIZE, input_count)).astype(np.float32)
        minibatches = rng.randint(len(X), size=(self.step_count, MINIBATCH_SIZE))
        noise_starts = rng.randint(NOISE_ROW_COUNT, size=self.step_count)
        for step, (indices, start) in enumerate(zip(minibatches, noise_starts, strict=True), 1):
            if step % 100 == 0:
                run.raise_if_cancelled()
            inputs = X[indices] + noise[start : start + MINIBATCH_SIZE]
            gradient = compute_gradient(parameters, inputs, targets[indices])
            first_moment += (1 - FIRST_MOMENT_DECAY) * (gradient - first_moment)
            # The constant is the square of Adam's epsilon.
            second_moment += (1 - SECOND_MOMENT_DECAY) * (gradient * gradient + 1e-16 - second_moment)
            rate = LEARNING_RATE * min(1, 2.02 - 2 * step / self.step_count)
            rate *= (1 - SECOND_MOMENT_DECAY**step) ** 0.5 / (1 - FIRST_MOMENT_DECAY**step)
            vector -= rate * first_moment / np.sqrt(second_moment)
        return parameters


def compute_gradient(parameters: list[np.ndarray], X: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Return the gradient of the mean cross-entropy, flattened in the order of `parameters`."""
    hidden_weights, hidden_biases, output_weights, output_biases = parameters
    hidden = np.maximum(X @ hidden_weights + hidden_biases, 0)
    errors = (_apply_softmax(output_weights.T @ hidden.T + output_biases[:, None]).T - targets) / len(X)
    hidden_errors = (errors @ output_weights.T) * (hidden > 0)
    gradients = X.T @ hidden_errors, hidden_errors.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)
    return np.concatenate(gradients, axis=None)


def _apply_softmax(logits: np.ndarray) -> np.ndarray:
    """Convert (class_count, sample_count) in place. The floor avoids subnormal numbers."""
    logits -= logits.max(axis=0)
    np.exp(np.maximum(logits, -30, out=logits), out=logits)
    logits /= logits.sum(axis=0)
    return logits
