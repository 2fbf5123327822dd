"""Particle swarm optimization. The global best is updated once per iteration, to score in batches."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..objective import Objective

INERTIA = 0.9
COGNITIVE_WEIGHT = 2.0
SOCIAL_WEIGHT = 2.0
MAX_VELOCITY = 0.5


def iterate(
    objective: Objective, positions: np.ndarray, iteration_count: int, rng: np.random.Generator
) -> Iterator[None]:
    velocities = np.zeros_like(positions)
    personal_best, personal_fitness = positions.copy(), objective(positions)
    yield
    for _ in range(1, iteration_count):
        cognitive_term = COGNITIVE_WEIGHT * rng.random(positions.shape) * (personal_best - positions)
        social_term = SOCIAL_WEIGHT * rng.random(positions.shape) * (objective.best_position - positions)
        velocities = np.clip(INERTIA * velocities + cognitive_term + social_term, -MAX_VELOCITY, MAX_VELOCITY)
        positions = np.clip(positions + velocities, 0, 1)
        fitness = objective(positions)
        improved = fitness > personal_fitness
        personal_best[improved], personal_fitness[improved] = positions[improved], fitness[improved]
        yield
