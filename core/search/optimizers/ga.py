"""Genetic algorithm: roulette selection, one-point crossover, and elitist replacement."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..objective import THRESHOLD, Objective

CROSSOVER_RATE = 0.8
MUTATION_RATE = 0.01


def iterate(
    objective: Objective, positions: np.ndarray, iteration_count: int, rng: np.random.Generator
) -> Iterator[None]:
    parents = positions > THRESHOLD
    fitness = objective(parents)
    yield
    for _ in range(1, iteration_count):
        children = create_offspring(parents, fitness, rng)
        pooled_fitness = np.concatenate([fitness, objective(children)])
        survivors = np.argsort(-pooled_fitness, kind="stable")[: len(parents)]
        parents, fitness = np.concatenate([parents, children])[survivors], pooled_fitness[survivors]
        yield


def create_offspring(parents: np.ndarray, fitness: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return two mutated children per crossover. The crossover count is random and may be 0."""
    agent_count, feature_count = parents.shape
    pair_count = rng.binomial(agent_count, CROSSOVER_RATE)
    weights = 1 / (2 - fitness)
    first, second = parents[rng.choice(agent_count, (2, pair_count), p=weights / weights.sum())]
    # A single feature has no cut point: its children are copies.
    before_cut = np.arange(feature_count) < rng.integers(1, max(feature_count, 2), (pair_count, 1))
    children = np.concatenate([np.where(before_cut, first, second), np.where(before_cut, second, first)])
    return children ^ (rng.random(children.shape) < MUTATION_RATE)
