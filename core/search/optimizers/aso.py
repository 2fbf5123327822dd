"""Atom search optimization (Zhao, Wang and Zhang 2019)."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ..objective import Objective

DEPTH_WEIGHT = 50.0
MULTIPLIER_WEIGHT = 0.2
MIN_SCALED_DISTANCE = 1.1
MAX_SCALED_DISTANCE = 1.24
EPSILON = 1e-12


def iterate(
    objective: Objective, positions: np.ndarray, iteration_count: int, rng: np.random.Generator
) -> Iterator[None]:
    velocities = rng.random(positions.shape)
    for iteration in range(1, iteration_count + 1):
        progress = iteration / iteration_count
        masses = compute_masses(objective(positions))
        neighbor_indices = np.argsort(-masses, kind="stable")[: count_neighbors(len(positions), progress)]
        depth = DEPTH_WEIGHT * (1 - (iteration - 1) / iteration_count) ** 3
        total_force = MULTIPLIER_WEIGHT * (objective.best_position - positions)
        for force in compute_forces(positions, positions[neighbor_indices], progress):
            objective.raise_if_cancelled()  # this loop is quadratic in the population size
            total_force += depth * rng.random(positions.shape) * force
        accelerations = math.exp(-20 * progress) * total_force / masses[:, None]
        velocities = rng.random(positions.shape) * velocities + accelerations
        positions = np.clip(positions + velocities, 0, 1)
        yield


def compute_masses(fitness: np.ndarray) -> np.ndarray:
    """Return masses that increase with fitness and sum to 1."""
    weights = np.exp((fitness - fitness.max()) / (np.ptp(fitness) or 1))
    return weights / weights.sum()


def count_neighbors(atom_count: int, progress: float) -> int:
    return math.ceil(atom_count - (atom_count - 2) * math.sqrt(progress))


def compute_attraction(distance: np.ndarray) -> np.ndarray:
    """Return the Lennard-Jones force at a scaled distance. It repels below 2^(1/6)."""
    return 6 * distance**-7 - 12 * distance**-13


def compute_forces(positions: np.ndarray, neighbors: np.ndarray, progress: float) -> Iterator[np.ndarray]:
    """Yield each neighbor's force on all atoms, shape (atom_count, feature_count)."""
    scale = np.linalg.norm(positions - neighbors.mean(axis=0), axis=1, keepdims=True) + EPSILON
    min_distance = MIN_SCALED_DISTANCE + 0.1 * math.sin(math.pi * progress / 2)
    for neighbor in neighbors:
        offsets = neighbor - positions
        distances = np.linalg.norm(offsets, axis=1, keepdims=True)
        yield (
            compute_attraction(np.clip(distances / scale, min_distance, MAX_SCALED_DISTANCE))
            / (distances + EPSILON)
            * offsets
        )
