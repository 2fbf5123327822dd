"""Features whose inner products approximate a kernel (Williams and Seeger 2001)."""

from __future__ import annotations

import numpy as np
from scipy.linalg import cholesky, solve_triangular

# Added to the diagonal of the landmarks' kernel matrix, which is singular if two landmarks are equal.
JITTER = 2e-5


class NystroemMap:
    """The kernel is exp(-gamma * distance ** power): Gaussian for a `power` of 2, exponential for 1."""

    def __init__(self, landmarks: np.ndarray, gamma: float, power: int = 2) -> None:
        self.landmarks, self.gamma, self.power = landmarks, gamma, power
        kernel = self.compute_kernel(landmarks.astype(float))
        np.fill_diagonal(kernel, 1 + JITTER)
        self.whitener = solve_triangular(cholesky(kernel), np.eye(len(kernel))).astype(np.float32)

    def compute_kernel(self, X: np.ndarray) -> np.ndarray:
        """Return the kernel with the landmarks, of shape (sample_count, landmark_count) and `X`'s dtype."""
        landmarks = self.landmarks.astype(X.dtype)
        values = X @ (-2 * landmarks.T)
        values += np.einsum("ij,ij->i", X, X)[:, None]
        values += np.einsum("ij,ij->i", landmarks, landmarks)
        if self.power == 1:
            np.sqrt(np.maximum(values, 0, out=values), out=values)
        values *= -self.gamma
        # Subnormal numbers would slow down the products that follow.
        return np.exp(np.maximum(values, -30, out=values), out=values)

    def transform(self, X: np.ndarray) -> np.ndarray:
        """Return features of shape (sample_count, landmark_count)."""
        return self.compute_kernel(X) @ self.whitener
