"""Marine predators algorithm (Faramarzi, Heidarinejad, Mirjalili and Gandomi 2020)."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ..objective import Objective

STEP_SCALE = 0.5
FADS_PROBABILITY = 0.2  # the article's FADs
LEVY_EXPONENT = 1.5
LEVY_SCALE = 0.05
# Mantegna's standard deviation for the numerator of a Levy step.
LEVY_SIGMA = (
    math.gamma(1 + LEVY_EXPONENT)
    * math.sin(math.pi * LEVY_EXPONENT / 2)
    / (math.gamma((1 + LEVY_EXPONENT) / 2) * LEVY_EXPONENT * 2 ** ((LEVY_EXPONENT - 1) / 2))
) ** (1 / LEVY_EXPONENT)


def iterate(
    objective: Objective, positions: np.ndarray, iteration_count: int, rng: np.random.Generator
) -> Iterator[None]:
    memory, memory_fitness = positions.copy(), np.full(len(positions), -np.inf)

    def update_memory(candidates: np.ndarray) -> None:
        """Store each candidate whose fitness is at least that of the agent's stored position."""
        candidates = np.clip(candidates, 0, 1)
        fitness = objective(candidates)
        accepted = fitness >= memory_fitness
        memory[accepted], memory_fitness[accepted] = candidates[accepted], fitness[accepted]

    for iteration in range(1, iteration_count + 1):
        update_memory(positions)
        update_memory(update_positions(memory, objective.best_position, iteration, iteration_count, rng))
        positions = apply_fads_effect(memory, compute_convergence_factor(iteration / iteration_count), rng)
        yield


def compute_convergence_factor(progress: float) -> float:
    """Return the article's CF, which decreases from 1 to 0."""
    return (1 - progress) ** (2 * progress)


def get_phase(iteration: int, iteration_count: int) -> int:
    """Return the third of the run that contains `iteration`: 1, 2 or 3."""
    return math.ceil(3 * iteration / iteration_count)


def update_positions(
    positions: np.ndarray, elite: np.ndarray, iteration: int, iteration_count: int, rng: np.random.Generator
) -> np.ndarray:
    def move_as_prey(motion: np.ndarray) -> np.ndarray:
        return positions + STEP_SCALE * rng.random(positions.shape) * motion * (elite - motion * positions)

    def move_as_predator(motion: np.ndarray) -> np.ndarray:
        return elite + STEP_SCALE * compute_convergence_factor(iteration / iteration_count) * motion * (
            motion * elite - positions
        )

    brownian, numerator, denominator = rng.standard_normal((3, *positions.shape))
    levy = LEVY_SCALE * LEVY_SIGMA * numerator / np.abs(denominator) ** (1 / LEVY_EXPONENT)
    if get_phase(iteration, iteration_count) == 1:
        return move_as_prey(brownian)
    if get_phase(iteration, iteration_count) == 2:
        half = len(positions) // 2
        return np.concatenate([move_as_prey(levy)[:half], move_as_predator(brownian)[half:]])
    return move_as_predator(levy)


def apply_fads_effect(
    positions: np.ndarray, convergence_factor: float, rng: np.random.Generator
) -> np.ndarray:
    """Apply a random jump or a random difference step; one draw selects it for all agents."""
    if rng.random() < FADS_PROBABILITY:
        jump_mask = rng.random(positions.shape) < FADS_PROBABILITY
        return positions + convergence_factor * rng.random(positions.shape) * jump_mask
    weight = rng.random()
    differences = rng.permutation(positions) - rng.permutation(positions)
    return positions + (FADS_PROBABILITY * (1 - weight) + weight) * differences
