"""Generalized normal distribution optimization (Zhang, Jin and Mirjalili 2020)."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..objective import Objective


def iterate(
    objective: Objective, positions: np.ndarray, iteration_count: int, rng: np.random.Generator
) -> Iterator[None]:
    fitness = objective(positions)
    yield
    for _ in range(1, iteration_count):
        local_trials = create_local_trials(positions, objective.best_position, rng)
        global_trials = create_global_trials(positions, fitness, rng)
        trials = np.clip(np.where(rng.random((len(positions), 1)) < 0.5, local_trials, global_trials), 0, 1)
        trial_fitness = objective(trials)
        positions = np.where((trial_fitness > fitness)[:, None], trials, positions)
        fitness = np.maximum(fitness, trial_fitness)
        yield


def create_local_trials(
    positions: np.ndarray, best_position: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Draw around the center of each agent, the best position and the population's mean."""
    anchors = np.array(np.broadcast_arrays(positions, best_position, positions.mean(axis=0)))
    radius, angle_fraction = rng.random((2, *positions.shape))
    # Box and Muller's formula without its factor 2, as published: the variance is 1/2.
    noise = np.sqrt(-np.log(1 - radius)) * np.cos(2 * np.pi * angle_fraction)
    return anchors.mean(axis=0) + anchors.std(axis=0) * noise


def create_global_trials(positions: np.ndarray, fitness: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Step along two differences between agents, each from the worse to the better."""

    def compute_ascent_direction(indices: np.ndarray, other_indices: np.ndarray) -> np.ndarray:
        signs = np.where(fitness[indices] > fitness[other_indices], 1, -1)
        return signs[:, None] * (positions[indices] - positions[other_indices])

    agent_count = len(positions)
    agent_indices = np.arange(agent_count)
    offsets = np.array([1 + rng.choice(agent_count - 1, 3, replace=False) for _ in agent_indices])
    first, second, third = (agent_indices + offsets.T) % agent_count
    weight = rng.random((agent_count, 1))
    first_scale, second_scale = np.abs(rng.standard_normal((2, agent_count, 1)))
    return (
        positions
        + weight * first_scale * compute_ascent_direction(agent_indices, first)
        + (1 - weight) * second_scale * compute_ascent_direction(second, third)
    )
